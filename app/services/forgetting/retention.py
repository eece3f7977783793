"""Deletes the turns that are older than the person wants kept, from the store and its backups. Facts stay."""

from datetime import datetime

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.services.base.context import Context
from app.services.capture.capture import Capture
from app.services.forgetting.forget import in_each_backup
from app.services.projects.sessions import summary_of
from app.services.record.index import RecordIndex
from app.store import record, search
from app.store.database import Database
from app.store.tables import CursorRow, InjectionRow, OutputRow, SessionRow, TurnRow


class Retention:
    """Applies `record.keep_days`. Capture refuses such turns, so those that are deleted are not read again."""

    def __init__(self, context: Context, capture: Capture, index: RecordIndex) -> None:
        self._context = context
        self._capture = capture
        self._index = index

    def apply(self) -> None:
        context = self._context
        cutoff = context.settings.current().record.kept_from(context.now())
        if cutoff is None or not _has_expired(context.database, cutoff):
            return
        # The store goes last, so that after a crash it is all done again.
        with self._capture.held():
            in_each_backup(context.paths.backups, lambda backup: _expire(backup, cutoff))
            with self._index.discarded():
                _expire(context.database, cutoff)


def _has_expired(database: Database, cutoff: datetime) -> bool:
    with database.read() as db:
        return db.exec(select(TurnRow.id).where(TurnRow.at < cutoff).limit(1)).first() is not None


def _expire(database: Database, cutoff: datetime) -> None:
    if _has_expired(database, cutoff):
        with database.write() as db:
            _delete_before(db, cutoff)
        database.erase_deleted_text()


def _delete_before(db: Session, cutoff: datetime) -> None:
    touched = select(TurnRow.session_id).where(TurnRow.at < cutoff)
    sessions = db.exec(select(SessionRow).where(col(SessionRow.id).in_(touched))).all()
    for table in (TurnRow, InjectionRow, OutputRow):
        db.exec(delete(table).where(col(table.at) < cutoff))
    for session in sessions:
        if db.exec(select(TurnRow.id).where(TurnRow.session_id == session.id).limit(1)).first():
            session.summary, session.distilled_summary = summary_of(db, session), ""
        else:
            db.delete(session)
            # It may hold a command that never ended.
            db.exec(delete(CursorRow).where(col(CursorRow.name) == session.id))
    db.flush()
    record.drop_deleted_words(db)
    search.drop_deleted_words(db)
