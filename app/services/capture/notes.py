"""Keeps facts in step with memory folders and instruction files. It never writes to them."""

import logging
import os
import threading
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sqlalchemy import delete, update
from sqlmodel import Session, col, or_, select

from app.agents.claude.layout import NoteFile, folder_with_slug, slugs
from app.agents.markdown_notes import parse_notes
from app.agents.memory.folder import decoded
from app.domain.errors import BadInput, DormouseError
from app.services.base.context import Context
from app.services.capture.moves import Moves
from app.services.capture.note_facts import NoteFacts
from app.services.facts.fact_file import as_notes
from app.services.privacy import held_notes, note_files
from app.services.privacy.held_notes import storable_path
from app.services.privacy.note_files import OnDisk
from app.services.privacy.off_the_record import OffTheRecord
from app.services.projects.folders import project_for
from app.store import projects
from app.store.tables import EvidenceRow, FactRow, NoteFileRow, ProjectRow
from app.system import files

log = logging.getLogger(__name__)

# A project, or None for all of them, and a file's path as it is stored.
Key = tuple[int | None, str]


class Notes:
    """Reads the note files that have changed. One that cannot be read is skipped, by name."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._reading = threading.Lock()
        # Goes up with each file that is found changed.
        self.changes = 0

    def adopt_memory_folders(self) -> None:
        """Adds a project for each memory folder that has notes and no known project.

        A memory folder outlives its transcripts, and is then all that is known of its project.
        """
        with self._context.database.read() as db:
            known = {name for folder in projects.folders(db) for name in slugs(folder)}
        for name in self._context.claude.memory_slugs() if note_files.reads_claude(self._context) else ():
            if name not in known and name.isprintable() and self._context.claude.memory_notes(name, []):
                with self._context.database.write() as db:
                    project_for(db, folder_with_slug(name) or name, self._context.now())

    def refresh(self, project_ids: Collection[int] | None = None, *, afresh: bool = True) -> None:
        """Reads what has changed in the user's and the team's files, and in those of these projects or of all.

        Without `afresh`, a project is searched for new nested files only now and then.
        """
        with self._reading:
            with self._context.database.read() as db:
                if OffTheRecord(db).is_paused:
                    return
                # An excluded project's files are neither read nor missed.
                wanted = [row for row in projects.list_all(db, project_ids) if row.capture]
                org = self._org_file()
                listed = note_files.of_projects(self._context, db, wanted, afresh=afresh)
                on_disk = {_key(file): file for file in (*listed, *org)}
                known, moves = _known(db, wanted), Moves.from_now(db)
            with_claude = note_files.reads_claude(self._context)
            changed = [
                key
                for key, file in on_disk.items()
                if known.get(key) != (file.size, file.modified) and (with_claude or not file.is_memory)
            ]
            gone = [key for key in known if key not in on_disk and not self._may_be_unlisted(key)]
            # Deletions last, so that a note that moved to another file stays the same fact.
            for key in changed + gone:
                if self._context.activity.stopping.is_set():
                    return
                self._follow(key, on_disk.get(key), moves, is_org=on_disk.get(key) in org)
                self.changes += 1

    def _may_be_unlisted(self, key: Key) -> bool:
        """Says whether a file may be missing from the list only because its agent is off."""
        return key[0] is None and bool(self._context.settings.current().capture.agents_off) and os.path.lexists(key[1])

    def _org_file(self) -> list[OnDisk]:
        named = self._context.settings.current().org.facts_file
        found = list(note_files.on_disk(NoteFile(Path(named).expanduser()), None)) if named else []
        fault = f"There is no file {named}, which org.facts_file names." if named and not found else ""
        self._context.activity.set_fault("org", fault)
        return found

    def _follow(self, key: Key, file: OnDisk | None, moves: Moves, *, is_org: bool) -> None:
        (project_id, path), fault = key, ""
        try:
            if file is None:
                NoteFacts(self._context, project_id, path, self._context.now(), moves).follow([])
            else:
                fault = self._read(key, file, None if is_org else moves, is_org=is_org)
        except BadInput as error:
            fault = f"{path} was skipped. {error.title}"
        except DormouseError:
            # Trouble with the store is no fault of this file's.
            raise
        except OSError as error:
            fault = f"{path} was skipped. {error.strerror}."
        except Exception:
            log.exception("%s could not be read", path)
            fault = f"{path} was skipped. Dormouse could not make it out; see dormouse.log."
        if self._context.activity.stopping.is_set():
            return
        with self._context.database.write() as db:
            db.exec(delete(NoteFileRow).where(col(NoteFileRow.project_id) == project_id, col(NoteFileRow.path) == path))
            if file:
                db.add(
                    NoteFileRow(project_id=project_id, path=path, size=file.size, modified=file.modified, fault=fault)
                )
            if is_org:
                cited = col(FactRow.id).in_(select(EvidenceRow.fact_id).where(EvidenceRow.path == path))
                db.exec(update(FactRow).where(cited, col(FactRow.project_id).is_(None)).values(org=True))

    def _read(self, key: Key, file: OnDisk, moves: Moves | None, *, is_org: bool) -> str:
        """Reads a file into facts, and returns a fault if some of its lines are wrong."""
        if file.path != key[1]:
            raise BadInput("Its name is not UTF-8.")
        content = files.read_bytes(file.path)
        held = set() if is_org else self._held_lines(file, content)
        # A topic file is one note, so it waits whole. Its fact stays as it was.
        if held and file.is_topic:
            return ""
        facts = NoteFacts(self._context, *key, min(self._context.now(), file.modified_at), moves)
        if file.path.endswith(".jsonl"):
            notes, bad_lines = as_notes(content)
        else:
            notes, bad_lines = parse_notes(decoded(content), topic_file=file.is_topic), []
        if held:
            # A note that takes words from a held line, its heading's included, comes out differently without them.
            untouched = set(parse_notes(decoded(held_notes.masked(content, held)), topic_file=False))
            known = facts.known_among([note for note in notes if note not in untouched])
            notes = [*(note for note in notes if note in untouched), *known]
        facts.follow(notes, are_all=not bad_lines)
        return f"{file.path} has lines that were skipped. {bad_lines[0]}" if bad_lines else ""

    def _held_lines(self, file: OnDisk, content: bytes) -> set[str]:
        with self._context.database.write() as db:
            # Its time is taken again, since a pause may have begun after it was listed.
            latest = replace(file, modified=os.path.getmtime(file.path))  # noqa: PTH204
            held = held_notes.held_in(db, OffTheRecord(db), latest, content)
            held_notes.note_seen(db, file.path, content, held)
        return held


def _key(file: OnDisk) -> Key:
    return file.project.id if file.project else None, storable_path(file.path)


def _known(db: Session, wanted: Collection[ProjectRow]) -> dict[Key, tuple[int, float]]:
    owner = col(NoteFileRow.project_id)
    query = select(NoteFileRow.project_id, NoteFileRow.path, NoteFileRow.size, NoteFileRow.modified)
    rows = db.exec(query.where(or_(owner.is_(None), owner.in_([row.id for row in wanted]))))
    return {(project_id, path): (size, modified) for project_id, path, size, modified in rows}
