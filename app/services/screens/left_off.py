"""Says where each project was left: its last session, and what that left open."""

from dataclasses import dataclass
from itertools import islice

from sqlalchemy import func
from sqlmodel import col, select

from app.services.base.context import Context
from app.services.monologue.recent_work import RecentWork
from app.services.screens.recent_conversations import RecentConversation, recent_conversations
from app.store.tables import SessionRow

PROJECTS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class LeftOff:
    session: RecentConversation
    # As the session ended, whatever became of it since.
    open: list[str]


def left_off(context: Context, recent_work: RecentWork, project_id: int | None) -> list[LeftOff]:
    """Returns the last session of one project, or of each of those last worked in, the latest first."""
    worked_in = select(SessionRow.project_id).group_by(col(SessionRow.project_id))
    with context.database.read() as db:
        ids = (
            [project_id] if project_id else db.exec(worked_in.order_by(func.max(SessionRow.last_turn_at).desc())).all()
        )
    last = (recent_conversations(context, one, None, None, None, 1) for one in ids)
    sessions = {session.id: session for [session] in islice(filter(None, last), PROJECTS_SHOWN)}
    return [LeftOff(one, recent_work.left_open(one.id) if one.is_whole else []) for one in sessions.values()]
