"""Lists the latest sessions that can be read, each under its title."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from sqlalchemy import func
from sqlmodel import col, select

from app.services.base.context import Context
from app.services.privacy.readable import Readable, readable_sessions
from app.services.screens.by_id import sessions_of
from app.store import turns
from app.store.tables import ProjectRow, SessionRow


@dataclass(frozen=True, slots=True)
class RecentConversation:
    id: str
    title: str
    project: str
    branch: str
    agent: str
    prompts: int
    last_turn_at: datetime
    ended: bool
    # False if it went on in a project that is excluded, or is not the one asked about.
    is_whole: bool


def recent_conversations(
    context: Context, project_id: int | None, agent: str | None, since: date | None, until: date | None, limit: int
) -> list[RecentConversation]:
    """Returns the sessions that went on between two local days, both included, the latest first."""
    query = select(SessionRow.id).join(ProjectRow, col(ProjectRow.id) == SessionRow.project_id)
    query = query.where(ProjectRow.capture, *sessions_of(project_id))
    if agent:
        query = query.where(SessionRow.agent == agent)
    if since:
        query = query.where(func.date(SessionRow.last_turn_at, "localtime") >= since.isoformat())
    if until:
        query = query.where(func.date(SessionRow.started_at, "localtime") <= until.isoformat())
    with context.database.read() as db:
        latest = db.exec(query.order_by(col(SessionRow.last_turn_at).desc())).all()
        return [_listed(one) for one in islice(readable_sessions(context, db, latest, project_id), limit)]


def _listed(readable: Readable) -> RecentConversation:
    db, row = readable.db, readable.session
    return RecentConversation(
        row.id,
        readable.title_or_request,
        db.get_one(ProjectRow, row.project_id).root,
        readable.branch,
        row.agent,
        turns.count_prompts(db, row.id),
        row.last_turn_at,
        row.ended_at is not None,
        readable.is_whole,
    )
