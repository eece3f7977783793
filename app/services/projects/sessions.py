"""Decides when sessions end, and lists them."""

import sys
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from app.agents.claude.live import BUSY, DEAD, live_sessions
from app.engines.summary import summarise
from app.services.base.context import Context
from app.store import projects, turns
from app.store.tables import ProjectRow, SessionRow, TurnRow

SHORTEST_ID = 8
IDS_NAMED = 4

# Built once, and narrow, since it is asked every few seconds.
_MAY_HAVE_ENDED = select(SessionRow).where(
    col(SessionRow.ended_at).is_(None),
    or_(
        col(SessionRow.client_seen),
        col(SessionRow.active_at) <= bindparam("quiet_since"),
        col(SessionRow.id).in_(bindparam("with_client", expanding=True)),
    ),
)


@dataclass(frozen=True, slots=True)
class SessionView:
    id: str
    project: str
    agent: str
    branch: str
    summary: str
    prompts: int
    started_at: datetime
    last_turn_at: datetime
    ended: bool


def whole_id(db: Session, given: str) -> str | None:
    """Returns the session id that `given` names, or None.

    The start of an id will do, as lists show no more, if only one session has it.
    """
    named = ids_named(db, select(SessionRow.id), col(SessionRow.id), given)
    return named[0] if len(named) == 1 else None


def ids_named(db: Session, ids: SelectOfScalar[str], column: Mapped[str], given: str) -> list[str]:
    """Returns the one of these ids that `given` is or, if it is long enough, a few of those that it begins."""
    # Unlike LIKE, a range uses the index.
    query = ids.where(column >= given, column < given + chr(sys.maxunicode)).distinct().order_by(column)
    begun = list(db.exec(query.limit(IDS_NAMED)))
    if given in begun:
        return [given]
    return begun if len(given) >= SHORTEST_ID else []


def summary_of(db: Session, session: SessionRow) -> str:
    """Sums up a session from its title and its turns as they now stand."""
    return summarise(session.title, turns.opening_prompts(db, session.id), turns.last_reply(db, session.id))


class Sessions:
    """Ends the sessions that have finished, and lists the recent ones."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def finished(self) -> list[str]:
        """Returns the ids of the open sessions whose client has gone, or that have been silent for too long."""
        clients = live_sessions(self._context.claude.root)
        quiet_since = self._context.now() - timedelta(seconds=self._context.settings.current().session.idle_seconds)
        with self._context.database.read() as db:
            still_open = db.exec(
                _MAY_HAVE_ENDED, params={"quiet_since": quiet_since, "with_client": list(clients)}
            ).all()
        if newly_seen := [row.id for row in still_open if row.id in clients and not row.client_seen]:
            with self._context.database.write() as db:
                for session_id in newly_seen:
                    db.get_one(SessionRow, session_id).client_seen = True
        return [
            row.id
            for row in still_open
            if clients.get(row.id, DEAD if row.client_seen else "") == DEAD
            or (row.active_at <= quiet_since and clients.get(row.id) != BUSY)
        ]

    def end_finished(self) -> None:
        if not (session_ids := self.finished()):
            return
        now = self._context.now()
        with self._context.database.write() as db:
            backfilled = projects.is_history_read(db)
            for session_id in session_ids:
                row = db.get_one(SessionRow, session_id)
                row.ended_at, row.client_seen = now, False
                for project in _projects_of(db, session_id) if backfilled else ():
                    project.session_ended_at = now

    def recent(self, project_id: int | None, limit: int) -> list[SessionView]:
        query = select(SessionRow, ProjectRow.root).join(ProjectRow).order_by(col(SessionRow.last_turn_at).desc())
        if project_id is not None:
            query = query.where(SessionRow.project_id == project_id)
        with self._context.database.read() as db:
            return [
                SessionView(
                    row.id,
                    root,
                    row.agent,
                    row.branch,
                    row.distilled_summary or row.summary,
                    turns.count_prompts(db, row.id),
                    row.started_at,
                    row.last_turn_at,
                    row.ended_at is not None,
                )
                for row, root in db.exec(query.limit(limit)).all()
            ]


def _projects_of(db: Session, session_id: str) -> list[ProjectRow]:
    worked_in = select(TurnRow.project_id).where(TurnRow.session_id == session_id)
    return list(db.exec(select(ProjectRow).where(col(ProjectRow.id).in_(worked_in))))
