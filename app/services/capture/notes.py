"""Keeps facts in step with memory folders and instruction files. It never writes to them."""

import os
import stat
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import update
from sqlmodel import Session, col, select

from app.agents.claude.layout import NoteFile, folder_with_slug, slug
from app.agents.markdown_notes import parse_notes
from app.domain.errors import BadInput
from app.domain.facts import Evidence, Speaker, Statement, Status
from app.domain.notes import Note
from app.engines.signals import significance
from app.services.base.context import Context
from app.services.facts import edits, ledger
from app.services.facts.fact_file import as_notes
from app.services.facts.forgotten_notes import as_stored, without_forgotten_lines
from app.services.projects.folders import project_for
from app.store import facts, forgotten, projects
from app.store.tables import EvidenceRow, FactRow, NoteFileRow, ProjectRow

MAX_FILE_BYTES = 1 << 20
NOTE_SIGNIFICANCE = 0.4


@dataclass(frozen=True, slots=True)
class _OnDisk:
    is_topic: bool
    size: int
    modified: float
    is_org: bool


class Notes:
    """Reads the note files that have changed, and adds, retires or restores their facts."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._reading = threading.Lock()

    def adopt_memory_folders(self) -> None:
        """Adds a project for each memory folder that has notes and no known project.

        A memory folder outlives its transcripts, and is then all that is known of its project.
        """
        with self._context.database.read() as db:
            known = {slug(folder) for folder in projects.folders(db)}
        for name in self._context.claude.memory_slugs():
            if name not in known and self._context.claude.project_notes(name, []):
                with self._context.database.write() as db:
                    project_for(db, folder_with_slug(name) or name, self._context.now())

    def refresh(self) -> None:
        with self._reading:
            with self._context.database.read() as db:
                on_disk = dict(self._files(db))
                # An excluded project's files are neither read nor missed.
                excluded = set(db.exec(select(ProjectRow.id).where(~col(ProjectRow.capture))))
                rows = db.exec(select(NoteFileRow.project_id, NoteFileRow.path, NoteFileRow.size, NoteFileRow.modified))
                known = {(owner, path): (size, time) for owner, path, size, time in rows if owner not in excluded}
            changed = [key for key, file in on_disk.items() if known.get(key) != (file.size, file.modified)]
            # Deletions last, so that a note that moved to another file stays the same fact.
            for project_id, path in changed + [key for key in known if key not in on_disk]:
                if self._context.activity.stopping.is_set():
                    return
                self._follow(project_id, path, on_disk.get((project_id, path)))

    def _files(self, db: Session) -> Iterator[tuple[tuple[int | None, str], _OnDisk]]:
        claude, folders = self._context.claude, defaultdict(list)
        for folder, owner in projects.folders(db).items():
            folders[owner].append(folder)
        wanted: list[tuple[int | None, NoteFile]] = [(None, file) for file in claude.user_notes()]
        org = self._org_file()
        wanted += [(None, org)] if org else []
        for project in projects.list_all(db):
            if project.capture:
                wanted += [(project.id, file) for file in claude.project_notes(project.root, folders[project.id])]
        for project_id, file in wanted:
            with suppress(OSError, ValueError):
                info = file.path.stat()
                if stat.S_ISREG(info.st_mode):
                    # CLAUDE.md is often a link to AGENTS.md.
                    found = _OnDisk(file.is_topic, info.st_size, info.st_mtime, is_org=file is org)
                    yield (project_id, os.path.realpath(file.path)), found

    def _org_file(self) -> NoteFile | None:
        named = self._context.settings.current().org.facts_file
        file = NoteFile(Path(named).expanduser()) if named else None
        missing = file is not None and not os.path.isfile(file.path)  # noqa: PTH113 - Path.is_file can raise
        fault = f"There is no file {named}, which org.facts_file names." if missing else ""
        self._context.activity.set_fault("org", fault)
        return file

    def _follow(self, project_id: int | None, path: str, file: _OnDisk | None) -> None:
        notes, fault = _read(Path(path), file) if file else ([], "")
        now = self._context.now()
        with self._context.database.write() as db:
            same_file = select(NoteFileRow).where(NoteFileRow.project_id == project_id, NoteFileRow.path == path)
            for row in db.exec(same_file).all():
                db.delete(row)
            if file:
                db.add(
                    NoteFileRow(project_id=project_id, path=path, size=file.size, modified=file.modified, fault=fault)
                )
            if not fault:
                written_at = min(now, datetime.fromtimestamp(file.modified, UTC)) if file else now
                _apply(db, project_id, path, notes, written_at, now)
                if file and file.is_org:
                    cited = select(EvidenceRow.fact_id).where(EvidenceRow.path == path)
                    db.exec(
                        update(FactRow)
                        .where(col(FactRow.id).in_(cited), col(FactRow.project_id).is_(None))
                        .values(org=True)
                    )


def _read(path: Path, file: _OnDisk) -> tuple[list[Note], str]:
    if file.size > MAX_FILE_BYTES:
        return [], f"{path} was skipped: it is larger than {MAX_FILE_BYTES >> 20} MB."
    try:
        if path.suffix == ".jsonl":
            return as_notes(path.read_bytes()), ""
        return parse_notes(path.read_text(encoding="utf-8-sig"), topic_file=file.is_topic), ""
    except BadInput as error:
        return [], f"{path} was skipped. {error.title}"
    except UnicodeDecodeError:
        return [], f"{path} was skipped: it is not UTF-8. Save it as UTF-8."
    except OSError as error:
        return [], f"{path} was skipped: {error.strerror}."


def _apply(
    db: Session, project_id: int | None, path: str, notes: list[Note], written_at: datetime, now: datetime
) -> None:
    query = select(EvidenceRow, FactRow).join(FactRow).where(EvidenceRow.path == path, FactRow.project_id == project_id)
    rows, notes = db.exec(query.order_by(col(FactRow.id).desc())).all(), list(map(as_stored, notes))
    _follow_headings(db, [fact for evidence, fact in rows if not evidence.removed_from_file], notes)
    cited = {fact.identity: (evidence, fact) for evidence, fact in rows}
    present, is_forgotten = set(), forgotten.checker(db)
    for note in notes:
        if ledger.fact_identity(note.text, note.heading) not in cited:
            if (left := without_forgotten_lines(note, project_id, is_forgotten)) is None:
                continue
            note = left
        text, quote, heading = note.text, note.quote, note.heading
        key = ledger.fact_identity(text, heading)
        if key in cited:
            evidence, fact = cited[key]
            evidence.line, evidence.quote = note.line, quote
            _set_presence(db, evidence, fact, present=True, at=written_at)
        elif key not in present:
            found = Evidence(Speaker.FILE, quote, min(now, note.written_at or written_at), path=path, line=note.line)
            weight = significance(NOTE_SIGNIFICANCE, text)
            fact = ledger.record(db, project_id, Statement(text, (found,), Status.ACTIVE, 1.0, weight, heading), now)
            _restore(db, fact, written_at)
        present.add(key)
    for key in cited.keys() - present:
        _set_presence(db, *cited[key], present=False, at=written_at)


def _follow_headings(db: Session, held: list[FactRow], notes: list[Note]) -> None:
    """Moves facts to the headings that their notes now have.

    The same words under another heading are the same fact, and keep what the person decided about it.
    """
    in_file = {ledger.fact_identity(note.text, note.heading): note for note in notes}
    displaced = {fact.text: fact for fact in held if fact.identity not in in_file}
    for key, note in in_file.items():
        if (fact := displaced.get(note.text)) is None or facts.with_identity(db, fact.project_id, key):
            continue
        # Another file may still have it under the old heading.
        if sum(not row.removed_from_file for row in facts.evidence_rows(db, fact.id)) == 1:
            edits.move_under(db, displaced.pop(note.text), note.heading)


def _set_presence(db: Session, evidence: EvidenceRow, fact: FactRow, *, present: bool, at: datetime) -> None:
    if evidence.removed_from_file != present:
        return
    evidence.removed_from_file = not present
    remaining = [row for row in facts.evidence_rows(db, fact.id) if not row.removed_from_file]
    fact.in_file = any(row.speaker is Speaker.FILE for row in remaining)
    fact.strength, fact.strength_at = 1.0, at
    if present:
        _restore(db, fact, at)
    elif not remaining and fact.status is Status.ACTIVE:
        facts.set_status(db, fact, Status.RETIRED, at, "removed from its file")
        fact.left_its_file = True


def _restore(db: Session, fact: FactRow, at: datetime) -> None:
    """Makes a fact active again if it was retired only because its line left its file.

    A line comes back with a branch switch or a move. That undoes its removal, but no decision of a person.
    """
    if fact.left_its_file:
        facts.set_status(db, fact, Status.ACTIVE, at, "back in its file")
