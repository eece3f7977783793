"""Finds the replies in which the agent reports what it has fixed."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from app.domain.digest import DigestLine, LineSource
from app.domain.turns import TurnKind
from app.engines.digest.rounds import Round
from app.engines.digest.wording import ITEM, line, plain, prose_lines, stands_alone
from app.engines.monologue.prompts import complains
from app.engines.text import sentences

REACTION_CHARACTERS = 300

# Most replies hold none of these, and are read no further.
_LIST_CUES = ("was fixed", "i fixed", "we fixed", "s fixed", "fixes ")
_CONCLUSION_CUES = ("fix", " cause", "cause:", "issue was", "problem was", "bug was")
_LIST_OF_FIXES = re.compile(
    r"(?:\bwhat (?:was|i|we) fixed|\b(?:bugs|issues) fixed|\bfixes (?:applied|made|shipped))(?: \([^()]{0,60}\))?$",
    re.IGNORECASE,
)
_CAUSE = re.compile(
    r"(?:the )?(?:(?:root |real |actual |underlying )?(?:cause|problem|issue|bug)(?::| was\b))", re.IGNORECASE
)
_CURE = re.compile(
    r"(?:the )?(?:fix|solution)(?::| was\b)|(?:i(?:['’]ve| have)? )?fixed (?:it |this )?by\b", re.IGNORECASE
)
_FIXED = re.compile(
    r"(?:i(?:['’]ve| have)? )?(?:also )?fixed (?!by\b|in\b|and\b|now\b)(?=[\w`])|the fix was ", re.IGNORECASE
)
_JUST_FIXED = re.compile(r"(?:all )?fixed[.!]", re.IGNORECASE)
_FIXED_BY = re.compile(r" [-–—] fixed by ", re.IGNORECASE)
_NOT_A_FIX = re.compile(
    r"\b(?:not (?:yet )?fixed|(?:already|previously) fixed|pre-existing|(?:no)?lint\w{0,4}|typos?|formatting"
    r"|merge conflicts?)\b",
    re.IGNORECASE,
)
_OBJECTS = re.compile(r"(?:no|nope|still|that['’]s (?:not|wrong)|revert|undo)\b", re.IGNORECASE)


def reported_fixes(rounds: Sequence[Round]) -> Iterator[DigestLine]:
    """Yields the fixes that replies report, unless the person's next words dispute them."""
    if not any(one.changed_something for one in rounds):
        return
    for now, then in zip_longest(rounds, rounds[1:]):
        found = list(_reported(now))
        reaction = then.said.text[:REACTION_CHARACTERS] if found and then and then.said else ""
        if not (complains(reaction) or _OBJECTS.match(reaction)):
            yield from found


def _reported(now: Round) -> Iterator[DigestLine]:
    # A diagnosis made along the way is often wrong, so prose counts only where it ends a piece of work.
    # A list that is headed as fixes counts anywhere: it may report a subagent's edits, which the record lacks.
    conclusion = now.closing if now.changed_something else None
    for turn in now.done:
        lower = turn.text.lower() if turn.kind is TurnKind.REPLY else ""
        if any(cue in lower for cue in (_CONCLUSION_CUES if turn is conclusion else _LIST_CUES)):
            lines = prose_lines(turn.text)
            found = _listed(lines) or (_told(lines) if turn is conclusion else [])
            yield from (line(LineSource.REPLY, text, turn) for text in found if not _NOT_A_FIX.search(text))


def _listed(lines: list[str]) -> list[str]:
    """Returns the items of a list under a heading such as "What was fixed"."""
    start = next(
        (place for place, text in enumerate(lines) if _LIST_OF_FIXES.search(text[-100:].rstrip("*: "))), len(lines)
    )
    items = []
    for text in lines[start + 1 :]:
        if found := ITEM.match(text):
            items.append(plain(text[found.end() :]))
        elif not text[0].isspace():
            break
    return [item for item in items if stands_alone(item, 4) and not item.endswith(":")]


def _told(lines: list[str]) -> list[str]:
    """Returns a cause together with its cure or, failing that, each sentence that says what was fixed."""
    unlisted = (text[found.end() :] if (found := ITEM.match(text)) else text for text in map(str.strip, lines))
    said = [one for text in unlisted for one in sentences(plain(text)) if not one.endswith((":", "?"))]
    for one, following in zip_longest(said, said[1:], fillvalue=""):
        if (cause := _CAUSE.match(one)) and _says_what(one[cause.end() :]):
            return [f"{one} {next(filter(_CURE.match, said), following)}".strip()]
    if said[1:] and _JUST_FIXED.fullmatch(said[0]) and stands_alone(said[1], 4):
        return said[1:2]
    return [one for one in said if (_FIXED.match(one) or _FIXED_BY.search(one)) and stands_alone(one, 4)]


def _says_what(cause: str) -> bool:
    return stands_alone(cause.strip().removeprefix("that "), 4)
