"""Shows facts to people, with their evidence and history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case
from sqlmodel import Session, col, select

from app.domain.facts import Category, Change, Evidence, Scope, Status
from app.engines.recall.standing import has_faded
from app.services.base.context import Context
from app.services.facts.fact_query import CANDIDATE_RANK, Filter, conditions
from app.services.facts.ledger import as_fact
from app.store import facts, projects
from app.store.tables import FactRow


@dataclass(frozen=True, slots=True)
class FactView:
    id: int
    external_id: str | None
    project: str | None
    scope: Scope
    text: str
    heading: str
    category: Category
    status: Status
    strength: float
    significance: float
    confidence: float
    votes: int
    rated: bool
    # In how many sessions it was said.
    sessions: int
    in_file: bool
    pinned: bool
    created_at: datetime
    stated_at: datetime
    reviewed_at: datetime | None
    superseded_by: int | None
    evidence: list[Evidence]
    history: list[Change]
    # False while it is only Dormouse's reading of what the person said.
    confirmed: bool
    # It is a rule, and too weak to be given when a session starts until it is confirmed again.
    faded: bool


def view_facts(db: Session, rows: Sequence[FactRow], now: datetime) -> list[FactView]:
    ids = [row.id for row in rows]
    evidence, history = facts.evidence_of(db, ids), facts.history_of(db, ids)
    sessions = {key: len({entry.session_id for entry in evidence[key] if entry.session_id}) for key in ids}
    roots = {project.id: project.root for project in projects.list_all(db)}
    return [
        FactView(
            row.id,
            row.external_id,
            None if row.project_id is None else roots[row.project_id],
            fact.scope,
            row.text,
            row.heading,
            row.category,
            row.status,
            fact.strength,
            round(row.significance, 3),
            round(row.confidence, 3),
            row.votes,
            row.rated,
            sessions[row.id],
            row.in_file,
            row.pinned,
            row.created_at,
            row.stated_at,
            row.reviewed_at,
            row.superseded_by,
            evidence[row.id],
            history[row.id],
            fact.confirmed,
            has_faded(fact, sessions[row.id]),
        )
        for row, fact in ((row, as_fact(row, now)) for row in rows)
    ]


class FactList:
    """Lists facts, or reads one."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def matching(
        self, project_id: int | None, statuses: Iterable[Status], search: str = "", limit: int | None = None
    ) -> list[FactView]:
        """Returns the facts that match: active ones newest first, then candidates best first, then the rest."""
        status = col(FactRow.status)
        order = (
            case({Status.ACTIVE: 0, Status.CANDIDATE: 1}, value=status, else_=2),
            case((status == Status.CANDIDATE, CANDIDATE_RANK), else_=0).desc(),
            col(FactRow.stated_at).desc(),
            col(FactRow.id),
        )
        with self._context.database.read() as db:
            passing = select(FactRow).where(status.in_(list(statuses)), *conditions(db, Filter(project_id, search)))
            return view_facts(db, db.exec(passing.order_by(*order).limit(limit)).all(), self._context.now())

    def one(self, fact_id: int) -> FactView:
        with self._context.database.read() as db:
            return view_facts(db, [facts.get(db, fact_id)], self._context.now())[0]
