"""Deletes the conversations that are older than the person wants kept. Facts stay, with their quotes."""

from datetime import timedelta

from sqlalchemy import delete
from sqlmodel import col, select

from app.services.base.context import Context
from app.services.record.index import RecordIndex
from app.store import record, search
from app.store.tables import SessionRow, TurnRow


def delete_expired(context: Context, index: RecordIndex) -> None:
    if not (days := context.settings.current().record.keep_days):
        return
    # By whole days, so that the indexes are rebuilt once a day at most.
    cutoff = (context.now() - timedelta(days)).replace(hour=0, minute=0, second=0, microsecond=0)
    expired = select(SessionRow.id).where(SessionRow.last_turn_at < cutoff)
    with context.database.read() as db:
        if db.exec(expired.limit(1)).first() is None:
            return
    with index.discarded(), context.database.write() as db:
        db.exec(delete(TurnRow).where(col(TurnRow.session_id).in_(expired)))
        db.exec(delete(SessionRow).where(col(SessionRow.id).in_(expired)))
        record.drop_deleted_words(db)
        search.drop_deleted_words(db)
    context.database.erase_deleted_text()
