"""Keeps the assistant's stated plans while they are recent."""

from datetime import datetime

from sqlalchemy import delete
from sqlmodel import Session, col, or_, select

from app.store.batches import in_batches
from app.store.tables import PassageRow, PlanRow, ProjectRow, SearchedRow, TurnRow, VerdictRow


def since(db: Session, project_id: int, start: datetime) -> list[tuple[PlanRow, TurnRow]]:
    return list(
        db.exec(select(PlanRow, TurnRow).join(TurnRow).where(TurnRow.project_id == project_id, TurnRow.at > start))
    )


def projects(db: Session) -> list[int]:
    """Returns the ids of the projects that have any plans and are not excluded."""
    return list(db.exec(select(TurnRow.project_id).join(PlanRow).join(ProjectRow).where(ProjectRow.capture).distinct()))


def forget_before(db: Session, start: datetime) -> None:
    """Deletes old plans with their vectors and verdicts, as there are hundreds a day. A finding keeps its own quote."""
    stated = select(PlanRow.text_hash).join(TurnRow)
    if not (old := set(db.exec(stated.where(TurnRow.at <= start)))):
        return
    db.exec(delete(PlanRow).where(select(TurnRow).where(TurnRow.id == PlanRow.turn_id, TurnRow.at <= start).exists()))
    for batch in in_batches(old.difference(db.exec(stated))):
        db.exec(delete(PassageRow).where(col(PassageRow.text_hash).in_(batch)))
        db.exec(delete(SearchedRow).where(col(SearchedRow.text_hash).in_(batch)))
        db.exec(delete(VerdictRow).where(or_(col(VerdictRow.first).in_(batch), col(VerdictRow.second).in_(batch))))
