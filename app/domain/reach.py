"""Compares the places where instructions apply."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TypeVar

from app.domain.facts import Evidence
from app.domain.instructions import InstructionFile, Reach

EVERYWHERE = Reach()
MAX_EXPANSIONS = 64
MAX_STARS = 16
MAX_PATTERN_CHARACTERS = 500
MAX_REACH_CHARACTERS = 3000

# A name in a glob is its letters and wildcards, and a glob is its names.
Name = tuple[str, ...]
Glob = tuple[Name, ...]
Part = TypeVar("Part")

_LETTER, _LETTERS = "<?>", "<*>"
_FOLDERS: Name = ("<**>",)
_WILD = {"?": _LETTER, "*": _LETTERS}
_BRACES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
_TOKEN = re.compile(r"\\.|\[[^\[\]]++\]|.", re.DOTALL)
_EXTENSION = re.compile(r".\.[\w\[\]]{1,12}$")


@lru_cache(4096)
def overlap(one: Reach, other: Reach) -> bool:
    """Says whether some path could be under both."""
    return any(_globs_meet(first, second) for first in _globs(one) for second in _globs(other))


def applies_to(reach: Reach, path: str) -> bool:
    """Says whether a file, named from the repository's root, is under a reach."""
    return any(_globs_meet(glob, _literal(path.lower())) for glob in _globs(reach))


def covers(reach: Reach, folder: str) -> bool:
    """Says whether all that a folder could hold is under a reach."""
    # Only a wildcard matches these names.
    return applies_to(reach, f"{folder}/\0/\0")


def matches(pattern: str, path: str) -> bool:
    """Says whether a glob matches a whole path."""
    return any(_globs_meet(_parsed(one), _literal(path)) for one in _expanded(pattern) or ())


def union(reaches: Iterable[Reach]) -> Reach:
    """Returns where a file or a rule applies that is loaded for each of these places."""
    distinct = sorted(set(reaches), key=lambda reach: (reach.folder, reach.patterns))
    if len(distinct) == 1:
        return distinct[0]
    whole = {reach.folder for reach in distinct if not reach.patterns}
    widest = [one for one in distinct if whole.isdisjoint(folders_to(one.folder)[: None if one.patterns else -1])]
    if len(widest) <= 1:
        return widest[0] if widest else EVERYWHERE
    return Reach("", tuple(dict.fromkeys(pattern for reach in widest for pattern in from_root(reach))))


def of_facts(evidence: Mapping[int, Sequence[Evidence]], files: Iterable[InstructionFile]) -> dict[int, Reach]:
    """Returns where each fact applies that does not apply everywhere, as one does that was said in a session."""
    by_path = {str(file.path): file.reach for file in files}
    found = {
        fact_id: union(by_path.get(one.path or "", EVERYWHERE) for one in entries if not one.removed_from_file)
        for fact_id, entries in evidence.items()
    }
    return {fact_id: reach for fact_id, reach in found.items() if reach != EVERYWHERE}


def from_root(reach: Reach) -> list[str]:
    """Returns a reach as patterns from the repository's root."""
    if not reach.folder:
        return list(reach.patterns or ("**",))
    folder = re.sub(r"[\\*?\[\]]", r"\\\g<0>", reach.folder)
    return [f"{folder}/{_anchored(one)}" for one in reach.patterns or ("**",) if not one.startswith("!")]


def seen_from(folder: str, patterns: Sequence[str]) -> Reach | None:
    """Returns what patterns that start above a repository mean in it, or None if they miss it.

    `folder` leads from where they start to the repository.
    """
    left = []
    for pattern in (one for written in patterns for one in _expanded(written) or ["**"] if one[:1] != "!"):
        names = _anchored(pattern).split("/")
        for name in folder.split("/"):
            if names[0] == "**":
                break
            if not matches(names[0], name):
                names = []
                break
            names = names[1:] or ["**"]
        if names:
            left.append("/".join(names) if len(names) > 1 else f"/{names[0]}")
    if not left:
        return None
    return EVERYWHERE if "/**" in left else Reach("", tuple(left))


def fixed_folder(reach: Reach) -> str:
    """Returns the deepest folder that holds all of a reach."""
    starts = [_anchored(pattern).split("/")[:-1] for pattern in reach.patterns if not pattern.startswith("!")]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*starts, strict=False))
    plain = takewhile(lambda name: not set(name) & set("*?[{\\"), (names[0] for names in shared))
    return "/".join(filter(None, [reach.folder, *plain]))


def folders_to(folder: str) -> list[str]:
    """Lists the folders from the root, which is the empty one, down to this."""
    names = folder.split("/") if folder else []
    return ["/".join(names[:count]) for count in range(len(names) + 1)]


@lru_cache(4096)
def _globs(reach: Reach) -> list[Glob]:
    # What a pattern takes away, or one too large to follow, is left in: that errs towards an overlap.
    written = [pattern for pattern in reach.patterns if not pattern.startswith("!")] or ["**"]
    patterns, found = [one.lower() for whole in written for one in _expanded(whole) or ["**"]], []
    for pattern in patterns if sum(map(len, patterns)) <= MAX_REACH_CHARACTERS else ["**"]:
        # As in .gitignore, a pattern that can name a folder takes in what that holds.
        below = () if _EXTENSION.search(pattern) else (_FOLDERS,)
        found.append((*_literal(reach.folder.lower()), *_parsed(_anchored(pattern)), *below))
    return found


def _anchored(pattern: str) -> str:
    """Spells out that a pattern with no slash in it matches at any depth."""
    is_anchored = "/" in pattern.rstrip("/") or pattern == "**"
    return pattern.removeprefix("./").strip("/") if is_anchored else f"**/{pattern.rstrip('/')}"


def _expanded(pattern: str) -> list[str] | None:
    """Returns the patterns that braces stand for, or None if that is too much."""
    if len(pattern) > MAX_PATTERN_CHARACTERS:
        return None
    done, waiting = list[str](), [pattern]
    while waiting:
        if len(done) + len(waiting) > MAX_EXPANSIONS:
            return None
        if braces := _BRACES.search(one := waiting.pop()):
            waiting += [one[: braces.start()] + choice + one[braces.end() :] for choice in braces[1].split(",")[::-1]]
        else:
            done.append(one)
    return done if all(one.count("*") <= MAX_STARS for one in done) else None


def _literal(path: str) -> Glob:
    return tuple(tuple(name) for name in path.split("/") if name)


def _parsed(pattern: str) -> Glob:
    def token(written: str) -> str:
        return _LETTER if len(written) > 2 else _WILD.get(written, written[-1])

    names = filter(None, pattern.split("/"))
    return tuple(_FOLDERS if name == "**" else tuple(map(token, _TOKEN.findall(name))) for name in names)


@lru_cache(4096)
def _globs_meet(first: Glob, second: Glob) -> bool:
    return _meet(first, second, _FOLDERS, _names_meet)


def _names_meet(first: Name, second: Name) -> bool:
    return _meet(first, second, _LETTERS, lambda one, other: one == other or _LETTER in (one, other))


def _meet(first: Sequence[Part], second: Sequence[Part], run: Part, agree: Callable[[Part, Part], bool]) -> bool:
    """Says whether some sequence fits two patterns, in which `run` stands for any number of parts."""
    seen, waiting = set(), [(0, 0)]
    while waiting:
        if (place := waiting.pop()) in seen:
            continue
        seen.add(place)
        i, j = place
        ahead = [*first[i : i + 1], *second[j : j + 1]]
        if not ahead:
            return True
        if run in ahead:
            waiting += [(min(i + 1, len(first)), j), (i, min(j + 1, len(second)))]
        elif len(ahead) == 2 and agree(*ahead):
            waiting.append((i + 1, j + 1))
    return False
