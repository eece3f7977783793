"""What is never stored: whatever is said during a pause or in an excluded project, and what was forgotten."""

from datetime import datetime
from typing import Any

from sqlmodel import Session, col, or_, select

from app.agents.reader import Reader, ReaderState
from app.domain.turns import MemoryWrite, Title, ToolOutput, TranscriptEvent, Turn
from app.services.base.pause import pauses
from app.services.projects.projects import lies_within, project_for
from app.store import forgotten
from app.store.forgotten import Kind
from app.store.tables import ForgottenRow, ProjectRow


class OffTheRecord:
    def __init__(self, db: Session, now: datetime) -> None:
        self._db = db
        self._now = now
        self._pauses = pauses(db)
        ever_excluded = or_(~col(ProjectRow.capture), col(ProjectRow.gaps) != [])
        self._excluded = db.exec(select(ProjectRow).where(ever_excluded)).all()
        self._has_forgotten = db.exec(select(ForgottenRow.mark).limit(1)).first() is not None
        self._is_forgotten = forgotten.checker(db)
        self._around: dict[str, list[ProjectRow]] = {}

    def leave_out(self, reader: Reader[Any], grew_at: datetime) -> list[TranscriptEvent]:
        """The events that may be stored. What the reader keeps for later rows is held to the same rule."""
        state, kept = reader.state, []
        if not (self._pauses or self._excluded or self._has_forgotten or state.withheld):
            return reader.events
        if self._is_forgotten(Kind.SESSION, reader.session_id):
            state.forget_words()
            return []
        ends_hidden, met_forgotten = self._hides(state.folder, grew_at), False
        for event in reader.events:
            if self._was_forgotten(event, state):
                met_forgotten = state.withheld = True
            elif isinstance(event, Turn | ToolOutput) and self._hides(event.folder, event.at):
                state.withheld = True
            # These have no time of their own, and a title may sum up anything that went before it.
            elif not (isinstance(event, Title | MemoryWrite) and (state.withheld or ends_hidden)):
                kept.append(event)
        if ends_hidden or met_forgotten:
            state.forget_words()
        for call_id, call in list(state.open_calls.items()):
            if self._hides(state.folder, datetime.fromisoformat(call["at"])):
                del state.open_calls[call_id]
        return kept

    def _hides(self, folder: str, at: datetime) -> bool:
        return any(start <= at <= (end or at) for start, end in self._pauses) or any(
            not project.capture or _in_gap(project, at.timestamp()) for project in self._excluded_around(folder)
        )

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

    def _excluded_around(self, folder: str) -> list[ProjectRow]:
        if folder and self._excluded and folder not in self._around:
            own = project_for(self._db, folder, self._now)
            self._around[folder] = [one for one in self._excluded if one is own or lies_within(own, one)]
        return self._around.get(folder, [])


def _in_gap(project: ProjectRow, at: float) -> bool:
    return any((start or 0) <= at <= (end or at) for start, end in project.gaps)
