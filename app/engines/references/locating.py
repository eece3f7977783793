"""Looks for a written path in the repository and in its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from app.engines.references.lookup import Hit
from app.engines.references.mentions import Form, Named
from app.engines.references.names import (
    EXTENSIONS,
    extension_of,
    folders_above,
    is_for_others,
    is_outside,
    is_within,
    join,
    looks_made,
    name_of,
    parent_of,
)
from app.engines.references.scope import Scope

MAX_STEPS = 4


class State(Enum):
    """What became of a path."""

    PRESENT = auto()
    # It cannot be told.
    UNKNOWN = auto()
    OTHER_CASE = auto()
    REMOVED = auto()
    # Git knows nothing of it.
    ABSENT = auto()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a written path leads."""

    state: State
    # From the root. For an absent one, the likeliest place.
    path: str = ""
    # The folder that it is written from.
    base: str = ""
    # Whether it could mean nothing else.
    is_sole: bool = True
    # For an absent one, how many of its folders are there, or were.
    depth: int = 0


def locate(named: Named, path: str, scope: Scope) -> Place:
    """Returns where a path leads, which is what `named` says or one of the things that it stands for."""
    name, slash = join("", path.removeprefix("@/")), "/" if path.endswith("/") else ""
    if not name.strip("./"):
        return Place(State.UNKNOWN)
    if named.form is Form.LINK and not scope.is_note:
        return at(name, ["", scope.subject] if path.startswith("/") else [scope.beside, *scope.homes], scope)
    changed = _changed_to(named, scope)
    near = at(name + slash, [*changed, *_bases(named, path, scope)], scope)
    if near.state in (State.PRESENT, State.UNKNOWN):
        return near
    if is_outside(name):
        return Place(State.UNKNOWN) if scope.lookup.present.spelt(name.lstrip("./")) else near
    if far := scope.lookup.present.spelt(name + slash):
        has_moved = near.state is State.REMOVED and _has_moved(named, name, near, far, scope)
        is_lacking = near.state is State.ABSENT and _is_lacking_at_home(name, near, far, scope)
        return near if has_moved or is_lacking else Place(State.PRESENT, far[0].path, far[0].base, len(far) == 1)
    if named.folder and not changed:
        return Place(State.UNKNOWN)
    if near.state is not State.ABSENT:
        return near
    return _removed(name + slash, scope) or _other_case(name, scope) or _absent(name, near, scope)


def at(name: str, bases: Sequence[str], scope: Scope) -> Place:
    """Returns what there is of a name when it is written from one of some folders, the likeliest first."""
    lookup, slash = scope.lookup, "/" if name.endswith("/") else ""
    places = [(path, base) for base in dict.fromkeys(bases) if not is_outside(path := join(base, name))]
    for path, base in places:
        if not path or path in lookup.present or lookup.present.meant_by(path + slash):
            return Place(State.PRESENT, path, base)
    if is_outside(join(bases[0], name)):
        return Place(State.UNKNOWN)
    for path, base in places:
        if others := lookup.present.in_any_case(path):
            return Place(State.OTHER_CASE, min(others), base, len(others) == 1)
    for path, base in places:
        if gone := [one for one in lookup.removed.meant_by(path + slash) if _is_meant(one, name)]:
            return Place(State.REMOVED, gone[0], base, gone[0] == path)
    depth, path, base = max(((_depth(path, base, scope), path, base) for path, base in places), key=lambda one: one[0])
    return Place(State.ABSENT, path, base, depth=depth)


def _bases(named: Named, path: str, scope: Scope) -> list[str]:
    introduced = scope.introduced(named.line)
    if named.form in (Form.WORD, Form.CODE):
        if path.startswith("../"):
            return [scope.beside, *scope.homes, *introduced]
        if "/" not in path.rstrip("/"):
            return [*introduced, *scope.homes]
    return [*scope.homes, *introduced]


def _changed_to(named: Named, scope: Scope) -> list[str]:
    """Returns the folders that a command may be run in. One `cd` after another is as often a fresh start."""
    steps = named.folder.split("/") if named.folder else []
    endings = ["/".join(steps[skip:]) for skip in range(len(steps))][:MAX_STEPS]
    folders = [join(start, ending) for ending in endings for start in (*scope.homes, *scope.introduced(named.line))]
    return [one for one in folders if not one or one in scope.lookup.present or one in scope.lookup.removed]


def _is_meant(path: str, name: str) -> bool:
    """Says whether a removed path is the one named. Only a module's path may leave out its extension."""
    rest = name_of(path)[len(name_of(name.rstrip("/"))) :]
    is_module = "/" in name and extension_of(name) not in EXTENSIONS and rest[1:] in EXTENSIONS
    return not rest or is_module


def _has_moved(named: Named, name: str, gone: Place, namesakes: list[Hit], scope: Scope) -> bool:
    """Says whether a name still means the removed path, though other paths end in the same way."""
    is_bare = "/" not in name and named.form is not Form.NEEDED
    if scope.is_note or (is_bare and gone.base == ""):
        return False
    if is_bare and named.is_lead and gone.base not in scope.homes:
        # It is listed under the folder that it was in.
        return not any(is_within(hit.path, gone.base) for hit in namesakes)
    old = gone.path.split("/")
    return not any(
        (scope.names(hit.base) and name_of(hit.base) not in old) or (is_bare and is_within(hit.path, gone.base))
        for hit in namesakes
    )


def _is_lacking_at_home(name: str, absent: Place, namesakes: list[Hit], scope: Scope) -> bool:
    """Says whether a package has a name's folders, and only packages that its text never speaks of have the name."""
    if not scope.subject or absent.base != scope.subject or not 0 < absent.depth == name.count("/"):
        return False
    return not any(is_within(hit.path, scope.subject) or scope.speaks_of(hit.base) for hit in namesakes)


def _removed(name: str, scope: Scope) -> Place | None:
    lookup = scope.lookup
    hits = [hit for hit in lookup.removed.spelt(name) if _is_meant(hit.path, name)]
    # Packages that were once committed by mistake, and made-up projects, had files of every name.
    hits = [hit for hit in hits if not looks_made(hit.base) and not is_for_others(parent_of(hit.base))]
    if not (hits := [hit for hit in hits if is_within(hit.path, scope.subject)] or hits):
        return None
    files = {hit.path: hit for hit in hits if hit.path in lookup.removed.files}
    hit = files[lookup.last_removed(files)] if files else hits[0]
    return Place(State.REMOVED, hit.path, hit.base, len(hits) == 1 and hit.path == join(hit.base, name))


def _other_case(name: str, scope: Scope) -> Place | None:
    hits = scope.lookup.present.named(f"{name}/")
    spellings = {hit.path[-len(name) :] for hit in hits}
    return Place(State.OTHER_CASE, hits[0].path, hits[0].base, len(spellings) == 1) if hits else None


def _absent(name: str, near: Place, scope: Scope) -> Place:
    """Returns the place where most of a name's folders are to be found."""
    for folder in folders_above(name):
        if not folder or (depth := folder.count("/") + 1) <= near.depth:
            break
        hits = scope.lookup.present.spelt(f"{folder}/")
        if hits := [hit for hit in hits if depth > 1 or is_within(hit.path, scope.subject)]:
            return Place(State.ABSENT, join(hits[0].base, name), hits[0].base, is_sole=False, depth=depth)
    return near


def _depth(path: str, base: str, scope: Scope) -> int:
    known = (scope.lookup.present.folders, scope.lookup.removed.folders)
    return sum(len(folder) > len(base) and any(folder in one for one in known) for folder in folders_above(path))
