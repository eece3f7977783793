"""Finds the lines at which an agent stops loading. A size that its makers only advise against is no fault."""

import os
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from app.agents.instructions.documents import target_of
from app.agents.instructions.loading import CLAUDE_FILE_BYTES, CODEX_CHAIN_BYTES, Chain
from app.agents.instructions.walk import CLAUDE_IMPORT_HOPS
from app.domain.agents import Host
from app.domain.instructions import Fault, FaultKind, InstructionFile, Reach
from app.engines.check.statements import without_comments
from app.services.check.reading import Reading
from app.system import files

# Claude Code cuts a file that it loads in the course of a session here, with a context window of 200,000 tokens.
CLAUDE_LATER_CHARACTERS = 40_000
CODEX_SETTINGS = ".codex/config.toml"


def overflows(reading: Reading, chains: Sequence[Chain]) -> list[Fault]:
    limit = _codex_limit(reading)
    found = [fault for chain in chains if chain.agent is Host.CODEX for fault in _cut_by_codex(reading, chain, limit)]
    by_claude = {file.path: file for file in reading.files if Host.CLAUDE_CODE in file.agents}
    for name, file in reading.wanted.items():
        if file.path in by_claude:
            found += _cut_by_claude(reading, name, file)
            found += _imports_too_deep(reading, name, by_claude)
    return list(dict.fromkeys(found))


def _codex_limit(reading: Reading) -> int:
    with suppress(ValueError, RecursionError):
        limit = tomllib.loads(reading.repository.checkout.read(CODEX_SETTINGS) or "").get("project_doc_max_bytes")
        if isinstance(limit, int):
            return limit
    return CODEX_CHAIN_BYTES


def _cut_by_codex(reading: Reading, chain: Chain, limit: int) -> Iterator[Fault]:
    """Yields the one place where a chain is cut, and nothing for the files after that."""
    left = limit
    for file in chain.files if limit > 0 else ():
        if (size := _size(file.path)) > left:
            if (name := reading.name(file)) not in reading.wanted or not (line := _line_past(file.path, left)):
                return
            above = f" The files above this one take {limit - left:,}." if left < limit else ""
            detail = (
                f"Codex stops loading here: it takes {limit:,} bytes of instructions in all, and leaves out"
                f" the last {size - left:,} of this file, and any file in a folder below.{above}"
            )
            yield Fault(FaultKind.OVERFLOW, name, line, detail)
            return
        left -= size


def _line_past(path: Path, size: int) -> int:
    """Returns the first line that does not fit into so many bytes, or 0 if only space is cut off."""
    with suppress(OSError), files.open_regular(path) as file:
        kept, rest = file.read(size), file.read(files.MEGABYTE)
        if rest.strip():
            return len((kept + rest[: len(rest) - len(rest.lstrip()) + 1]).splitlines())
    return 0


def _cut_by_claude(reading: Reading, name: str, file: InstructionFile) -> Iterator[Fault]:
    if (size := _size(file.path)) > CLAUDE_FILE_BYTES:
        detail = f"Claude Code loads none of this file: it has {size:,} bytes, and the limit is {CLAUDE_FILE_BYTES:,}."
        yield Fault(FaultKind.OVERFLOW, name, 1, detail)
    elif size > CLAUDE_LATER_CHARACTERS and file.reach != Reach() and name in reading.documents:
        left = CLAUDE_LATER_CHARACTERS
        for number, line in enumerate(without_comments(reading.body(name)).split("\n"), 1):
            if len(line) > left and line.strip():
                detail = (
                    f"Claude Code stops loading here: of a file for a folder or a path pattern it takes"
                    f" {CLAUDE_LATER_CHARACTERS:,} characters, with a context window of 200,000 tokens."
                )
                yield Fault(FaultKind.OVERFLOW, name, number, detail)
                return
            # The blank lines at the top stand for front matter, which does not count.
            left -= len(line) + 1 if line or left < CLAUDE_LATER_CHARACTERS else 0


def _imports_too_deep(reading: Reading, name: str, loaded: dict[Path, InstructionFile]) -> Iterator[Fault]:
    file = reading.wanted[name]
    importer: InstructionFile | None = file
    for _ in range(CLAUDE_IMPORT_HOPS):
        importer = loaded.get(importer.imported_by) if importer and importer.imported_by else None
    for one in reading.documents[name].imports if importer and name in reading.documents else ():
        target = Path(os.path.realpath(target_of(one.written, file.path)))
        if target.suffix == ".md" and target.is_relative_to(reading.root) and _size(target) and target not in loaded:
            detail = f"Claude Code does not load {one.written}: it follows imports {CLAUDE_IMPORT_HOPS} deep."
            yield Fault(FaultKind.OVERFLOW, name, one.line, detail)


def _size(path: Path) -> int:
    with suppress(OSError, ValueError):
        return path.stat().st_size
    return 0
