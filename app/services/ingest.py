"""Reads what is new in the transcripts. An offset commits together with what was read up to it."""

import logging
import threading
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path

from sqlmodel import Session, select

from app.agents.claude.layout import FileState
from app.agents.claude.rows import ReaderState, RowReader, UnknownRow
from app.agents.tail import Position, read_chunk
from app.domain.turns import TranscriptEvent
from app.engines.redaction import redact
from app.services.context import Context
from app.services.journal import store_events, store_open_call
from app.services.outputs import store_outputs
from app.store.tables import CursorRow

log = logging.getLogger(__name__)

# Following a live session is not worth a progress bar.
SHOW_PROGRESS_FROM_FILES = 3


class Ingest:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._reading = threading.Lock()
        with context.database.read() as db:
            columns = select(CursorRow.path, CursorRow.size, CursorRow.modified)
            self._read_to_end = {FileState(*row) for row in db.exec(columns)}

    def read_new(self) -> bool:
        """Returns whether any file had changed."""
        activity = self._context.activity
        with self._reading, activity.task("ingest") as report:
            on_disk = self._context.claude.transcripts()
            self._read_to_end.intersection_update(on_disk)
            changed = [file for file in on_disk if file not in self._read_to_end]
            fault = ""
            for done, file in enumerate(changed):
                if len(changed) >= SHOW_PROGRESS_FROM_FILES:
                    report("Reading transcripts", done, len(changed))
                try:
                    self._read_file(file)
                except FileNotFoundError:
                    log.info("%s moved or went while it was being read", file.path)
                except OSError as error:
                    fault = f"Cannot read {file.path}: {error.strerror}."
            activity.set_fault("ingest", fault)
        return bool(changed)

    def _read_file(self, file: FileState) -> None:
        path, settings = Path(file.path), self._context.settings.current()
        if self._context.is_excluded(path.stem):
            self._read_to_end.add(file)
        with_outputs = settings.tool_capture.enabled or settings.tool_guard.enabled
        while file not in self._read_to_end and not self._context.activity.stopping.is_set():
            with self._context.database.read() as db:
                cursor = _cursor_for(db, path)
            chunk = read_chunk(path, Position(cursor.offset, cursor.seal))
            if chunk.started_over:
                cursor.reader_state, cursor.unreadable_lines, cursor.unknown_rows = {}, 0, 0
            reader = RowReader(path.stem, ReaderState(**cursor.reader_state), redact, with_outputs=with_outputs)
            events: list[TranscriptEvent] = []
            for row in chunk.rows:
                try:
                    events += reader.read(row)
                except UnknownRow:
                    cursor.unknown_rows += 1
            cursor.path, cursor.reader_state = file.path, asdict(reader.state)
            cursor.offset, cursor.seal = chunk.position.offset, chunk.position.seal
            cursor.unreadable_lines += chunk.unreadable_lines
            cursor.size, cursor.modified = file.size if chunk.at_end else -1, file.modified
            with self._context.database.write() as db:
                db.add(cursor)
                store_events(db, events, path.stem, file.modified, self._context.now())
                store_outputs(db, events, path.stem, settings)
                store_open_call(db, path.stem, reader.open_call())
            if chunk.at_end:
                self._read_to_end.add(file)
            if events:
                self._context.activity.changed()


def _cursor_for(db: Session, path: Path) -> CursorRow:
    """A transcript keeps its name when the client moves it to another project's folder."""
    namesakes = db.exec(select(CursorRow).where(CursorRow.name == path.stem)).all()
    own = [cursor for cursor in namesakes if cursor.path == str(path)]
    moved = [cursor for cursor in namesakes if not Path(cursor.path).exists()]
    cursor = next(iter(own + moved), CursorRow(path=str(path), name=path.stem))
    # A copy, so that the reader's changes to its state show as changes.
    cursor.reader_state = deepcopy(cursor.reader_state)
    return cursor
