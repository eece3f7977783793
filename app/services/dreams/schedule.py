"""Works out which dreams are due.

It goes by the store alone, so sleep and restarts neither lose a run nor repeat it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.domain.dreams import Depth, RunState, Trigger
from app.domain.facts import Status
from app.engines.dream import DEEP_INTERVAL, SIGNIFICANT, SIGNIFICANT_FACTS_PER_DREAM
from app.store import projects
from app.store.tables import DreamRow, FactRow, ProjectRow

FACTS_TO_COMPARE = 2

Due = tuple[int, Depth, Trigger]


@dataclass(frozen=True, slots=True)
class Scheduled:
    project: str
    cycle_type: Depth
    trigger: Trigger
    at: datetime


def due_dreams(db: Session, now: datetime) -> list[Due]:
    """Returns the dreams that are due, the short ones first."""
    backfilled_at = projects.milestone(db, projects.FIRST_BACKFILL)
    if backfilled_at is None:
        return []
    due = [dream for project in _watched(db) for dream in _due_in(db, project, backfilled_at, now)]
    return sorted(due, key=lambda dream: list(Depth).index(dream[1]))


def next_dream(db: Session, project_id: int | None, now: datetime) -> Scheduled | None:
    """Returns a dream that is due, or else the first of the weekly ones. The other kinds cannot be foreseen."""
    wanted = {project.id: project for project in _watched(db) if project_id in (None, project.id)}
    for owner, depth, trigger in due_dreams(db, now):
        if owner in wanted:
            return Scheduled(wanted[owner].root, depth, trigger, now)
    weekly = (
        Scheduled(project.root, Depth.DEEP, Trigger.WEEKLY, _weekly_at(project, _last_runs(db, project)))
        for project in wanted.values()
        if db.exec(_count_active(project)).one() >= FACTS_TO_COMPARE
    )
    return min(weekly, key=lambda dream: dream.at, default=None)


def _watched(db: Session) -> list[ProjectRow]:
    return [project for project in projects.list_all(db) if project.capture]


def _last_runs(db: Session, project: ProjectRow) -> dict[Depth, datetime]:
    """Returns when each depth last ran. A cancelled dream counts, or it would start again at once."""
    ran = col(DreamRow.state).in_([RunState.DONE, RunState.CANCELLED])
    latest = select(DreamRow.depth, func.max(DreamRow.started_at)).where(ran, DreamRow.project_id == project.id)
    return {Depth(depth): at for depth, at in db.exec(latest.group_by(DreamRow.depth))}


def _weekly_at(project: ProjectRow, last: dict[Depth, datetime]) -> datetime:
    return last.get(Depth.DEEP, project.first_seen_at) + DEEP_INTERVAL


def _count_active(project: ProjectRow) -> SelectOfScalar[int]:
    return select(func.count()).where(FactRow.project_id == project.id, FactRow.status == Status.ACTIVE)


def _due_in(db: Session, project: ProjectRow, backfilled_at: datetime, now: datetime) -> Iterator[Due]:
    last = _last_runs(db, project)
    if project.session_ended_at and (Depth.MICRO not in last or last[Depth.MICRO] < project.session_ended_at):
        yield project.id, Depth.MICRO, Trigger.SESSION_END

    active = _count_active(project)
    if db.exec(active).one() < FACTS_TO_COMPARE:
        return
    last_wide = max((at for depth, at in last.items() if depth is not Depth.MICRO), default=None)
    piled_up = active.where(col(FactRow.learned_at) > (last_wide or backfilled_at), FactRow.significance >= SIGNIFICANT)
    if now >= _weekly_at(project, last):
        yield project.id, Depth.DEEP, Trigger.WEEKLY
    elif last_wide is None and _had_history(db, project, backfilled_at):
        yield project.id, Depth.STANDARD, Trigger.BACKFILL
    elif db.exec(piled_up).one() >= SIGNIFICANT_FACTS_PER_DREAM:
        yield project.id, Depth.STANDARD, Trigger.NEW_FACTS


def _had_history(db: Session, project: ProjectRow, backfilled_at: datetime) -> bool:
    """Says whether a project was there at the first backfill, or has facts in files.

    A project first seen later brings its files along, and those deserve the same first look.
    """
    in_files = select(FactRow.id).where(FactRow.project_id == project.id, col(FactRow.in_file))
    return project.first_seen_at <= backfilled_at or db.exec(in_files.limit(1)).first() is not None
