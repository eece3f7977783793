"""Shows what a session was given, and what was learned from it."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import convert
from sqlmodel import Session, col, select

from app.services.base.context import Context
from app.services.facts.fact_list import FactView, view_facts
from app.services.projects.sessions import whole_id
from app.services.recall.recall import RecalledView
from app.store import facts, injections
from app.store.tables import EvidenceRow, InjectionRow, SessionRow


@dataclass(frozen=True, slots=True)
class InjectionView:
    at: datetime
    event: str
    prompt: str
    # Exactly as the model got it.
    text: str
    tokens: int
    facts: list[RecalledView]


@dataclass(frozen=True, slots=True)
class SessionDiff:
    session_id: str | None
    tokens: int
    injected: list[InjectionView]
    learned: list[FactView]
    # Known before, and said again here.
    reinforced: list[FactView]


class SessionDiffs:
    """Gathers a session's injections and the facts that quote it."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def of(self, project_id: int | None, session_id: str | None = None) -> SessionDiff:
        """Returns what a session was given and taught. Without an id, it takes the one that was last active."""
        with self._context.database.read() as db:
            session_id = (whole_id(db, session_id) or session_id) if session_id else _latest(db, project_id)
            if session_id is None:
                return SessionDiff(None, 0, [], [], [])
            given = [row for row in injections.of_session(db, session_id) if row.text]
            cited = db.exec(select(EvidenceRow.fact_id).where(EvidenceRow.session_id == session_id))
            said = view_facts(db, facts.by_id(db, set(cited)), self._context.now())
        return SessionDiff(
            session_id,
            sum(row.tokens for row in given),
            [
                InjectionView(
                    row.at, row.event, row.prompt, row.text, row.tokens, convert(row.facts, list[RecalledView])
                )
                for row in given
            ],
            [fact for fact in said if fact.evidence[0].session_id == session_id],
            [fact for fact in said if fact.evidence[0].session_id != session_id],
        )


def _latest(db: Session, project_id: int | None) -> str | None:
    """Returns the session that last had a turn or an injection. A headless run is given facts, but is not captured."""
    talked = select(SessionRow.last_turn_at, SessionRow.id).order_by(col(SessionRow.last_turn_at).desc())
    given = (
        select(InjectionRow.at, InjectionRow.session_id)
        .where(InjectionRow.text != "")
        .order_by(col(InjectionRow.id).desc())
    )
    if project_id is not None:
        talked, given = (
            talked.where(SessionRow.project_id == project_id),
            given.where(InjectionRow.project_id == project_id),
        )
    latest = [(at, session_id) for query in (talked, given) for at, session_id in db.exec(query.limit(1))]
    return max(latest)[1] if latest else None
