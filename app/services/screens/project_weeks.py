"""Gathers each project's part of the record for a week, and has it summed up."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlmodel import Session, col, select

from app.domain.digest import DigestLine, LineSource, ProjectWeek
from app.domain.facts import Category, Speaker, Status
from app.domain.findings import CONFLICTS
from app.domain.turns import Turn
from app.engines.digest.week import project_week
from app.engines.digest.wording import brief
from app.engines.digest.worked_on import Sitting
from app.services.base.context import Context
from app.services.dreams.inbox import older_first
from app.services.privacy.off_the_record import OffTheRecord
from app.services.privacy.readable import Readable, readable_sessions
from app.store import findings, projects
from app.store.tables import EvidenceRow, FactRow, SessionRow
from app.store.week import standing_turns


def project_weeks(
    context: Context, db: Session, owners: Collection[int], start: datetime, end: datetime, shown: int
) -> tuple[list[ProjectWeek], int]:
    """Returns the weeks of those projects that have something to tell, busiest first, and the number of sessions."""
    rows = {row.id: row for row in projects.list_all(db, owners)}
    off_the_record = OffTheRecord(db)
    sittings: dict[int, list[Sitting]] = defaultdict(list)
    sessions = 0
    overlapping = select(SessionRow.id).where(SessionRow.last_turn_at > start, SessionRow.started_at <= end)
    ids = db.exec(overlapping.order_by(col(SessionRow.started_at))).all()
    for session in (one.session for one in readable_sessions(context, db, ids, None)):
        parts: dict[int, list[Turn]] = defaultdict(list)
        for owner, turn in standing_turns(db, session.id, start, end):
            if owner in rows and not off_the_record.hides(rows[owner], turn.at):
                parts[owner].append(turn)
        sessions += bool(parts)
        for owner, turns in parts.items():
            sittings[owner].append(_sitting(Readable(db, session, owner), turns, start, end))
    stated = _stated_facts(db, start, end)
    weeks = []
    for owner in sorted(sittings, key=lambda owner: -sum(len(one.turns) for one in sittings[owner])):
        week = project_week(rows[owner].root, sittings[owner], stated, shown)
        if week.worked_on or week.decided.lines or week.fixed.lines:
            weeks.append(week)
    return weeks, sessions


def _sitting(readable: Readable, turns: list[Turn], start: datetime, end: datetime) -> Sitting:
    session = readable.session
    if readable.project_id != session.project_id:
        # It moved on to another project, which its title and branch are not about.
        return Sitting(turns, "", "", is_opening=False)
    # Only its last branch is stored.
    branch = readable.branch if session.last_turn_at <= end else ""
    return Sitting(turns, readable.title, branch, is_opening=session.started_at > start)


def _stated_facts(db: Session, start: datetime, end: datetime) -> dict[str, list[DigestLine]]:
    """Returns the rules in force that the person first stated that week, by the message that they did it in."""
    query = (
        select(FactRow, EvidenceRow)
        .join(EvidenceRow)
        .where(
            FactRow.status == Status.ACTIVE,
            FactRow.category != Category.PITFALL,
            FactRow.created_at > start,
            FactRow.created_at <= end,
            EvidenceRow.speaker == Speaker.USER,
            EvidenceRow.at == FactRow.created_at,
        )
    )
    # Until the person rules, the older side of a conflict is still active, but it is not what they last decided.
    overtaken = {older_first(db, row)[0].id for row in findings.list_open(db, None) if row.kind in CONFLICTS}
    stated = defaultdict(list)
    for fact, said in db.exec(query):
        if said.session_id and said.message_id and fact.id not in overtaken:
            stated[said.message_id].append(
                DigestLine(LineSource.FACT, brief(fact.text), said.at, said.session_id, said.message_id, "", fact.id)
            )
    return stated
