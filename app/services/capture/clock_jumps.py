"""Corrects our own records when the clock is set back.

They would lie in the future, and all that waits on them would wait too long.
"""

from datetime import datetime, timedelta

from sqlalchemy import update
from sqlmodel import col

from app.services.base.context import Context
from app.store.tables import DreamRow, FactRow, MilestoneRow, ProjectRow, SessionRow

SLACK = timedelta(seconds=2)
# When a thing was said stays as its transcript has it.
_OUR_TIMES = (
    (SessionRow, "active_at"),
    (ProjectRow, "first_seen_at"),
    (ProjectRow, "session_ended_at"),
    (DreamRow, "started_at"),
    (DreamRow, "finished_at"),
    (FactRow, "learned_at"),
    (MilestoneRow, "at"),
)


class ClockJumps:
    """Notices when the clock has been set back."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._last_seen: datetime | None = None
        # Goes up each time, so that timers can be set again.
        self.count = 0

    def follow(self) -> None:
        """Moves our times that lie in the future back to now, if the clock may have been set back."""
        before, now = self._last_seen, self._context.now()
        # At the first look, the jump may have come while the app was not running.
        if before is None or now + SLACK < before:
            with self._context.database.write() as db:
                now = self._context.now()
                for table, name in _OUR_TIMES:
                    db.exec(update(table).where(col(getattr(table, name)) > now).values({name: now}))
            self.count += before is not None
        self._last_seen = now
