"""Recognises a rule that has moved to another file, so that it stays the same fact.

A fact is known by its words and its heading. With another heading, or in the user's file in place of a project's, it
would otherwise be a new one. Its line may leave the old file before it comes to the new one, or after.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, and_, col, or_, select

from app.services.facts import edits
from app.store import facts, findings
from app.store.tables import EvidenceRow, FactRow, ProjectRow

# How far apart the two halves of a move may be, where the words alone leave a doubt.
PATIENCE = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Moves:
    """The moves that one refresh can see."""

    # Of the facts that there were when it began.
    newest_id: int

    @classmethod
    def from_now(cls, db: Session) -> "Moves":
        return cls(db.exec(select(func.max(FactRow.id))).one() or 0)

    def homeless(self, db: Session, project_id: int | None, now: datetime) -> dict[str, int]:
        """Returns, by their words, the facts that have left their files and may come to one in this project."""
        left = select(EvidenceRow.id).where(EvidenceRow.fact_id == FactRow.id, col(EvidenceRow.removed_from_file))
        from_afar = and_(_across(project_id), col(FactRow.strength_at) > now - PATIENCE, ~_was_said())
        is_own = col(FactRow.project_id) == project_id
        query = select(FactRow.text, FactRow.id).where(
            ~col(FactRow.in_file), ~col(FactRow.org), or_(is_own, from_afar), left.exists()
        )
        return dict(db.exec(query.order_by(is_own, col(FactRow.strength_at))).all())

    def copies(self, db: Session, leaving: Sequence[FactRow], now: datetime) -> dict[int, FactRow]:
        """Returns, for one project's facts that are leaving a file, the new fact that each has become in another."""
        by_text = {fact.text: fact for fact in leaving if not fact.org}
        if not by_text:
            return {}
        project_id = leaving[0].project_id
        query = select(FactRow).where(
            or_(col(FactRow.project_id) == project_id, _across(project_id)),
            col(FactRow.text).in_(by_text),
            col(FactRow.id).not_in([fact.id for fact in leaving]),
            col(FactRow.in_file),
            col(FactRow.learned_at) > now - PATIENCE,
            ~_was_said(),
        )
        pairs = ((by_text[copy.text], copy) for copy in db.exec(query).all())
        return {fact.id: copy for fact, copy in pairs if self._came_after(copy, fact) and _is_untouched(db, copy)}

    def _came_after(self, copy: FactRow, fact: FactRow) -> bool:
        """Says whether a copy was written once the fact was known. Two that were there from the start are two rules."""
        return copy.id > self.newest_id or (copy.id > fact.id and copy.created_at >= fact.learned_at)


def rehouse(db: Session, fact: FactRow, project_id: int | None, heading: str) -> None:
    fact.project_id = project_id
    edits.move_under(db, fact, heading)
    db.flush()


def take_over(db: Session, fact: FactRow, copy: FactRow) -> None:
    """Puts a fact in the place of its copy, which goes."""
    for evidence in facts.evidence_rows(db, copy.id):
        evidence.fact_id = fact.id
    db.flush()
    db.delete(copy)
    db.flush()
    rehouse(db, fact, copy.project_id, copy.heading)


def _across(project_id: int | None) -> ColumnElement[bool]:
    """Matches the user's facts, seen from a project, and those of the projects that are read, seen from the user's."""
    owner = col(FactRow.project_id)
    return owner.is_(None) if project_id else owner.in_(select(ProjectRow.id).where(ProjectRow.capture))


def _was_said() -> ColumnElement[bool]:
    return select(EvidenceRow.id).where(EvidenceRow.fact_id == FactRow.id, col(EvidenceRow.path).is_(None)).exists()


def _is_untouched(db: Session, fact: FactRow) -> bool:
    is_decided = any(finding.resolution for finding in findings.involving(db, fact.id))
    return not (is_decided or fact.pinned or fact.rated or fact.reviewed_at or fact.org or fact.external_id)
