"""Lists the memory and instruction files that may be read, each with its owner."""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import Session

from app.agents.claude.layout import NoteFile
from app.agents.memory import folder as memory_folder
from app.domain.agents import Host
from app.domain.instructions import InstructionFile, Owner
from app.domain.memory import INDEX_FILE
from app.domain.projects import is_inside
from app.services.base.context import Context
from app.services.privacy.instruction_files import InstructionFiles, may_follow
from app.store import projects
from app.store.tables import ProjectRow

# The last second of the year 2999. A file's time can be anything, and a date cannot.
LATEST_TIME = 32_503_679_999
NO_ACCESS = -2
PROSE_SUFFIXES = (".md", ".mdx", ".mdc", ".markdown", ".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org")


@dataclass(frozen=True, slots=True)
class OnDisk:
    """A note file as it stands, by its real path, since CLAUDE.md is often a link to AGENTS.md."""

    path: str
    size: int
    modified: float
    # None for the person's own files, and the team's.
    project: ProjectRow | None = None
    is_topic: bool = False
    is_memory: bool = False
    # CLAUDE.local.md, or what only that imports.
    is_local: bool = False

    @property
    def modified_at(self) -> datetime:
        return datetime.fromtimestamp(min(max(self.modified, 0), LATEST_TIME), UTC)


def on_disk(file: NoteFile, project: ProjectRow | None, *, is_real: bool = False) -> Iterator[OnDisk]:
    """Yields the file if it is there, and is no folder."""
    with suppress(OSError, ValueError):
        info = file.path.stat()
        if not stat.S_ISDIR(info.st_mode):
            path = str(file.path) if is_real else os.path.realpath(file.path)
            # So that mending its permissions counts as a change.
            size = info.st_size if os.access(path, os.R_OK) else NO_ACCESS
            yield OnDisk(path, size, info.st_mtime, project, file.is_topic, file.is_memory)


def reads_claude(context: Context) -> bool:
    """Says whether Claude Code is read. While it is not, neither are its memory folders or the user's CLAUDE.md."""
    return Host.CLAUDE_CODE not in context.settings.current().capture.agents_off


def of_projects(context: Context, db: Session, wanted: Collection[ProjectRow], *, afresh: bool) -> Iterator[OnDisk]:
    """Yields the files of these projects, and the user's own. With `afresh`, new nested files are sure to be found."""
    folders = defaultdict(list)
    for folder, owner in projects.folders(db).items():
        folders[owner].append(folder)
    instructions = InstructionFiles(context, db)
    yield from of_instructions(instructions.of_user(), None)
    for project in wanted:
        yield from of_instructions(instructions.of_project(project, afresh=afresh), project)
        for file in context.claude.memory_notes(project.root, folders[project.id]):
            # A repository's settings can put the memory folder among its own files, links and all.
            is_theirs = is_inside(str(file.path), project.root) and not file.path.is_relative_to(context.claude.root)
            if not is_theirs or may_follow(context, project.root, file.path):
                yield from on_disk(file, project)


def of_instructions(files: Iterable[InstructionFile], project: ProjectRow | None) -> Iterator[OnDisk]:
    """Yields those of the files that are prose. An imported manifest or script states no rules."""
    for file in files:
        if file.imported_by is None or _is_prose(file.path):
            for found in on_disk(NoteFile(file.path), project, is_real=True):
                yield replace(found, is_local=True) if file.owner is Owner.LOCAL else found


def _is_prose(path: Path) -> bool:
    if path.suffix or ".git" in path.parts:
        return path.suffix.lower() in PROSE_SUFFIXES
    # RULES and .cursorrules, but neither Makefile nor .env.
    return path.name.endswith("rules") or not (path.name.startswith(".") or path.name.lower().endswith("file"))


def of_folder(folder: Path, project: ProjectRow | None) -> Iterator[OnDisk]:
    """Yields every file of a memory folder."""
    for name, _ in memory_folder.files_in(folder):
        yield from on_disk(NoteFile(folder / name, is_topic=name != INDEX_FILE, is_memory=True), project)
