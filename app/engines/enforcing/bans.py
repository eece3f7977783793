"""Finds the outright bans in a sentence.

Every word from a ban's opening to the end of its clause has to be one that is known to leave it whole. So an
unforeseen way of limiting a rule gives no ban, rather than one that is too wide.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.enforcing import conditions, targets
from app.engines.enforcing.patterns import Pattern, Tool

_ANY_CASE = re.IGNORECASE
_PROGRAM = "|".join(sorted(targets.PROGRAMS | targets.DOUBTFUL, key=lambda name: (-len(name), name)))
_ARGUMENT = rf"(?:{'|'.join(sorted(targets.SUBCOMMANDS))}|--?[a-z][\w-]{{0,40}}+|\.(?= (?:or|and) |, ))(?![\w-])"
COMMAND_IN_WORDS = rf"(?<![\w./-])(?=[a-z]{{2}})(?:{_PROGRAM})(?![\w/-]|\.\w)(?: {_ARGUMENT}){{0,4}}"
PATH_IN_WORDS = r"(?<![\w.*/~-])[\w*~-]{0,60}+(?:[./][\w*-]{1,60}+){0,9}+(?:/|(?<=\S))"
_COMMAND = rf"`[^`]{{1,120}}+`|{COMMAND_IN_WORDS}|(?<![\w-])--[a-z][\w-]{{0,40}}+"
_PATH = rf"`[^`]{{1,120}}+`|{PATH_IN_WORDS}"
_OR = r"(?:,? (?:or|and|nor) |, | ?/ ?)"
_COMMANDS = rf"(?P<named>(?:{_COMMAND})(?:{_OR}(?:{_COMMAND})){{0,9}}+)"
_PATHS = rf"(?P<named>(?:{_PATH})(?:{_OR}(?:the )?(?:{_PATH})){{0,9}})"

_NEVER = r"(?:never(?: ever)?|do not(?: ever)?|don['’]?t(?: ever)?|must(?: not| never|n['’]t)|should never)"
_BY_HAND = r"(?:directly|manually|by hand|yourself)"
_FILLER = rf"(?: (?:{_BY_HAND}|ever|again|here|anywhere|anymore|please|either|instead|commands?|flags?|options?))*+"
_NEXT_ORDER = rf"and (?:use|always|{_NEVER})"
_ENDS = rf"(?= ?(?:$|[;:(!—–]|[.,](?: |$))| (?:--?|->|→|=>|because|since|as it|as they|as this|{_NEXT_ORDER}) )"
_WRITE = r"(?:(?:hand[- ])?edit|modify|change|touch|alter|overwrite|write(?: to| in| into)?|update)"
_READ = r"(?:read|open|access|view)"
_FILE_VERB = rf"(?:{_WRITE}|{_READ}|delete|commit|stage|create|print)"
_WRITTEN = r"(?:(?:hand[- ])?edited|modified|changed|touched)"
_BANNED = r"(?:strictly |absolutely )?(?:forbidden|banned|prohibited|not (?:allowed|permitted)|never allowed)"
_ALL_IN = r"(?:(?:(?:any|the) )?(?:files?|code|anything|contents?) (?:in|under|inside|within|of) )"
_MADE = r"(?:(?:auto-?)?generated|vendored)"
_KIND = r"(?: (?P<folder>director(?:y|ies)|folders?|dir)| files?)?"

_RUN = r"(?:(?P<run>run|execute|invoke|call)|use|pass|do)"
_COMMAND_BANS = [
    rf"\b{_NEVER} (?:{_BY_HAND} )?(?:{_RUN}(?: or (?:run|use|suggest))? )?"
    rf"(?:the |an? )?(?:bare |raw |plain )?{_COMMANDS}",
    rf"\b(?P<run>)no {_COMMANDS}",
    rf"(?P<run>){_COMMANDS} (?:(?:is|are) {_BANNED}|must (?:not|never) be (?:used|run))",
]
_IN_PLACE_OF = rf"\b(?P<run>)(?:not|instead of|rather than|in place of) (?:bare |raw |plain )?{_COMMANDS}"
_PATH_BANS = [
    rf"\b{_NEVER} (?:{_BY_HAND} )?(?P<verbs>{_FILE_VERB}(?:{_OR}{_FILE_VERB}){{0,5}}) (?:{_BY_HAND} )?"
    rf"(?:(?:the )?{_MADE} (?:files|code) (?:in|under) (?=\S{{0,80}}(?:gen|dist|build|vendor))|(?P<inside>{_ALL_IN}))?"
    rf"(?:the |any )?(?:{_MADE} )?(?:files? )?{_PATHS}{_KIND}",
    rf"^(?P<verbs>)(?P<inside>{_ALL_IN})?(?:the )?{_PATHS}{_KIND}(?: (?:is|are) (?:read-only|off[- ]limits)"
    rf"| (?:must (?:not|never)|should never) be (?:{_BY_HAND} )?{_WRITTEN}"
    rf"|(?:(?: (?:is|are)| [-—–]|:) {_MADE}(?: (?:code|files?|output))?(?: (?:by|from) [^,;.—–]{{1,60}}?)?)?"
    rf"(?:[,;:.]| ?[-—–(]) ?(?:so |and )?{_NEVER} (?:{_BY_HAND} )?{_WRITE}(?: it| them)?(?: {_BY_HAND})?\)?)",
]
_COMMAND_BAN = [re.compile(ban + _FILLER + _ENDS, _ANY_CASE) for ban in _COMMAND_BANS]
_SWAP = re.compile(rf"{_IN_PLACE_OF}{_FILLER}(?:{_ENDS}|(?=\)))", _ANY_CASE)
_PATH_BAN = [re.compile(ban + _FILLER + _ENDS, _ANY_CASE) for ban in _PATH_BANS]
_SLASHED = re.compile(rf"(?<![\w`./-])(?:{_PROGRAM})(?:/(?:{_PROGRAM})){{1,5}}(?![\w/-])")
_BRACKETED = re.compile(r"\(((?:never|not|no|do not|don['’]t) [^()]{1,120}+)\)", _ANY_CASE)
_FORCE_PUSH = re.compile(r"(?<![`\w-])(?:git )?force[- ]push(?:es|ing)?\b", _ANY_CASE)
_ORDERS_USE = re.compile(
    r"(?:^|[:;—–] |\()\W{0,9}+(?:(?:always|only|we|please|you must|must|this \w++) ){0,2}(?:uses?|run) ", _ANY_CASE
)
_NAMES_THE_TOOL = re.compile(rf"(?:^|: )(?:always )?(?:{_COMMAND})(?: only)?(?:[,;]| ?[-—–]) $", _ANY_CASE)
_OPENS_CLAUSE = re.compile(r"(?:^|[,;:.—–]| -|\band)\W{0,9}+(?:(?:you|we|please|claude|agents?|so|also) )?$", _ANY_CASE)
_IS_AN_ORDER = re.compile(rf"\b(?:uses?|run|always|{_NEVER}|also|again|please|remember|important\w*)\b", _ANY_CASE)
_LIMIT_FOLLOWS = re.compile(
    rf"\W*+(?!{_NEXT_ORDER})(?:in|on|at|for|from|with\w*|inside|outside|under|against|to|only|or|and)\b", _ANY_CASE
)
# Brackets after a ban limit it, unless they give its reason or what to do instead.
_ASIDE_FOLLOWS = re.compile(
    r" ?\((?!(?:it|they|that|which|this (?:is|\w++(?<=s))|use|run|because|since|see)\b)", _ANY_CASE
)
_LIST_GOES_ON = re.compile(r"(?:,| and) (?!(?:it|they|which|as|use|run|always|because|since)\b)[^;:—–]*+", _ANY_CASE)
_NAMED_COMMAND, _NAMED_PATH = re.compile(_COMMAND, _ANY_CASE), re.compile(_PATH, _ANY_CASE)
_PROGRAM_IN_WORDS = re.compile(COMMAND_IN_WORDS, _ANY_CASE)


@dataclass(frozen=True, slots=True)
class Ban:
    """A command or a path that a sentence forbids, with the patterns for it."""

    patterns: tuple[Pattern, ...]
    # The words that forbid it.
    clause: str


def tidied(sentence: str) -> str:
    """Returns a sentence as `bans_in` needs it: without emphasis and filler, and with idioms spelt out."""
    plain = re.sub(r"(?<![\w/*])\*\*(?=[\w`])|(?<=[\w`:.!])\*\*(?![\w/*])", "", sentence)
    plain = _FORCE_PUSH.sub("`git push --force`", conditions.without_filler(plain))
    plain = _SLASHED.sub(lambda names: names[0].replace("/", " or "), plain)
    plain = _BRACKETED.sub(r"; \1;", plain)
    return " ".join(plain.split()).replace(" ,", ",").replace(" ;", ";")


def bans_in(sentence: str) -> Iterator[Ban]:
    """Yields what a tidied sentence forbids outright."""
    for found in (found for ban in _COMMAND_BAN for found in ban.finditer(sentence)):
        if _stands_alone(found):
            yield from _command_bans(found)
    for found in _SWAP.finditer(sentence):
        before = sentence[: found.start()]
        is_order = _ORDERS_USE.search(before) or _NAMES_THE_TOOL.search(before)
        # In "use A instead of B, or C", C is a thing to use.
        is_ambiguous = found["named"].count(",") == found["named"].count(", or ") == 1
        if is_order and not is_ambiguous and _is_unlimited(found) and _offers_a_tool(before):
            yield from _command_bans(found)
    for found in (found for ban in _PATH_BAN for found in ban.finditer(sentence)):
        if _stands_alone(found):
            yield from _path_bans(found)


def _stands_alone(found: re.Match[str]) -> bool:
    """Says whether a ban opens its clause, as an order does and "the build does not use npm" does not."""
    before = found.string[: found.start()]
    # What leads into it with a comma, as "Offline," does, limits it, unless that is an order too.
    is_led_in = before.rstrip().endswith(",") and not (_IS_AN_ORDER.search(before) or _offers_a_tool(before))
    return bool(_OPENS_CLAUSE.search(before[-40:])) and not is_led_in and _is_unlimited(found)


def _is_unlimited(found: re.Match[str]) -> bool:
    before, after = found.string[: found.start()], found.string[found.end() :]
    label = before.rpartition(": ")[0]
    # What limits the last item of a list may limit them all.
    if _ASIDE_FOLLOWS.match(after) or ((more := _LIST_GOES_ON.match(after)) and conditions.narrows(more[0])):
        return False
    return not (conditions.narrows(before) or conditions.is_about_a_part(label) or _LIMIT_FOLLOWS.match(after))


def _offers_a_tool(words: str) -> bool:
    return "`" in words or "tool" in words or bool(_PROGRAM_IN_WORDS.search(words))


def _command_bans(found: re.Match[str]) -> Iterator[Ban]:
    others = found.string.replace(found["named"], "")
    beside_program = any(name.split()[0].lower() in targets.PROGRAMS for name in _PROGRAM_IN_WORDS.findall(others))
    is_run = bool(found["run"]) and found["run"].lower() != "call"
    for named in _NAMED_COMMAND.findall(found["named"]):
        # In plain words, "NPM" is the program too.
        program, space, arguments = named.partition(" ")
        written = named.strip("`") if named.startswith("`") else program.lower() + space + arguments
        if patterns := targets.command_patterns(written, is_run=is_run, beside_program=beside_program):
            yield Ban(tuple(patterns), found[0])


def _path_bans(found: re.Match[str]) -> Iterator[Ban]:
    verbs = found["verbs"] or "edit"
    tools = [tool for tool, verb in ((Tool.EDIT, _WRITE), (Tool.READ, _READ)) if re.search(verb, verbs, _ANY_CASE)]
    for named in _NAMED_PATH.findall(found["named"]):
        is_folder = bool(found["folder"] or (found["inside"] and "." not in named[2:])) and named.startswith("`")
        if tools and (glob := targets.path_glob(named.strip("`"), is_folder=is_folder)):
            yield Ban(tuple(Pattern(tool, glob) for tool in tools), found[0])
