"""Makes a person's words safe to stand in an instruction file, and fits them to its width."""

import re
import textwrap

from app.domain.errors import BadInput, Refused
from app.domain.facts import MAX_FACT_CHARACTERS
from app.engines.redaction import MASK, redact

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufeff\u202a-\u202e\u2066-\u2069]")
_CODE = r"(?<![\\`])(?P<ticks>`{1,3}+)[^`]{1,500}+(?P=ticks)(?!`)"
# An agent takes `@path` for an import and drops a comment, but not in code.
_ACTIVE = re.compile(rf"{_CODE}|(?P<lone>(?<!\\)`)|(?P<live>(?<![^\W_])@[\w.~/-](?:[^\s`]*[\w/])?|<!--)")
_STARTS_A_BLOCK = re.compile(r"#|>|[-+*](?: |$)|[-*_= ]{3,}+$|~~~|<|\||\[[^\]]{1,200}+\](?::|(?<=\[[ xX]\]))")
_NUMBER = re.compile(r"^(\d{1,9})([.)](?: |$))")
_UNBREAKABLE = re.compile(rf"{_CODE}| (?=[-+*#>|=~<_]|```|\d{{1,9}}[.)])")
_GLUE = "\0"
# Any other first word may be a name, as in "pnpm only" and "make test first".
_PLAIN_OPENING = re.compile(
    r"(?:we|i|you|it|our|my|the|this|an?|all|every|always|never|no|do|don['’]?t|use|prefer|avoid|only|when)(?=[ '’])"
)


def one_line(text: str) -> str:
    """Returns words on one line, or raises if they are not fit to be written."""
    if len(text) > MAX_FACT_CHARACTERS:
        raise BadInput(f"The text is longer than {MAX_FACT_CHARACTERS:,} characters.")
    if not (line := " ".join(_CONTROL.sub(" ", text.encode(errors="replace").decode()).split())):
        raise BadInput("The text is empty.")
    if MASK in redact(line):
        raise Refused("The wording holds a secret, or the mark of one that was removed.", "Word it without that.")
    return line


def as_sentence(text: str) -> str:
    """Gives words that were cut from the middle of a sentence their capital."""
    return text[0].upper() + text[1:] if _PLAIN_OPENING.match(text) else text


def inert(text: str) -> str:
    """Returns words as one line of Markdown that is no heading, list, comment or import."""
    line = _ACTIVE.sub(_disarmed, one_line(text))
    return f"\\{line}" if _STARTS_A_BLOCK.match(line) else _NUMBER.sub(r"\1\\\2", line)


def wrapped(words: str, first: str, later: str, width: int | None) -> list[str]:
    """Returns words as lines behind these prefixes. No line comes to start as a block would, and code stays whole."""
    if width is None:
        return [first + words]
    glued = _UNBREAKABLE.sub(lambda found: found[0].replace(" ", _GLUE), words)
    wrapper = textwrap.TextWrapper(
        width, first, later, expand_tabs=False, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_GLUE, " ") for line in wrapper.wrap(glued)]


def _disarmed(found: re.Match[str]) -> str:
    if found["live"]:
        return f"`{found[0]}`"
    return "\\`" if found["lone"] else found[0]
