"""Follows the files that an agent starts from through their links and imports."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.agents.instructions import documents, places
from app.agents.instructions.disk import MAX_FOLDERS, Disk
from app.domain import reach as reaches
from app.domain.agents import Host
from app.domain.instructions import InstructionFile, Owner, Reach

CLAUDE_IMPORT_HOPS = 4
# Claude Code imports a file only if it has one of these endings, or none.
TEXT_SUFFIXES = frozenset(
    """.md .txt .text .rst .adoc .asciidoc .org .tex .json .yaml .yml .toml .xml .csv .html .htm .css .scss .sass .less
    .js .mjs .cjs .jsx .ts .mts .cts .tsx .py .pyi .rb .go .rs .java .kt .kts .scala .c .h .cc .cpp .hpp .cs .swift .sh
    .bash .zsh .fish .ps1 .bat .cmd .env .ini .cfg .conf .config .properties .sql .graphql .gql .proto .vue .svelte
    .astro .php .pl .lua .r .dart .ex .exs .erl .clj .hs .elm .ml .cmake .gradle .lock .log .diff
    .patch""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Source:
    """A path at which an agent looks for instructions."""

    path: str
    agent: Host
    owner: Owner
    # The folder of the repository that it is about.
    folder: str = ""
    # For a file above the repository, the way from its folder down to the repository.
    way_down: str = ""
    # The key of its front matter that can narrow it to some paths.
    key: str = ""
    imported_by: str = ""
    hops: int = 0
    # Whether Claude Code's exclusions hold for it.
    excludable: bool = False


@dataclass
class Walk:
    """Collects files, each once by its real path. One that `admits` turns down is noted, and not opened."""

    disk: Disk
    admits: Callable[[Source, str], bool]
    excludes: Sequence[str] = ()
    # Claude Code's own folder, which is no project's `.claude` even where it has that name.
    own: str = ""
    _refused: dict[str, Source] = field(default_factory=dict)
    _found: dict[str, list[tuple[Source, Reach]]] = field(default_factory=lambda: defaultdict(list))

    def is_there(self, source: Source) -> bool:
        return self.disk.has_file(source.path) and not self._is_excluded(source) and not self._is_the_users(source)

    def add(self, sources: Iterable[Source]) -> None:
        for first in sources:
            waiting, seen = deque([first]), set()
            while waiting:
                source = waiting.popleft()
                if not self.is_there(source) or (real := os.path.realpath(source.path)) in seen:
                    continue
                seen.add(real)
                if self._lets_in(source, real):
                    if reach := self._reach(source, real):
                        self._found[real].append((source, reach))
                    waiting += self._imports(source, real)

    def under(self, folder: Source, suffix: str) -> Iterator[Source]:
        """Yields the files with this ending at any depth of a folder."""
        waiting, seen = deque([] if self._is_the_users(folder) else [folder.path]), set[str]()
        while waiting and len(seen) < MAX_FOLDERS:
            path = waiting.popleft()
            if self.disk.has_file(path):
                if path.endswith(suffix):
                    yield replace(folder, path=path)
            elif self.disk.look(path) and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                if self._lets_in(replace(folder, path=path), real):
                    waiting += self.disk.children(path)

    def files(self) -> list[InstructionFile]:
        return [_merged(real, ways) for real, ways in self._found.items()]

    def without_patterns(self) -> list[str]:
        """Returns the files that are loaded without waiting for a path to match."""
        return [real for real, ways in self._found.items() if any(not reach.patterns for _, reach in ways)]

    def refused(self) -> dict[str, str]:
        """Returns what was turned down and not found another way, each with the file or link that leads to it."""
        return {real: one.imported_by or one.path for real, one in self._refused.items() if real not in self._found}

    def _is_the_users(self, source: Source) -> bool:
        is_a_projects = source.owner not in (Owner.USER, Owner.MANAGED) and not source.imported_by
        return is_a_projects and os.path.dirname(os.path.normpath(source.path)) == self.own  # noqa: PTH120

    def _lets_in(self, source: Source, real: str) -> bool:
        if not (admitted := self.admits(source, real)):
            self._refused.setdefault(real, source)
        return admitted

    def _is_excluded(self, source: Source) -> bool:
        if not (self.excludes and source.excludable):
            return False
        paths = {Path(path).as_posix() for path in (source.path, os.path.realpath(source.path))}
        return any(reaches.matches(pattern, path) for pattern in self.excludes for path in paths)

    def _reach(self, source: Source, real: str) -> Reach | None:
        patterns = self.disk.patterns(real, source.key) if source.key else ()
        if not patterns or "**" in patterns:
            return Reach(source.folder)
        return reaches.seen_from(source.way_down, patterns) if source.way_down else Reach(source.folder, patterns)

    def _imports(self, source: Source, real: str) -> Iterator[Source]:
        if source.agent is Host.CLAUDE_CODE:
            follows = source.hops < CLAUDE_IMPORT_HOPS
        else:
            follows = source.agent is Host.COPILOT and places.copilot_follows_imports(source.path)
        for written in self.disk.imports(real) if follows else ():
            target = documents.target_of(written, real)
            is_text = (suffix := Path(target).suffix.lower()) in TEXT_SUFFIXES or not suffix
            if is_text and (source.agent is Host.CLAUDE_CODE or not written.startswith(("/", "~"))):
                yield replace(source, path=target, imported_by=real, hops=source.hops + 1)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def _merged(real: str, ways: list[tuple[Source, Reach]]) -> InstructionFile:
    nearest = min((source for source, _ in ways), key=lambda one: (one.hops > 0, one.owner is not Owner.PROJECT))
    return InstructionFile(
        Path(real),
        frozenset(source.agent for source, _ in ways),
        nearest.owner,
        reaches.union(reach for _, reach in ways),
        Path(nearest.imported_by) if nearest.imported_by else None,
    )
