"""Tells the lines that state an error from the rest of a program's output, or of a prompt."""

import re

MAX_LINE = 400

_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]")
# Every error line holds one of these. Looking for them costs far less than the patterns do.
_HINTS = (
    *"err fail fatal panic exception warn denied refused rejected blocked timeout invalid unknown".split(),  # noqa: SIM905
    *("unable", "unexpected", "unrecogni", "undefined", "missing", "cannot", "illegal", "conflict", "deprecated"),
    *("not ", "n't ", "no such", "no match", "no module", "no rule", "timed out", "already", "exceed", "fault"),
    *("expected", "forbidden", "unauthori", "out of", "✗", "✘", "✖", "×", "e   "),
)
_POSITION = re.compile(r"\.[A-Za-z]{1,5}(?::\d|\(\d)")
# What tools put before an error, and nothing else begins with.
_MARKED = re.compile(
    r"""(?:\[[^\]]{1,40}\]:?\ |[\w.@/-]{1,60}:\ |[\d:.TZ -]{8,32}\ ){0,3}
    (?:(?i:error|fatal|panic|fatal\ error|type\ error)(?:\[[\w-]{1,60}\]|\ [A-Z]{1,4}\d{2,5})?:\ \S
      |\[?(?:ERROR|FATAL|FAIL|FAILED)\]?:?\ ++\S|---\ FAIL:|E\ {3}\S|npm\ (?:ERR!|error)|ERR_[A-Z_]{3}|CONFLICT\ \(
      |(?:Uncaught\ |Caused\ by:\ )?[\w.]{1,80}(?:Error|Exception)(?:\ \[\w{1,60}\])?:\ \S|!\ \[(?:remote\ )?rejected
      |[^\s:(]{1,200}\.[A-Za-z]{1,5}(?::\d{1,6}:\d{1,4}:|:\d{1,6}:\d{1,4}\ -\ error|\(\d{1,6},\d{1,4}\):
          |:\d{1,6}:\ error)\ \S
      |\w{1,80}_test\.go:\d{1,6}:\ \S|\d{1,6}:\d{1,4}\ ++error\ |thread\ '[^']{1,200}'\ panicked
      |[Uu]nknown\ (?:flag|command|option|shorthand)|GraphQL:\ \S|HTTP\ [45]\d\d:\ )
    |[\w./()-]{1,80}:[^\n]{0,200}?(?i:command\ not\ found|no\ such\ file\ or\ directory|permission\ denied
        |no\ matches\ found|(?:illegal|invalid|unrecognized)\ option)""",
    re.VERBOSE,
)
# How programs word a failure.
_WORDED = re.compile(
    r"""\b(?:error|err|fatal|panic(?:ked)?|exception|fail(?:ed|ure)?|warn(?:ing)?|deprecated|denied|refused|rejected
      |blocked|timed\ out|invalid|illegal|unrecogni[sz]ed|unexpected|undefined|forbidden|unauthori[sz]ed|unable\ to
      |cannot|could(?:\ not|n't)|not\ (?:found|defined|enough|allowed|permitted|supported)|does\ not\ exist
      |no\ (?:such|match|matches|module|rule)|exceed(?:s|ed)|already\ (?:exists|in\ use)|segmentation\ fault)\b
    |(?-i:[a-z](?:Error|Exception)\b|\b(?:NS_)?ERR(?:OR)?_[A-Z])|^[✗✘✖×]\ |^\S{1,200}\.[a-z]{1,5}:\d{1,6}:\ \S""",
    re.VERBOSE | re.IGNORECASE,
)
# These tell of an error only where one is known to be.
_HINTED = re.compile(
    r"\b(?:errors|timeout|unknown|expected|missing|can't|(?:does|did|is|was|are)(?: not|n't)|not a|out of)\b", re.I
)
# A list, a heading, a comment or an instruction.
_WRITTEN = re.compile(r"(?:[-+*#]{1,4}|//|\d{1,3}[.)\t])\s|\*\*|(?:if|when|please|add|fix|make|handle|return)\b", re.I)
_PERSONAL = re.compile(
    r"\b(?:i|i'm|i've|we|we're|our|my|me|us|let's|lets|pls|can you|could you|should|maybe)\b(?![./_-]\w)|\?$",
    re.IGNORECASE,
)
# People write few of these, and programs hardly do without.
_PRINTED = re.compile(
    r"\S: \S|[\w)] \(\S|[\"'`“‘]\S|\w[/_=]\w|[a-z][A-Z]|\d{3}|^[✗✘✖×]|^[A-Z][^\n]{0,200}(?:failed|found)\.?$"
)
_TYPED_COMMAND = re.compile(r"^[❯$] \S[^\n]*+\n", re.MULTILINE)
_LABEL = re.compile(r"(?:\b(?:error|fatal|panic|warning)|\b[A-Z]\w{1,60}(?:Error|Exception))\b[^:\n]{0,30}: ", re.I)
_MARGIN = " \t│┃|⎿⏺●❯>`\u2009"


def lines_of(text: str) -> list[str]:
    """Returns the lines that a terminal would show, without colours, margins or blank ones."""
    plain = _ESCAPE_CODE.sub("", text) if "\x1b" in text else text
    shown = (line.rstrip().rpartition("\r")[2].lstrip(_MARGIN)[:MAX_LINE] for line in plain.split("\n"))
    return [line for line in shown if line]


def may_hold_error(text: str) -> bool:
    """Says cheaply whether a text is worth reading line by line."""
    return any(map(text.lower().__contains__, _HINTS)) or bool(_POSITION.search(text))


def is_marked_error(line: str) -> bool:
    """Says whether a line is an error beyond doubt, even in the output of a command that exited 0."""
    return bool(_MARKED.match(line))


def is_error(line: str) -> bool:
    """Says whether a line of a failed command's output tells what went wrong."""
    return bool(_MARKED.match(line) or _WORDED.search(line) or _HINTED.search(line))


def without_commands(output: str) -> str:
    """Returns a copy of a terminal without the commands that were typed."""
    return _TYPED_COMMAND.sub("", output)


def pasted_output(prompt: str) -> str:
    """Returns what a command pasted into a prompt printed, if the words before it say that it failed."""
    typed = _TYPED_COMMAND.search(prompt)
    if not (typed and _WORDED.search(prompt, 0, typed.start())):
        return ""
    return prompt[typed.end() :].lstrip("\n").partition("\n\n")[0].partition("```")[0]


def pasted_error(line: str) -> str:
    """Returns the part of a prompt's line that a program printed as an error, or an empty string."""
    if _MARKED.match(line):
        return line
    if not _WORDED.search(line):
        return ""
    personal = _PERSONAL.search(line)
    if not (personal or (_WRITTEN.match(line) and _LABEL.search(line))):
        return line if _PRINTED.search(line) and not _WRITTEN.match(line) else ""
    # As in "I get this error: no space left", or "TypeError: x is null, can you look?"
    label = _LABEL.search(line)
    if label and personal and label.end() <= personal.start():
        return line[: personal.start()]
    return line[label.start() :] if label else ""
