"""Lists the latest sessions that can be read, each under its title."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import func
from sqlmodel import col, select

from app.services.base.context import Context
from app.services.screens.readable import sessions_of, title_of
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


def recent_conversations(
    context: Context, project_id: int | None, agent: str | None, since: date | None, until: date | None, limit: int
) -> list[RecentConversation]:
    """Returns the sessions that went on between two local days, both included, the latest first."""
    query = select(SessionRow, ProjectRow.root).join(ProjectRow)
    query = query.where(ProjectRow.capture, *sessions_of(project_id))
    if agent:
        query = query.where(SessionRow.agent == agent)
    if since:
        query = query.where(func.date(SessionRow.last_turn_at, "localtime") >= since.isoformat())
    if until:
        query = query.where(func.date(SessionRow.started_at, "localtime") <= until.isoformat())
    with context.database.read() as db:
        return [
            RecentConversation(
                row.id,
                title_of(db, row, project_id),
                root,
                row.branch,
                row.agent,
                turns.count_prompts(db, row.id),
                row.last_turn_at,
                row.ended_at is not None,
            )
            for row, root in db.exec(query.order_by(col(SessionRow.last_turn_at).desc()).limit(limit)).all()
        ]
