"""Reads what is new in the transcripts. An offset commits together with what was read up to it."""

import logging
import os
import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from app.agents.reader import Reader
from app.agents.registry import TranscriptFile
from app.agents.tail import CHUNK_BYTES, Position, Tail, opened
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.capture import agents, driven
from app.services.capture.journal import Journal, ProjectIds
from app.services.capture.transcripts import Transcripts
from app.store import cursors
from app.store.batches import in_batches
from app.store.cursors import Cursor

log = logging.getLogger(__name__)

TASK = "ingest"
# Following a live session is not worth a progress bar.
SHOW_PROGRESS_FROM_FILES = 3
FILES_PER_COMMIT = 200


@dataclass(frozen=True, slots=True)
class _Chunk:
    file: TranscriptFile
    reader: Reader[Any]
    cursor: Cursor
    moved_from: str
    size: int
    at_end: bool


class Ingest:
    """Reads changed transcripts in chunks, and stores them many to a transaction."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._reading = threading.Lock()
        self._transcripts = Transcripts(context)
        self._project_ids: ProjectIds = {}
        self._all_understood = False
        self._sdk_sessions = ""

    def read_new(self, touched: Collection[str] | None = None) -> bool:
        """Reads and stores what is new, and returns whether any file had changed."""
        activity, fault, done = self._context.activity, "", 0
        with self._reading, activity.task(TASK) as report:
            self._follow_sdk_setting()
            files = self._transcripts.changed(touched)
            self._project_ids.clear()
            for group in in_batches(files, FILES_PER_COMMIT):
                with self._context.database.read() as db:
                    known = cursors.of_sessions(db, {file.session for file in group})
                held: list[_Chunk] = []
                for file in group:
                    if len(files) >= SHOW_PROGRESS_FROM_FILES:
                        report("Reading transcripts", done, len(files))
                    done += 1
                    fault = self._read_file(file, known[file.session], held) or fault
                self._store(held)
                if activity.stopping.is_set():
                    break
            activity.set_fault(TASK, fault)
        self._report_misreading(anything_new=bool(files))
        return bool(files)

    def _follow_sdk_setting(self) -> None:
        """Has the transcripts that were left out looked at again, if the setting now lets them in."""
        settings = self._context.settings.current()
        if settings.capture.sdk_sessions != self._sdk_sessions:
            with self._context.database.write() as db:
                if wanted := [path for path, state in cursors.left_out(db) if driven.reason_to_admit(settings, state)]:
                    cursors.mark_unread(db, wanted)
                    self._transcripts = Transcripts(self._context)
            self._sdk_sessions = settings.capture.sdk_sessions

    def _read_file(self, file: TranscriptFile, session_cursors: list[Cursor], held: list[_Chunk]) -> str:
        """Reads one file into `held`, and returns a fault, if any.

        Small files are held until there are enough to be worth a transaction.
        """
        if self._context.is_excluded(file.session):
            self._transcripts.mark_read(file)
            return ""
        try:
            for chunk in self._chunks(file, _cursor_for(file, session_cursors)):
                held.append(chunk)
                if sum(one.size for one in held) >= CHUNK_BYTES:
                    self._store(held)
        except FileNotFoundError:
            log.info("%s moved or went while it was being read", file.path)
        except OSError as error:
            return f"Cannot read {file.path}: {error.strerror}."
        return ""

    def _chunks(self, file: TranscriptFile, cursor: Cursor) -> Iterator[_Chunk]:
        """Yields what is new in a file, in chunks.

        Each but the last is large enough to be stored before the next is read.
        """
        settings, at_end = self._context.settings.current(), False
        with_outputs = settings.tool_capture.enabled or settings.tool_guard.enabled
        moved_from, cursor.path = "" if cursor.path == file.path else cursor.path, file.path
        with opened(file.path) as content:
            tail = Tail(content, Position(cursor.offset, cursor.checksum))
            if tail.started_over or not cursor.offset:
                cursor = _at_start(file, admitted="")
            while not at_end and not self._context.activity.stopping.is_set():
                reader = file.reader(file.session, cursor.reader_state, redact, with_outputs)
                # The setting may have changed since.
                reader.state.admitted = reader.state.admitted and driven.reason_to_admit(settings, vars(reader.state))
                for row in tail.rows():
                    reader.read(row)
                admits = driven.reason_to_admit(settings, vars(reader.state))
                if admits and not reader.state.admitted:
                    # What was left out of it so far is wanted after all.
                    tail.start_over()
                    cursor = _at_start(file, admitted=admits)
                    continue
                position, at_end = tail.position(), tail.at_end
                cursor.offset, cursor.checksum = position.offset, position.checksum
                cursor.size, cursor.modified = file.size if at_end and not tail.fault else -1, file.modified
                cursor.reader_state = vars(reader.state)
                cursor.unreadable_lines += reader.unreadable_lines
                cursor.unknown_rows += reader.unknown_rows
                yield _Chunk(file, reader, cursor, moved_from, tail.bytes_read, cursor.size >= 0)
            if tail.fault:
                raise tail.fault

    def _store(self, held: list[_Chunk]) -> None:
        if not held:
            return
        with self._context.database.write() as db:
            journal = Journal(db, self._context.settings.current(), self._context.now(), self._project_ids)
            journal.load_sessions({chunk.file.session for chunk in held})
            for chunk in held:
                journal.store_events(chunk.reader, chunk.file.modified)
                cursors.save(db, chunk.cursor, moved_from=chunk.moved_from)
        for chunk in held:
            if chunk.at_end:
                self._transcripts.mark_read(chunk.file)
        held.clear()

    def _report_misreading(self, *, anything_new: bool) -> None:
        self._context.activity.set_fault("agents", agents.setting_fault(self._context))
        if anything_new or not self._all_understood:
            faults = {agent.reader.name: agents.format_fault(self._context, agent) for agent in self._context.agents}
            for name, fault in faults.items():
                self._context.activity.set_fault(name, fault)
            self._all_understood = not any(faults.values())


def _at_start(file: TranscriptFile, *, admitted: str) -> Cursor:
    state = {"driven": bool(admitted), "admitted": admitted}
    return Cursor(file.path, file.session, reader_state=file.reader.first_state(file.path) | state)


def _cursor_for(file: TranscriptFile, session_cursors: list[Cursor]) -> Cursor:
    """Takes a file's cursor from among its session's, or makes a new one.

    A transcript keeps its name when the client moves it to another project's folder, or archives it.
    """
    own = [cursor for cursor in session_cursors if cursor.path == file.path]
    moved = [cursor for cursor in session_cursors if not os.path.exists(cursor.path)]  # noqa: PTH110
    cursor = next(iter(own + moved), None) or Cursor(file.path, file.session)
    if cursor in session_cursors:
        session_cursors.remove(cursor)
    return cursor
