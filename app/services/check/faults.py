"""Finds all that is wrong in a checkout's instruction files and takes no model to see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from app.agents.instructions import loading
from app.domain.agents import Host
from app.domain.instructions import Fault, FaultKind, InstructionFile, Owner
from app.domain.reach import fixed_folder, folders_to
from app.engines.check.repeats import repeats
from app.engines.references.dead import dead_references
from app.engines.references.lookup import Lookup
from app.engines.references.names import folders_for_new_files
from app.services.check.overflow import overflows
from app.services.check.reading import Reading


def find_faults(reading: Reading) -> list[Fault]:
    """Returns the faults of the files that are wanted, for `Silence` to sift."""
    if not reading.wanted:
        return []
    chains = loading.chains(reading.files)
    bodies = {path: reading.body(path) for path in reading.documents}
    return [*_stale(reading), *overflows(reading, chains), *repeats(bodies, loaded_ahead(reading, chains))]


def in_order(faults: Iterable[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda one: (one.file, one.line, one.kind, one.detail))


def loaded_ahead(reading: Reading, chains: Sequence[loading.Chain]) -> dict[str, list[str]]:
    """Returns, for each file, the others of its chains that it need not repeat, the widest first."""
    widest_first = sorted(reading.documents, key=lambda path: _narrowness(reading.wanted[path]))
    rank = {reading.wanted[path].path: place for place, path in enumerate(widest_first)}
    ahead: dict[int, set[int]] = defaultdict(set)
    for chain in chains:
        own = (one.path for one in chain.files if chain.agent in loading.meant_for(one))
        ranks = sorted(rank[path] for path in own if path in rank)
        for place, later in enumerate(ranks):
            ahead[later].update(ranks[:place])
    files = [reading.wanted[path] for path in widest_first]
    return {
        widest_first[later]: [
            widest_first[one]
            for one in sorted(earlier)
            if not files[one].reach.patterns or files[one].reach == files[later].reach
        ]
        for later, earlier in ahead.items()
    }


def _narrowness(file: InstructionFile) -> tuple[bool, int, bool, bool]:
    """Sorts a file ahead of those that fewer people, folders or agents get."""
    depth = len(folders_to(fixed_folder(file.reach)))
    return file.owner is Owner.LOCAL, depth, bool(file.reach.patterns), Host.CODEX not in file.agents


def _stale(reading: Reading) -> Iterator[Fault]:
    """Yields one fault for each line with dead references."""
    lookup = Lookup(reading.repository)
    refilled = {folder for document in reading.documents.values() for folder in folders_for_new_files(document.text)}
    for path, document in reading.documents.items():
        every = dead_references(document, lookup, refilled=refilled)
        dead = (one for one in every if not reading.configuration.ignores_reference(one.written))
        for line, found in groupby(dead, lambda one: one.line):
            references = tuple(found)
            detail = " ".join(dict.fromkeys(one.detail for one in references))
            yield Fault(FaultKind.STALE, path, line, detail, references)
