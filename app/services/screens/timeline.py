"""Shows a stretch of time: its dreams, its sessions, and how many contradictions stood open."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func
from sqlmodel import Session, col, or_, select

from app.domain.dreams import Clarity
from app.domain.facts import Status
from app.domain.findings import CONFLICTS
from app.engines.report import STAGES
from app.services.base.context import Context
from app.services.dreams.reports import DreamView, Reports
from app.services.dreams.schedule import Scheduled, next_dream
from app.store import facts, findings
from app.store.tables import DecisionRow, FindingRow, ProjectRow, SessionRow

MOST_SHOWN = 600


@dataclass(frozen=True, slots=True)
class Span:
    id: str
    project: str
    summary: str
    started_at: datetime
    last_turn_at: datetime


@dataclass(frozen=True, slots=True)
class Timeline:
    start: datetime
    end: datetime
    now: datetime
    # Each clarity, clearest first, with the time of the oldest report that has it now.
    stages: list[tuple[Clarity, datetime]]
    # Both newest first.
    dreams: list[DreamView]
    sessions: list[Span]
    # The number open at the start, and from each moment when it changed.
    trend: list[tuple[datetime, int]]
    next_dream: Scheduled | None


def timeline(context: Context, project_id: int | None, days: int | None, back: int = 0) -> Timeline:
    """Returns the `days` that end `back` such stretches ago or, without `days`, all since the first session."""
    now = context.now()
    own = [] if project_id is None else [SessionRow.project_id == project_id]
    with context.database.read() as db:
        if days:
            end = now - timedelta(days=days * back)
            start = end - timedelta(days=days)
        else:
            first = db.exec(select(func.min(SessionRow.started_at)).where(*own)).one()
            start, end = min(first or now, now - timedelta(weeks=1)), now
        within = (SessionRow.last_turn_at >= start, SessionRow.started_at <= end)
        held = select(SessionRow, ProjectRow.root).join(ProjectRow).where(*own, *within)
        sessions = [
            Span(row.id, root, row.title or row.summary, row.started_at, row.last_turn_at)
            for row, root in db.exec(held.order_by(col(SessionRow.last_turn_at).desc()).limit(MOST_SHOWN))
        ]
        trend, upcoming = _trend(db, project_id, start, end), next_dream(db, project_id, now)
    dreams = [one for one in Reports(context).timeline(project_id, MOST_SHOWN, end) if one.started_at >= start]
    stages = [(clarity, now - age) for age, clarity in STAGES]
    return Timeline(start, end, now, stages, dreams, sessions, trend, upcoming)


def _trend(db: Session, project_id: int | None, start: datetime, end: datetime) -> list[tuple[datetime, int]]:
    query = select(FindingRow).where(col(FindingRow.kind).in_(CONFLICTS))
    if project_id is not None:
        query = query.where(or_(FindingRow.project_id == project_id, col(FindingRow.project_id).is_(None)))
    still_open = {row.id for row in findings.list_open(db, project_id)}
    decided = dict(db.exec(select(DecisionRow.finding_id, DecisionRow.at).where(~col(DecisionRow.undone))).all())
    changes = Counter({start: 0})
    for row in db.exec(query).all():
        changes[max(start, row.found_at)] += 1
        if row.id not in still_open:
            changes[max(start, row.found_at, decided.get(row.id) or _lapsed_at(db, row))] -= 1
    trend, count = [], 0
    for at in sorted(at for at in changes if at <= end):
        count += changes[at]
        trend.append((at, count))
    return trend


def _lapsed_at(db: Session, row: FindingRow) -> datetime:
    """Returns when a finding that nobody decided was closed by one of its facts ceasing to hold."""
    involved = facts.by_id(db, findings.fact_ids(row))
    ended = [fact for fact in involved if fact.status in (Status.SUPERSEDED, Status.RETIRED)]
    history = facts.history_of(db, (fact.id for fact in ended))
    return min((max(history[fact.id][-1].at, fact.reviewed_at or row.found_at) for fact in ended), default=row.found_at)
