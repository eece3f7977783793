"""Pauses and resumes capture. What is said during a pause is never stored, not even by a later scan."""

import time
from datetime import timedelta

from sqlmodel import Session, col, select

from app.services.base.context import Context
from app.services.privacy import held_notes
from app.store.tables import PauseRow

CLOCK_SLACK = timedelta(seconds=2)


class Pause:
    """The pause switch, which records when each pause began and ended."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._since = time.monotonic()
        with context.database.read() as db:
            self.is_on = self._current(db) is not None

    def set(self, paused: bool) -> None:
        with self._context.database.write() as db:
            current = self._current(db)
            if paused and current is None:
                self._since = time.monotonic()
                db.merge(PauseRow(started_at=self._context.now()))
            elif current is not None and not paused:
                self._end(db, current)
                held_notes.hold_changed(self._context, db)
        self.is_on = paused
        self._context.activity.announce()

    def _end(self, db: Session, pause: PauseRow) -> None:
        now, lasted = self._context.now(), timedelta(seconds=time.monotonic() - self._since)
        pause.ended_at = now
        # If the clock was set back meanwhile, what was said bears times from both sides of the jump.
        if now + CLOCK_SLACK < pause.started_at + lasted:
            pause.ended_at = pause.started_at + lasted
            db.merge(PauseRow(started_at=now - lasted, ended_at=now))

    def _current(self, db: Session) -> PauseRow | None:
        return db.exec(select(PauseRow).where(col(PauseRow.ended_at).is_(None))).first()
