"""Pausing. What is said during a pause is never stored, not even by a later scan."""

from collections.abc import Callable
from datetime import datetime

from sqlmodel import Session, col, select

from app.services.context import Context
from app.store.tables import PauseRow


def said_while_paused(db: Session) -> Callable[[datetime], bool]:
    pauses = db.exec(select(PauseRow)).all()
    return lambda at: any(pause.started_at <= at <= (pause.ended_at or at) for pause in pauses)


class Pause:
    def __init__(self, context: Context) -> None:
        self._context = context
        with context.database.read() as db:
            self.is_on = self._current(db) is not None

    def set(self, paused: bool) -> None:
        with self._context.database.write() as db:
            current = self._current(db)
            if paused and current is None:
                db.add(PauseRow(started_at=self._context.now()))
            elif current is not None and not paused:
                current.ended_at = self._context.now()
        self.is_on = paused
        self._context.activity.changed()

    def _current(self, db: Session) -> PauseRow | None:
        return db.exec(select(PauseRow).where(col(PauseRow.ended_at).is_(None))).first()
