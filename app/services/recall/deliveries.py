"""Records what each session was given, without making a hook wait for the store."""

import threading
from dataclasses import dataclass

from sqlmodel import Session

from app.engines.traces import GONE
from app.services.base.context import Context
from app.store import facts, forgotten, injections, marks
from app.store.database import FOR_EVER, Busy
from app.store.injections import Given
from app.store.tables import InjectionRow
from app.system.threads import in_background

PATIENCE_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Delivery:
    row: InjectionRow
    # Of the marks, from before its text was chosen. If that has moved, some of the text may have been forgotten.
    marks_version: int


class Deliveries:
    """Writes each injection down at once or, while another writer is at work, keeps it until that is done."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._unwritten: list[Delivery] = []
        self._writing = threading.Lock()

    def given(self, session_id: str) -> Given:
        # Before the store is read, so that one that is written just now is in either or both.
        unwritten = [one.row for one in list(self._unwritten) if one.row.session_id == session_id]
        with self._context.database.read() as db:
            return injections.given(session_id, [*injections.of_session(db, session_id), *unwritten])

    def add(self, delivery: Delivery) -> None:
        self._unwritten.append(delivery)
        if not self._write(PATIENCE_SECONDS):
            in_background(lambda: self._write(FOR_EVER))

    def _write(self, patience: float) -> bool:
        if not self._writing.acquire(timeout=patience):
            return False
        batch = list(self._unwritten)
        try:
            with self._context.database.write(patience) as db:
                db.add_all([_without_forgotten(db, one) for one in batch])
        except Busy:
            batch = []
            return False
        finally:
            del self._unwritten[: len(batch)]
            self._writing.release()
        return True


def _without_forgotten(db: Session, delivery: Delivery) -> InjectionRow:
    row = InjectionRow(**delivery.row.model_dump())
    # A session that was forgotten may still be running.
    if forgotten.checker(db)(forgotten.Kind.SESSION, row.session_id):
        row.prompt = ""
    if marks.version(db) != delivery.marks_version:
        left = {fact.id for fact in facts.by_id(db, [fact["id"] for fact in row.facts])}
        row.text, row.prompt, row.facts = row.text and GONE, "", [fact for fact in row.facts if fact["id"] in left]
    return row
