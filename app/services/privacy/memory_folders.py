"""Reads a memory folder for its history, a check or a tidy, without what is off the record."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from sqlmodel import Session

from app.agents.claude.layout import ClaudeFolder, NoteFile, slugs
from app.agents.memory import folder as memory_folder
from app.domain.errors import BadInput
from app.domain.memory import INDEX_FILE
from app.services.base.context import Context
from app.services.privacy import exclusion, held_notes, note_files
from app.services.privacy.off_the_record import OffTheRecord, reason_if_excluded
from app.store import projects
from app.store.tables import ProjectRow
from app.system import files

MAX_FILES = 5000


@dataclass(frozen=True, slots=True)
class Screened:
    """A folder's files by name, sorted by how much of each may be used."""

    whole: dict[str, bytes] = field(default_factory=dict)
    # What is left of those that have lines held back.
    held: dict[str, bytes] = field(default_factory=dict)
    # Those that cannot be read, each with why.
    skipped: dict[str, str] = field(default_factory=dict)
    # Why none of it is read, if so.
    closed: str = ""

    @property
    def warning(self) -> str:
        """Says what is left out for being off the record."""
        if self.closed or not self.held:
            return self.closed
        return (
            f"Lines that were written off the record are held back in {', '.join(self.held)}."
            " `dormouse memory let-in` lets them in."
        )


def screened(context: Context, folder: Path) -> Screened:
    with context.database.read() as db:
        project = _owner_or_excluder(db, context.claude, folder)
        found, rules = Screened(closed=_reason_to_close(context, project)), OffTheRecord(db)
        for count, (name, _) in enumerate(memory_folder.files_in(folder)):
            if count >= MAX_FILES:
                raise BadInput(f"{folder} holds more than {MAX_FILES:,} files.", "Name the memory folder itself.")
            if found.closed:
                found.held[name] = b""
                continue
            for file in note_files.on_disk(NoteFile(folder / name, name != INDEX_FILE, is_memory=True), project):
                try:
                    content = files.read_bytes(file.path)
                except OSError as error:
                    found.skipped[name] = f"{error.strerror}."
                    continue
                if held := held_notes.held_in(db, rules, file, content):
                    found.held[name] = b"" if file.is_topic else held_notes.without(content, held)
                else:
                    found.whole[name] = content
    return found


def owner(db: Session, claude: ClaudeFolder, folder: Path) -> ProjectRow | None:
    """Returns the project whose memory Claude Code keeps in this folder, if we know it."""
    name = folder.parent.name if folder.name == "memory" else ""
    if owners := [owner for path, owner in projects.folders(db).items() if name in slugs(path)]:
        return db.get_one(ProjectRow, owners[0])
    return next((row for row in projects.list_all(db) if claude.memory_of(row.root) == folder), None)


def _owner_or_excluder(db: Session, claude: ClaudeFolder, folder: Path) -> ProjectRow | None:
    if not exclusion.any_ever(db) or folder == claude.shared_memory():
        return None
    # Notes may also be kept with the code, or belong to a folder in an excluded project that we have yet to meet.
    return owner(db, claude, folder) or exclusion.excluded_around(
        db,
        os.path.join(memory_folder.project_of(folder) or folder, ""),  # noqa: PTH118
    )


def _reason_to_close(context: Context, project: ProjectRow | None) -> str:
    if excluded := reason_if_excluded(project):
        return f"{excluded} Its notes are not read until you switch its capture on."
    if not note_files.reads_claude(context):
        return "Claude Code is switched off, so its notes are not read. See the setting capture.agents_off."
    return ""
