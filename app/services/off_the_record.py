"""What is never stored: whatever is said during a pause, or in a project while it is excluded."""

from datetime import datetime
from typing import Any

from sqlmodel import Session, col, or_, select

from app.agents.reader import Reader
from app.domain.turns import MemoryWrite, Title, ToolOutput, TranscriptEvent, Turn
from app.services.pause import pauses
from app.services.projects import lies_within, project_for
from app.store.tables import ProjectRow


class OffTheRecord:
    def __init__(self, db: Session, now: datetime) -> None:
        self._db = db
        self._now = now
        self._pauses = pauses(db)
        ever_excluded = or_(~col(ProjectRow.capture), col(ProjectRow.gaps) != [])
        self._excluded = db.exec(select(ProjectRow).where(ever_excluded)).all()
        self._around: dict[str, list[ProjectRow]] = {}

    def leave_out(self, reader: Reader[Any], grew_at: datetime) -> list[TranscriptEvent]:
        """The events that may be stored. What the reader keeps for later rows is held to the same rule."""
        state, kept = reader.state, []
        if not (self._pauses or self._excluded or state.withheld):
            return reader.events
        ends_hidden = self.hides(state.folder, grew_at)
        for event in reader.events:
            if isinstance(event, Turn | ToolOutput) and self.hides(event.folder, event.at):
                state.withheld = True
            # These have no time of their own, and a title may sum up anything that went before it.
            elif not (isinstance(event, Title | MemoryWrite) and (state.withheld or ends_hidden)):
                kept.append(event)
        if ends_hidden:
            state.forget_words()
        for call_id, call in list(state.open_calls.items()):
            if self.hides(state.folder, datetime.fromisoformat(call["at"])):
                del state.open_calls[call_id]
        return kept

    def hides(self, folder: str, at: datetime) -> bool:
        return any(start <= at <= (end or at) for start, end in self._pauses) or any(
            not project.capture or _in_gap(project, at.timestamp()) for project in self._excluded_around(folder)
        )

    def _excluded_around(self, folder: str) -> list[ProjectRow]:
        if folder and self._excluded and folder not in self._around:
            own = project_for(self._db, folder, self._now)
            self._around[folder] = [one for one in self._excluded if one is own or lies_within(own, one)]
        return self._around.get(folder, [])


def _in_gap(project: ProjectRow, at: float) -> bool:
    return any((start or 0) <= at <= (end or at) for start, end in project.gaps)
