"""Tells when two entries speak of different things, so that they may differ without being at odds."""

import re
from functools import lru_cache

from app.domain.versions import versions_in
from app.engines.text import words

# Things of one sort, which a project often has side by side with rules of their own. A slash joins two names for one.
_SORTS = (
    "frontend backend",
    "client server",
    "ios android web desktop",
    "linux macos windows",
    "local/dev/development ci staging prod/production",
    "unit integration e2e contract",
    "python javascript/typescript go rust java kotlin swift ruby php sql bash",
)
_LABEL = re.compile(r"(?:^|: )([v\d./,+ -]{1,60}): ")
_DEFINITION = re.compile(r"((?:`[^`]+`|[\w./]+)(?: \w+ `[^`]+`)?) ?= ?[^=]")


def defined(passage: str) -> str:
    """Returns the name in a line such as "timeout = 30", or an empty string."""
    return found[1] if (found := _DEFINITION.match(passage)) else ""


def differ_in_scope(first: tuple[str, str], second: tuple[str, str]) -> bool:
    """Says whether two entries name different versions or things of one sort, or define two names.

    Each is a heading and a passage.
    """
    return any(
        mine and theirs and mine.isdisjoint(theirs)
        for mine, theirs in zip(_scope(*first), _scope(*second), strict=True)
    )


@lru_cache(maxsize=4096)
def _scope(heading: str, passage: str) -> list[set[str]]:
    """Returns what an entry is about: its versions, the name that it defines, and its things of each sort.

    A version in the passage itself may be the very thing in dispute, unless it is a label such as "v2:".
    """
    versions = versions_in(" ".join(_LABEL.findall(passage))) or versions_in(heading)
    named = set(words(heading))
    things = ({thing for thing in sort.split() if not named.isdisjoint(thing.split("/"))} for sort in _SORTS)
    return [versions, {defined(passage)} - {""}, *things]
