"""Matches path patterns, leniently: a star also crosses folders, so that no agent's dialect is wrongly refused."""

import fnmatch
import re
from collections.abc import Iterator

from app.engines.references.lookup import Paths

MAX_ALTERNATIVES = 64

_BRACES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")


def alternatives(pattern: str) -> list[str]:
    """Returns what a pattern's braces spell out, or nothing if that is too much."""
    found, waiting = [], [pattern]
    while waiting:
        one = waiting.pop()
        if braces := _BRACES.search(one):
            waiting += [one[: braces.start()] + part.strip() + one[braces.end() :] for part in braces[1].split(",")]
        else:
            found.append(one)
        if len(found) + len(waiting) > MAX_ALTERNATIVES:
            return []
    return found[::-1]


def matches(paths: Paths, folder: str, pattern: str) -> Iterator[str]:
    """Yields the files that a pattern without braces matches from a folder, themselves or by a folder of theirs."""
    prefix = f"{folder}/" if folder else ""
    starred = re.sub(r"\*\*+/?", "*", pattern.rstrip("/"))
    pieces = re.split(r"[*?]|\[[^\[\]]*+\]", starred)
    longest = max(pieces, key=len)
    # Brackets may be a set of characters or, as in a route's folder, part of a name.
    spellings = {starred, starred.replace("[", "[[]")}
    rule = re.compile("|".join(fnmatch.translate(one + end) for one in spellings for end in ("", "/*")))
    return (path for path in paths.starting(prefix + pieces[0]) if longest in path and rule.match(path, len(prefix)))
