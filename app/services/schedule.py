"""Which dreams are due. It is all worked out from the store, so sleep and restarts neither lose a run nor repeat it."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.domain.dreams import Depth, RunState, Trigger
from app.domain.facts import Status
from app.engines.dream import DEEP_INTERVAL, SIGNIFICANT, SIGNIFICANT_FACTS_PER_DREAM
from app.store import projects
from app.store.tables import DreamRow, FactRow, ProjectRow

Due = tuple[int, Depth, Trigger]


def due_dreams(db: Session, now: datetime) -> list[Due]:
    """The short ones first."""
    backfilled_at = projects.milestone(db, projects.FIRST_BACKFILL)
    if backfilled_at is None:
        return []
    due = [dream for project in projects.list_all(db) for dream in _due_in(db, project, backfilled_at, now)]
    return sorted(due, key=lambda dream: list(Depth).index(dream[1]))


def _due_in(db: Session, project: ProjectRow, backfilled_at: datetime, now: datetime) -> Iterator[Due]:
    done = select(DreamRow.depth, func.max(DreamRow.started_at)).where(DreamRow.state == RunState.DONE)
    last = dict(db.exec(done.where(DreamRow.project_id == project.id).group_by(DreamRow.depth)).all())
    if project.session_ended_at and (Depth.MICRO not in last or last[Depth.MICRO] < project.session_ended_at):
        yield project.id, Depth.MICRO, Trigger.SESSION_END

    active = select(func.count()).where(FactRow.project_id == project.id, FactRow.status == Status.ACTIVE)
    if db.exec(active).one() < 2:
        return
    last_wide = max((at for depth, at in last.items() if depth is not Depth.MICRO), default=None)
    piled_up = active.where(col(FactRow.learned_at) > (last_wide or backfilled_at), FactRow.significance >= SIGNIFICANT)
    if now - last.get(Depth.DEEP, project.first_seen_at) >= DEEP_INTERVAL:
        yield project.id, Depth.DEEP, Trigger.WEEKLY
    elif last_wide is None and _had_history(db, project, backfilled_at):
        yield project.id, Depth.STANDARD, Trigger.BACKFILL
    elif db.exec(piled_up).one() >= SIGNIFICANT_FACTS_PER_DREAM:
        yield project.id, Depth.STANDARD, Trigger.NEW_FACTS


def _had_history(db: Session, project: ProjectRow, backfilled_at: datetime) -> bool:
    """A project first seen later brings its files along, and those deserve the same first look."""
    in_files = select(FactRow.id).where(FactRow.project_id == project.id, col(FactRow.in_file))
    return project.first_seen_at <= backfilled_at or db.exec(in_files.limit(1)).first() is not None
