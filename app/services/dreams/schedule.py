"""Works out which dreams are due.

It goes by the store alone, so sleep and restarts neither lose a run nor repeat it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, Exists, ScalarSelect, Select, bindparam, func
from sqlmodel import Session, col, select

from app.domain.dreams import Depth, RunState, Trigger
from app.domain.facts import Status
from app.engines.dream import DEEP_INTERVAL, SIGNIFICANT, SIGNIFICANT_FACTS_PER_DREAM
from app.store import projects
from app.store.tables import DreamRow, FactRow, ProjectRow, UtcTime

FACTS_TO_COMPARE = 2

Due = tuple[int, Depth, Trigger]


@dataclass(frozen=True, slots=True)
class Scheduled:
    project: str
    cycle_type: Depth
    trigger: Trigger
    at: datetime


class _Standing(NamedTuple):
    id: int
    root: str
    first_seen_at: datetime
    session_ended_at: datetime | None
    last_micro: datetime | None
    # A standard or a deep dream.
    last_wide: datetime | None
    last_deep: datetime | None
    has_enough_facts: bool
    has_facts_in_files: bool
    facts_have_piled_up: bool

    @property
    def weekly_at(self) -> datetime:
        return (self.last_deep or self.first_seen_at) + DEEP_INTERVAL


def due_dreams(db: Session, now: datetime) -> list[Due]:
    """Returns the dreams that are due, the short ones first."""
    backfilled_at = projects.milestone(db, projects.FIRST_BACKFILL)
    if backfilled_at is None:
        return []
    due = [dream for project in _standings(db, backfilled_at) for dream in _due_in(project, backfilled_at, now)]
    return sorted(due, key=lambda dream: list(Depth).index(dream[1]))


def next_dream(db: Session, project_id: int | None, now: datetime) -> Scheduled | None:
    """Returns a dream that is due, or else the first of the weekly ones. The other kinds cannot be foreseen."""
    wanted = {project.id: project for project in _standings(db, now) if project_id in (None, project.id)}
    for owner, depth, trigger in due_dreams(db, now):
        if owner in wanted:
            return Scheduled(wanted[owner].root, depth, trigger, now)
    weekly = (
        Scheduled(project.root, Depth.DEEP, Trigger.WEEKLY, project.weekly_at)
        for project in wanted.values()
        if project.has_enough_facts
    )
    return min(weekly, key=lambda dream: dream.at, default=None)


def _standings(db: Session, backfilled_at: datetime) -> list[_Standing]:
    """Reads how every project that is not excluded stands, in one query, since it is asked after each new turn."""
    return [_Standing(*row) for row in db.connection().execute(_query(), {"backfilled_at": backfilled_at})]


@cache
def _query() -> Executable:
    def last_run(*depths: Depth) -> ScalarSelect[datetime]:
        # A cancelled dream counts, or it would start again at once.
        ran = col(DreamRow.state).in_([RunState.DONE, RunState.CANCELLED]), col(DreamRow.depth).in_(depths)
        own = select(func.max(DreamRow.started_at)).where(*ran, DreamRow.project_id == ProjectRow.id)
        return own.correlate(ProjectRow).scalar_subquery()

    def has_facts(least: int, *conditions: Any) -> Exists:
        return select(FactRow.id).where(FactRow.project_id == ProjectRow.id, *conditions).offset(least - 1).exists()

    active, last_wide = FactRow.status == Status.ACTIVE, last_run(Depth.STANDARD, Depth.DEEP)
    is_new = col(FactRow.learned_at) > func.coalesce(last_wide, bindparam("backfilled_at", type_=UtcTime))
    return Select(
        *(col(ProjectRow.id), col(ProjectRow.root), col(ProjectRow.first_seen_at), col(ProjectRow.session_ended_at)),
        *(last_run(Depth.MICRO), last_wide, last_run(Depth.DEEP)),
        has_facts(FACTS_TO_COMPARE, active),
        has_facts(1, FactRow.in_file),
        has_facts(SIGNIFICANT_FACTS_PER_DREAM, active, is_new, FactRow.significance >= SIGNIFICANT),
    ).where(col(ProjectRow.capture))


def _due_in(project: _Standing, backfilled_at: datetime, now: datetime) -> Iterator[Due]:
    if project.session_ended_at and (project.last_micro is None or project.last_micro < project.session_ended_at):
        yield project.id, Depth.MICRO, Trigger.SESSION_END
    if not project.has_enough_facts:
        return
    # A project first seen after the backfill brings its files along, and those deserve the same first look.
    had_history = project.first_seen_at <= backfilled_at or project.has_facts_in_files
    if now >= project.weekly_at:
        yield project.id, Depth.DEEP, Trigger.WEEKLY
    elif project.last_wide is None and had_history:
        yield project.id, Depth.STANDARD, Trigger.BACKFILL
    elif project.facts_have_piled_up:
        yield project.id, Depth.STANDARD, Trigger.NEW_FACTS
