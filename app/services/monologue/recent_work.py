"""Gathers what a project's recent sessions leave behind: its working memory, and the seeds for its next dream."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.domain.dreams import Depth, RunState
from app.domain.monologue import PRIORITY, URGENT, Seed
from app.engines.monologue.brief import REMEMBERED_FOR, SessionMemory, brief, still_current
from app.engines.monologue.seeds import seeds_in
from app.services.base.context import Context
from app.services.monologue.replay import Replay
from app.store import suggestions
from app.store.tables import DreamRow, SessionRow, TurnRow

SESSIONS_LOOKED_AT = 8


@dataclass(frozen=True, slots=True)
class SessionMemoryView:
    session_id: str
    branch: str
    last_turn_at: datetime
    ended: bool
    goals: list[str]
    open_questions: list[str]
    entities: list[str]


@dataclass(frozen=True, slots=True)
class WorkingMemoryView:
    goals: list[str]
    open_questions: list[str]
    entities: list[str]
    brief: str
    # The same, session by session.
    sessions: list[SessionMemoryView]


class RecentWork:
    """Combines the working memory of a project's latest sessions."""

    def __init__(self, context: Context, replay: Replay) -> None:
        self._context = context
        self._replay = replay

    def working_memory(self, project_id: int) -> WorkingMemoryView:
        with self._context.database.read() as db:
            sessions = [self._session_memory(db, session) for session in self._recent(db, project_id)]
        current = still_current(sessions)
        views = [
            SessionMemoryView(t.session_id, t.branch, t.last_turn_at, t.ended, t.goals, t.open_questions, _entities(t))
            for t in current
        ]
        return WorkingMemoryView(
            list(dict.fromkeys(goal for view in views for goal in view.goals)),
            list(dict.fromkeys(question for view in views for question in view.open_questions)),
            list(dict.fromkeys(name for session in sessions[:1] + current for name in _entities(session))),
            brief(current),
            views,
        )

    def seeds(self, db: Session, project_id: int) -> list[Seed]:
        """Collects the seeds of the sessions that have gone on since the last micro dream, the latest first."""
        micro = select(func.max(DreamRow.started_at)).where(
            DreamRow.depth == Depth.MICRO, DreamRow.state == RunState.DONE
        )
        seeds: list[Seed] = []
        since = db.exec(micro.where(DreamRow.project_id == project_id)).one()
        for session in self._recent(db, project_id):
            if since is None or (session.considered_at and session.considered_at > since):
                seeds += seeds_in(self._replay.memory(db, session), session.id)
                logged = db.exec(suggestions.with_turns().where(TurnRow.session_id == session.id))
                seeds += [Seed(row.rule, row.quote, session.id) for row, _ in logged if PRIORITY[row.rule] < URGENT]
        return seeds

    def _recent(self, db: Session, project_id: int) -> list[SessionRow]:
        query = select(SessionRow).where(SessionRow.last_turn_at > self._context.now() - REMEMBERED_FOR)
        own = query.where(SessionRow.project_id == project_id).order_by(col(SessionRow.last_turn_at).desc())
        return list(db.exec(own.limit(SESSIONS_LOOKED_AT)))

    def _session_memory(self, db: Session, row: SessionRow) -> SessionMemory:
        ended = row.ended_at is not None
        return SessionMemory(row.id, row.branch, row.started_at, row.last_turn_at, ended, self._replay.memory(db, row))


def _entities(session: SessionMemory) -> list[str]:
    return list(reversed(session.memory.entities))
