"""Lists the memory and instruction files that may be read, each with its owner."""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import Session

from app.agents.claude.layout import NoteFile
from app.agents.memory import folder as memory_folder
from app.domain.agents import Host
from app.domain.memory import INDEX_FILE
from app.services.base.context import Context
from app.store import projects
from app.store.tables import ProjectRow

# The last second of the year 2999. A file's time can be anything, and a date cannot.
LATEST_TIME = 32_503_679_999
NO_ACCESS = -2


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

    @property
    def modified_at(self) -> datetime:
        return datetime.fromtimestamp(min(max(self.modified, 0), LATEST_TIME), UTC)


def on_disk(file: NoteFile, project: ProjectRow | None) -> Iterator[OnDisk]:
    """Yields the file if it is there, and is no folder."""
    with suppress(OSError, ValueError):
        info = file.path.stat()
        if not stat.S_ISDIR(info.st_mode):
            path = os.path.realpath(file.path)
            # So that mending its permissions counts as a change.
            size = info.st_size if os.access(path, os.R_OK) else NO_ACCESS
            yield OnDisk(path, size, info.st_mtime, project, file.is_topic, file.is_memory)


def reads_claude(context: Context) -> bool:
    """Says whether Claude Code is read. While it is not, neither are its memory folders or the user's CLAUDE.md."""
    return Host.CLAUDE_CODE not in context.settings.current().capture.agents_off


def of_projects(context: Context, db: Session, wanted: Collection[ProjectRow]) -> Iterator[OnDisk]:
    """Yields the files of these projects, and the user's own."""
    folders = defaultdict(list)
    for folder, owner in projects.folders(db).items():
        folders[owner].append(folder)
    for file in context.claude.user_notes():
        yield from on_disk(file, None)
    for project in wanted:
        for file in context.claude.project_notes(project.root, folders[project.id]):
            yield from on_disk(file, project)


def of_folder(folder: Path, project: ProjectRow | None) -> Iterator[OnDisk]:
    """Yields every file of a memory folder."""
    for name, _ in memory_folder.files_in(folder):
        yield from on_disk(NoteFile(folder / name, is_topic=name != INDEX_FILE, is_memory=True), project)
