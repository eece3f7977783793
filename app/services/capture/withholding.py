"""Takes out of a transcript's events those that are never stored: what is off the record, too old or forgotten."""

from datetime import datetime
from typing import Any

from sqlmodel import Session, select

from app.agents.reader import NO_FOLDER, Reader, ReaderState
from app.domain.turns import MemoryWrite, Title, ToolOutput, TranscriptEvent, Turn
from app.services.privacy import exclusion
from app.services.privacy.off_the_record import OffTheRecord
from app.services.projects.folders import project_for
from app.store import forgotten, projects
from app.store.forgotten import Kind
from app.store.tables import ForgottenRow, ProjectRow


class Withholding:
    """Filters a reader's events by the pauses, exclusions and forgotten marks that one transaction sees."""

    def __init__(self, db: Session, now: datetime, kept_from: datetime | None) -> None:
        self._db = db
        self._now = now
        self._kept_from = kept_from
        self._rules = OffTheRecord(db)
        self._has_excluded = exclusion.any_ever(db)
        self._has_forgotten = db.exec(select(ForgottenRow.mark).limit(1)).first() is not None
        self._is_forgotten = forgotten.checker(db)
        self._projects: dict[tuple[str, int | None], ProjectRow] = {}

    def leave_out(self, reader: Reader[Any], grew_at: datetime) -> list[TranscriptEvent]:
        """Returns the events that may be stored. What the reader keeps for later rows is held to the same rule."""
        state, kept = reader.state, []
        has_rules = self._rules.was_ever_paused or self._has_excluded or self._has_forgotten or self._kept_from
        if not (has_rules or state.withheld):
            return reader.events
        if self._is_forgotten(Kind.SESSION, reader.session_id):
            state.forget_words()
            return []
        ends_hidden, met_forgotten = self._hides(state, state.folder, grew_at), False
        for event in reader.events:
            if self._was_forgotten(event, state):
                met_forgotten = state.withheld = True
            elif isinstance(event, Turn | ToolOutput) and self._hides(state, event.folder, event.at):
                state.withheld = True
            # These have no time of their own, and a title may sum up anything that went before it.
            elif not (isinstance(event, Title | MemoryWrite) and (state.withheld or ends_hidden)):
                kept.append(event)
        if ends_hidden or met_forgotten:
            state.forget_words()
        for call_id, call in list(state.open_calls.items()):
            if self._hides(state, state.folder, datetime.fromisoformat(call["at"])):
                del state.open_calls[call_id]
        return kept

    def _hides(self, state: ReaderState, folder: str, at: datetime) -> bool:
        """Says whether what a session says in this folder, at this time, is off the record."""
        if self._kept_from and at < self._kept_from:
            return True
        if not (folder and self._has_excluded):
            return self._rules.hides(None, at)
        if NO_FOLDER in (folder, state.first_folder):
            # It may have been in any of them.
            return any(self._rules.hides(project, at) for project in projects.list_all(self._db))
        # A session goes on talking about the project where it began, wherever it moves.
        began_in = self._project(state.first_folder or folder)
        return self._rules.hides(began_in, at) or self._rules.hides(self._project(folder, began_in), at)

    def _was_forgotten(self, event: TranscriptEvent, state: ReaderState) -> bool:
        match event:
            case Turn():
                state.after_forgotten = self._is_forgotten(Kind.MESSAGE, event.message_id)
                return state.after_forgotten
            case Title():
                return self._is_forgotten(Kind.TITLE, event.text)
            case ToolOutput():
                # Only output that was stored has a mark.
                key = forgotten.output_key(event.subject, event.at)
                return state.after_forgotten or self._is_forgotten(Kind.OUTPUT, key)
        return False

    def _project(self, folder: str, began_in: ProjectRow | None = None) -> ProjectRow:
        if (key := (folder, began_in.id if began_in else None)) not in self._projects:
            self._projects[key] = project_for(self._db, folder, self._now, began_in)
        return self._projects[key]
