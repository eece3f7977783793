"""Shows a memory folder: its index against the load limit, its faults of structure, and its history."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from app.agents.claude.loaded import INDEX_CHARACTERS, INDEX_LINES, last_loaded_index_line
from app.agents.markdown_notes import is_tombstone
from app.domain.errors import DormouseError
from app.domain.memory import INDEX_FILE, Fault
from app.engines.patches import FileDiff, differing, diffs
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.curation.memory.reading import read_folder
from app.services.curation.memory.survey import structure_of, sure_faults
from app.services.curation.memory_files import MemoryFiles
from app.store import projects


@dataclass(frozen=True, slots=True)
class FileView:
    name: str
    lines: int
    is_tombstone: bool


@dataclass(frozen=True, slots=True)
class FolderView:
    folder: str
    files: list[FileView]
    index: str
    last_loaded_line: int
    max_lines: int
    max_characters: int
    faults: list[Fault]
    # What is left out, for being off the record or unreadable.
    warning: str


@dataclass(frozen=True, slots=True)
class ProjectFaults:
    project: str
    faults: list[Fault]


@dataclass(frozen=True, slots=True)
class CommitView:
    commit: str
    at: datetime
    author: str
    subject: str
    added: list[str]
    edited: list[str]
    deleted: list[str]
    # The first snapshot has nothing before it to go back to.
    can_roll_back: bool


def view_folder(context: Context, folder: Path, root: str | None) -> FolderView:
    reading = read_folder(context, folder, parse=False)
    texts = reading.texts
    files = [FileView(name, len(text.splitlines()), is_tombstone(text)) for name, text in texts.items()]
    index = texts.get(INDEX_FILE, "")
    shown = "\n".join(map(redact, index.split("\n")))
    return FolderView(
        str(folder),
        files,
        shown,
        last_loaded_index_line(index),
        INDEX_LINES,
        INDEX_CHARACTERS,
        sure_faults(structure_of(folder, texts, root), reading),
        reading.warning,
    )


def faults_by_project(context: Context, project_id: int | None) -> list[ProjectFaults]:
    """Returns the faults in each project's memory folder that take no model to find."""
    with context.database.read() as db:
        roots = [row.root for row in projects.list_all(db) if row.capture and project_id in (None, row.id)]
    found, shared = [], context.claude.shared_memory()
    for folder, root in {context.claude.memory_of(root): root for root in roots}.items():
        with suppress(DormouseError, OSError):
            found.append(ProjectFaults(root, view_folder(context, folder, None if folder == shared else root).faults))
    return [one for one in found if one.faults]


def commits(files: MemoryFiles, folder: Path, limit: int) -> list[CommitView]:
    with files.history(folder) as (history, _):
        views = []
        for revision in islice(history.revisions(), limit):
            before, after = history.listing(revision.parent), history.listing(revision.id)
            names = differing(before, after)
            views.append(
                CommitView(
                    revision.id,
                    revision.at,
                    revision.author,
                    revision.message.partition("\n")[0],
                    [name for name in names if name not in before],
                    [name for name in names if name in before and name in after],
                    [name for name in names if name not in after],
                    revision.parent is not None,
                )
            )
        return views


def commit_diffs(files: MemoryFiles, folder: Path, commit: str) -> list[FileDiff]:
    with files.history(folder) as (history, _):
        revision = history.find(commit)
        return diffs(history.contents(revision.parent), history.contents(revision.id))
