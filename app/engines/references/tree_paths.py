"""Finds the folder that a tree is a drawing of, and the entries that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engines.references import globs, names
from app.engines.references.fates import DeadPath, Style
from app.engines.references.locating import Place, State, at
from app.engines.references.lookup import Paths
from app.engines.references.names import extension_of, is_within, join, name_of, parent_of
from app.engines.references.scope import Scope
from app.engines.references.trees import Entry
from app.engines.references.wording import Tone, tone_of_remark, tone_under

# How much of a tree must be, or have been, in the repository for the rest to be missed.
FITTING_SHARE = 0.4
FITTING_SHARE_OF_AN_EXAMPLE = 0.75
MAX_NAMESAKES = 50


class _Fit(NamedTuple):
    """A way to lay a tree over the repository. The greater fits better."""

    known: int
    is_near: bool
    present: int
    # Whether the top entry is a real folder, and not a name for the project.
    keeps_top: bool
    base: str

    def name(self, entry: Entry) -> str:
        return entry.path if self.keeps_top else entry.path.removeprefix(entry.top.path).lstrip("/")


def placed(entries: Sequence[Entry], scope: Scope) -> list[tuple[Entry, Place]]:
    """Returns where each entry leads. An absent one is left out if its tree is too unlike the repository."""
    near = list(dict.fromkeys([*scope.homes, *scope.introduced(entries[0].line)]))
    inside = [
        entry for entry in entries if not entry.top.written.startswith(("~", "$", "%", "..", "/etc", "/var", "/opt"))
    ]
    whole = _fit(inside, near, scope)
    parts: dict[int, list[Entry]] = defaultdict(list)
    for entry in inside:
        parts[id(entry.top)].append(entry)
    groups: dict[_Fit, list[Entry]] = defaultdict(list)
    for part in parts.values():
        own = _fit(part, near, scope, may_drop_top=part[0].has_children)
        as_a_whole = sum(at(entry.path, [whole.base], scope).state is not State.ABSENT for entry in part)
        groups[own if own.known > as_a_whole else whole] += part
    found = []
    for fit, group in groups.items():
        places = [(entry, place) for entry in group for place in _places(entry, fit, scope)]
        share = FITTING_SHARE if tone_under(group[0].line) is Tone.EXISTS else FITTING_SHARE_OF_AN_EXAMPLE
        known = sum(place.state in (State.PRESENT, State.REMOVED) for _, place in places)
        fits = known >= max(2, share * len(places))
        found += [(entry, place) for entry, place in places if fits or _is_telling(entry, place, fit)]
    return found


def dead_entries(places: Sequence[tuple[Entry, Place]], scope: Scope) -> Iterator[DeadPath]:
    for entry, place in places:
        if place.state is State.PRESENT or not (tone := _tone(entry)) or not tone_under(entry.line):
            continue
        if place.state is State.OTHER_CASE:
            # Mending a folder's name mends all that is under it.
            is_dead = not place.path.endswith(join("", entry.written))
        else:
            is_dead = place.state is State.REMOVED or (tone is Tone.EXISTS and _is_expected(entry, place, scope))
            is_dead = is_dead and not scope.lookup.is_unknown(place.path)
        if is_dead:
            name = place.path + "/" * entry.written.endswith("/") if place.state is State.ABSENT else entry.written
            yield DeadPath(entry.line.number, entry.column, entry.written, place, Style.IN_PLACE, name)


def _fit(entries: Sequence[Entry], near: list[str], scope: Scope, *, may_drop_top: bool = False) -> _Fit:
    fits = [_Fit(0, True, 0, True, scope.subject)]
    for keeps_top in (True, False) if may_drop_top else (True,):
        known, present = Counter[str](), Counter[str]()
        for name in filter(None, map(fits[0]._replace(keeps_top=keeps_top).name, entries)):
            there, gone = (_bases(paths, name, near) for paths in (scope.lookup.present, scope.lookup.removed))
            present.update(there)
            known.update(there | gone)
        # A tree whose top is no real folder, and that fits one far away, is a model for many.
        bases = [base for base in known if keeps_top or base in near]
        fits += [_Fit(known[base], scope.names(base), present[base], keeps_top, base) for base in bases]
    # Packages are often alike, and a package's own file draws that one, though another may fit as well or better.
    most = max(fit.known for fit in fits)
    own = [fit for fit in fits if scope.subject and fit.base == scope.subject and 2 * fit.known > most]
    return max(
        own or fits, key=lambda fit: (fit[:2], fit.base in near and fit.present > 0, fit[2:4], -len(fit.base), fit.base)
    )


def _bases(paths: Paths, name: str, near: list[str]) -> set[str]:
    """Returns the folders that a name could be written from. Of a very common name, only the near ones."""
    hits = paths.named(name)
    return (
        {hit.base for hit in hits} if len(hits) <= MAX_NAMESAKES else {one for one in near if join(one, name) in paths}
    )


def _places(entry: Entry, fit: _Fit, scope: Scope) -> Iterator[Place]:
    for name in filter(None, globs.alternatives(fit.name(entry))):
        place = at(name + "/" * entry.written.endswith("/"), [fit.base], scope)
        if place.state is not State.UNKNOWN and (place.state is not State.ABSENT or names.fixed_folder(name) is None):
            yield place


def _is_telling(entry: Entry, place: Place, fit: _Fit) -> bool:
    """Says whether an entry is evidence by itself, in a tree that fits badly."""
    return place.state is State.PRESENT or (place.state is State.REMOVED and fit.is_near and "/" in entry.path)


def _tone(entry: Entry) -> Tone:
    return min(tone_of_remark(entry.remark), _tone(entry.parent) if entry.parent else Tone.EXISTS)


def _is_expected(entry: Entry, place: Place, scope: Scope) -> bool:
    name = place.path.removeprefix(place.base).lstrip("/")
    is_plain = extension_of(name) or entry.written.endswith("/") or entry.has_children
    if not is_plain or "(" in entry.written.strip("()/") or names.looks_invented(name) or names.looks_made(name):
        return False
    # Drawings leave out a level, or slip by one.
    folder = parent_of(place.path)
    namesakes = scope.lookup.present.spelt(name_of(name))
    return len(namesakes) != 1 or not (namesakes[0].base == parent_of(folder) or is_within(namesakes[0].base, folder))
