"""Says what became of a dead path, and what to write in its place."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from app.domain.instructions import DeadReference
from app.domain.repository import Rename
from app.engines.references.locating import Place, State
from app.engines.references.lookup import Lookup
from app.engines.references.names import is_within, join, name_of, parent_of

MAX_RENAMES = 5
SAMPLED_FILES = 40
MOVED_SHARE = 0.8


class Style(Enum):
    """How a new path may be written for the old."""

    # From the same folder, and only if it is under that.
    BELOW = auto()
    # From the same folder, with `..` if need be.
    RELATIVE = auto()
    # Only if its folder is the same, as in a tree.
    IN_PLACE = auto()
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class DeadPath:
    """A written path that leads nowhere."""

    line: int
    column: int
    written: str
    place: Place
    style: Style = Style.BELOW
    # How to call it, where it is not known where it would be.
    name: str = ""


def explained(dead: Sequence[DeadPath], lookup: Lookup) -> list[DeadReference]:
    removed = {one.place.path: _files_of(one.place.path, lookup) for one in dead if one.place.state is State.REMOVED}
    renames = _renames({file for files in removed.values() for file in files}, lookup)
    found = []
    for one in dead:
        path, new, is_certain = one.place.path, "", True
        if one.place.state is State.OTHER_CASE:
            detail, new = f"{one.name or one.written} has the wrong letter case: it is {path}.", path
        elif one.place.state is State.ABSENT:
            detail = f"The repository has no {one.name or path}.{_lead(_namesake(path, lookup))}"
        elif rename := _moved(path, removed[path], renames, lookup):
            detail, new, is_certain = _move_of(path, rename.to, removed[path], lookup), rename.to, rename.is_certain
        else:
            new, is_certain = _namesake(path, lookup), False
            detail = removal_of(path, lookup) + _lead(new)
        better = new and _rewritten(one, new)
        replacement, guess = (better, "") if is_certain else ("", better)
        found.append(DeadReference(one.line, one.column, one.written, detail, replacement, guess))
    return found


def removal_of(path: str, lookup: Lookup) -> str:
    slash = "" if path in lookup.removed.files else "/"
    return f"{path}{slash} was removed {_when(_files_of(path, lookup)[0], lookup)}."


def _move_of(path: str, new: str, files: list[str], lookup: Lookup) -> str:
    slash = "" if path in lookup.removed.files else "/"
    commit, when = lookup.repository.deleted[files[0]], _when(files[0], lookup)
    steps = lookup.repository.checkout.renames([commit])[commit]
    if any(is_within(steps[file].to, new) for file in files if file in steps):
        return f"{path}{slash} was renamed to {new}{slash} {when}."
    return f"{path}{slash} was renamed {when}, and is now {new}{slash}."


def _when(file: str, lookup: Lookup) -> str:
    commit = lookup.repository.deleted[file]
    return f"in commit {commit}" if commit else "since the last commit"


def _files_of(path: str, lookup: Lookup) -> list[str]:
    """Returns a removed file, or some of the files that a folder lost last."""
    if path in lookup.removed.files:
        return [path]
    files, deleted = lookup.removed.starting(f"{path}/"), lookup.repository.deleted
    commit = deleted[lookup.last_removed(files)]
    last = [file for file in files if deleted[file] == commit]
    return last[:: len(last) // SAMPLED_FILES + 1]


def _renames(files: set[str], lookup: Lookup) -> dict[str, Rename]:
    """Follows removed files through their renames, and returns where those are that still exist."""
    deleted = lookup.repository.deleted
    trails = {file: Rename(file, is_certain=True) for file in files}
    for _ in range(MAX_RENAMES):
        lost = {file: so_far for file, so_far in trails.items() if so_far.to in lookup.removed.files}
        known = lookup.repository.checkout.renames({deleted[so_far.to] for so_far in lost.values()})
        for file, so_far in lost.items():
            if step := known.get(deleted[so_far.to], {}).get(so_far.to):
                trails[file] = Rename(step.to, so_far.is_certain and step.is_certain)
            else:
                del trails[file]
    return {file: rename for file, rename in trails.items() if rename.to in lookup.present.files}


def _moved(path: str, files: list[str], renames: dict[str, Rename], lookup: Lookup) -> Rename | None:
    if path in lookup.removed.files:
        return renames.get(path)
    moves = [(renames[file].to, file[len(path) :]) for file in files if file in renames]
    folders = Counter(new.removesuffix(tail) for new, tail in moves if new.endswith(tail))
    if len(folders) != 1 or 2 * folders.total() < len(files):
        return None
    return Rename(next(iter(folders)), folders.total() >= MOVED_SHARE * len(files))


def _namesake(path: str, lookup: Lookup) -> str:
    others = lookup.present.called(name_of(path))
    # One above it, such as the README, is no lead.
    is_lead = len(others) == 1 and not is_within(path, parent_of(others[0]))
    return others[0] if is_lead else ""


def _lead(namesake: str) -> str:
    return namesake and f" The only file of that name is {namesake}."


def _rewritten(dead: DeadPath, new: str) -> str:
    """Returns a new path in the form of the old, or "" if there is doubt."""
    written, place = dead.written, dead.place
    if not place.is_sole or dead.style is Style.NEVER or not re.fullmatch(r"[\w./@+\[\]-]++", new + written):
        return ""
    slash = "/" if written.endswith("/") else ""
    start = next((mark for mark in ("./", "/", "@/") if written.startswith(mark)), "")
    is_bare = "/" not in written.rstrip("/")
    base = place.base
    if dead.style is Style.IN_PLACE or (is_bare and dead.style is Style.BELOW and parent_of(new) == base):
        base = place.path[: -len(join("", written))].rstrip("/")
        if parent_of(new) != parent_of(place.path):
            return ""
    if not is_within(new, base) and (
        start in ("/", "@/") or (dead.style is Style.BELOW and not written.startswith("../"))
    ):
        return ""
    relative = posixpath.relpath(f"/{new}", f"/{base}")
    return f"{'' if relative.startswith('../') else start}{relative}{slash}"
