"""Finds the turns that a language model has yet to read, and may."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from app.store.tables import ProjectRow, SessionRow, TurnRow

_INCLUDED = select(ProjectRow.id).where(ProjectRow.capture)
# Neither the turn's own project nor the one where its session began is excluded.
_IN_SCOPE = ~col(TurnRow.rewound) & col(TurnRow.project_id).in_(_INCLUDED) & col(SessionRow.project_id).in_(_INCLUDED)


def sessions(db: Session, agents_off: Collection[str]) -> list[str]:
    """Returns the ids of the ended sessions that have such turns, newest first."""
    new = select(TurnRow.id).where(TurnRow.session_id == SessionRow.id, TurnRow.id > SessionRow.distilled_through)
    query = select(SessionRow.id).where(col(SessionRow.ended_at).is_not(None), new.where(_IN_SCOPE).exists())
    return list(
        db.exec(query.where(col(SessionRow.agent).not_in(agents_off)).order_by(col(SessionRow.last_turn_at).desc()))
    )


def turns(db: Session, session: SessionRow, limit: int) -> list[TurnRow]:
    query = (
        select(TurnRow)
        .join(SessionRow)
        .where(TurnRow.session_id == session.id, TurnRow.id > session.distilled_through, _IN_SCOPE)
    )
    return list(db.exec(query.order_by(col(TurnRow.id)).limit(limit)))
