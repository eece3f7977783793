"""Proposes permission rules for a fact. Silence is better than a pattern that stops too much."""

import re
from collections.abc import Iterator

from app.engines.enforcing import conditions
from app.engines.enforcing.bans import COMMAND_IN_WORDS, PATH_IN_WORDS, Ban, bans_in, tidied
from app.engines.enforcing.patterns import MAX_CHARACTERS, MAX_PATH_WILDCARDS, Anchors, Pattern, Tool
from app.engines.text import sentences

MAX_LINE_CHARACTERS = 1000
MAX_PATTERNS = 24

_ANY_CASE = re.IGNORECASE
_MAY_BAN = re.compile(
    r"n['’]?t\b|\b(?:no|not|never|instead|rather|place|forbid|bann|prohib|read-only|off.lim|protec)", _ANY_CASE
)
_STORY = re.compile(r"\W*+why\W{0,2}:", _ANY_CASE)
_LABEL = re.compile(r"^\W*+how to apply\W{0,2}:\W{0,2} ", _ANY_CASE)
_NEGATIVE_TITLE = re.compile(
    r"\W*+(?:(?:what|things|commands|files) (?:not to|to never|you must (?:not|never)) |(?:you must )?"
    r"(?:do not|don['’]?ts?|never)\b|must not\b|forbidden|prohibited|banned) ?(?P<verb>run|use|edit|modify|touch|read)?"
    r"(?: ?(?:do|this|these|the following|commands|actions|operations|tools|files))*+\W*+",
    _ANY_CASE,
)
_SOFT = re.compile(r"\b(?:prefer\w*|try|consider|recommend\w*|tend|might|could|suggest(?:ed|ion))\b|\?", _ANY_CASE)
_MENTION = re.compile(rf"`([^`]++)`|({COMMAND_IN_WORDS})|({PATH_IN_WORDS})", _ANY_CASE)
# "npm breaks the lockfile" gives the reason for a ban, and does not ask for npm.
_DOES_HARM = re.compile(
    r" (?:will |would |can )?(?:breaks?|corrupts?|creates?|rewrites?|overwrites?|fails?|hangs?|ignores?|deletes?|skips?"
    r"|wipes?|destroys?|causes?|is (?:not|generated|auto|slow|broken))"
)
# `Edit` stops a new file in a folder too.
_ASKS_FOR_A_FILE = re.compile(r"\b(?:add|create|write|make|generate) (?:an? )?(?:new|another)\b", _ANY_CASE)
_ANYWHERE = Anchors("/", "/", "/~")


def propose(text: str, heading: str = "") -> list[Pattern]:
    """Returns the patterns for what a rule forbids outright, or none."""
    if not _MAY_BAN.search(f"{heading} {text}") or any(map(conditions.is_about_a_part, heading.split(" / "))):
        return []
    lines = [_LABEL.sub("", line) for line in text.splitlines() if not _STORY.match(line)]
    if conditions.has_exception(" ".join(lines)):
        return []
    title = heading.rpartition(" / ")[2]
    read = [_statements(_as_an_order(line, title)) if len(line) <= MAX_LINE_CHARACTERS else [line] for line in lines]
    bans = [ban for line in read for ban in _bans_on(line)][:MAX_PATTERNS]
    rest = "\n".join(sentence for line in read for sentence in line)
    for ban in bans:
        rest = rest.replace(ban.clause, ";")
    wanted = set(_mentions(rest)) if bans else set()
    kept = [one for ban in bans if not _stops_any(ban, wanted) for one in ban.patterns if _is_short(one)]
    if _ASKS_FOR_A_FILE.search(rest):
        kept = [one for one in kept if one.tool is not Tool.EDIT or "*" not in one.content]
    return _without_needless(list(dict.fromkeys(kept)))[:MAX_PATTERNS]


def _as_an_order(line: str, title: str) -> str:
    """Returns an item of a list of things not to do as a sentence that says so itself."""
    lead, _, item = line.partition(": ")
    negative = _NEGATIVE_TITLE.fullmatch(lead) if item else None
    if not negative:
        negative, item = _NEGATIVE_TITLE.fullmatch(title), line
    # Such a list also holds whole rules, like "Use pnpm, not npm".
    if not negative or re.search(r"\b(?:never|not|no|don['’]t|instead of|rather than)(?![\w-])", item, _ANY_CASE):
        return item if negative else line
    verb = negative["verb"] or ("run" if "command" in negative[0].lower() and item.startswith("`") else "")
    return f"Never {verb} {item}"


def _statements(line: str) -> list[str]:
    """Returns a line's sentences. "Do not edit it." stays with the sentence that says what."""
    found: list[str] = []
    for sentence in map(tidied, sentences(line)):
        if found and re.fullmatch(r"(?:never|do not|don['’]t) [\w -]{1,40}\W*+", sentence, _ANY_CASE):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return found


def _bans_on(line: list[str]) -> Iterator[Ban]:
    whole = " ".join(line)
    if len(whole) <= MAX_LINE_CHARACTERS and not conditions.has_condition(whole):
        yield from (ban for sentence in line if not _SOFT.search(sentence) for ban in bans_in(sentence))


def _mentions(text: str) -> Iterator[str]:
    """Yields the commands and paths that a rule names outside its bans, which may be what it asks for."""
    for found in _MENTION.finditer(text):
        if not _DOES_HARM.match(text, found.end()):
            yield found[1] or (found[2] or "").lower() or found[3] or ""


def _stops_any(ban: Ban, wanted: set[str]) -> bool:
    paths = [f"/{one.removeprefix('./')}" for one in wanted if len(one) <= MAX_CHARACTERS and set(one) & set("./")]
    return any(
        _is_short(pattern)
        and (any(map(pattern.matches_command, wanted)) or any(pattern.matches_file(one, _ANYWHERE) for one in paths))
        for pattern in ban.patterns
    )


def _is_short(pattern: Pattern) -> bool:
    return len(str(pattern)) <= MAX_CHARACTERS and len(re.findall(r"\*+", pattern.content)) <= MAX_PATH_WILDCARDS


def _without_needless(patterns: list[Pattern]) -> list[Pattern]:
    """Leaves out `npm install *` where there is `npm *`."""
    prefixes = [one for one in patterns if one.content.endswith(" *") and one.content.count("*") == 1]
    return [one for one in patterns if not any(p != one and one.content.startswith(p.content[:-1]) for p in prefixes)]
