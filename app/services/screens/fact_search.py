"""One page of however many facts, filtered and ordered by SQLite."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, case, func
from sqlmodel import col, select

from app.domain.facts import Category, Status
from app.engines.strength import HALF_LIFE
from app.services.base.context import Context
from app.services.facts.fact_list import FactView, view_facts
from app.store.batches import MAX_PARAMETERS
from app.store.tables import FactRow

MAX_TERMS = 20


class Order(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"
    STRONGEST = "strongest"
    WEAKEST = "weakest"


class Only(StrEnum):
    PROJECT = "project"
    USER = "user"
    ORG = "org"
    PINNED = "pinned"
    IN_FILE = "in_file"


@dataclass(frozen=True, slots=True)
class Filter:
    project_id: int | None = None
    search: str = ""
    category: Category | None = None
    only: Only | None = None


@dataclass(frozen=True, slots=True)
class FactPage:
    offset: int
    facts: list[FactView]
    # How many pass the filter, with each status.
    counts: dict[Status, int]


_SHARED = col(FactRow.project_id).is_(None)
_ONLY: dict[Only, Any] = {
    Only.PROJECT: ~_SHARED,
    Only.USER: _SHARED & ~col(FactRow.org),
    Only.ORG: _SHARED & col(FactRow.org),
    Only.PINNED: col(FactRow.pinned),
    Only.IN_FILE: col(FactRow.in_file),
}


def fact_page(context: Context, wanted: Filter, status: Status, order: Order, offset: int, limit: int) -> FactPage:
    now, conditions = context.now(), _conditions(wanted)
    age = func.julianday(now.replace(tzinfo=None).isoformat()) - func.julianday(FactRow.strength_at)
    faded = FactRow.strength * func.halved(func.max(age, 0) / HALF_LIFE.days)
    strength = case((col(FactRow.pinned) | col(FactRow.in_file), 1.0), else_=faded)
    said = col(FactRow.stated_at)
    key = {Order.NEWEST: said.desc(), Order.OLDEST: said, Order.STRONGEST: strength.desc(), Order.WEAKEST: strength}
    with context.database.read() as db:
        # SQLite folds the case of ASCII alone, and is not always built with its mathematics.
        sqlite: Any = db.connection().connection.driver_connection
        sqlite.create_function("casefold", 1, str.casefold, deterministic=True)
        sqlite.create_function("halved", 1, lambda times: 0.5**times, deterministic=True)
        counts = dict(db.exec(select(FactRow.status, func.count()).where(*conditions).group_by(FactRow.status)).all())
        # Far down the list, sorting whole rows would take most of the time.
        ordering = (key[order], col(FactRow.id))
        ids = select(FactRow.id).where(*conditions, FactRow.status == status).order_by(*ordering)
        shown = col(FactRow.id).in_(db.exec(ids.offset(offset).limit(min(limit, MAX_PARAMETERS))).all())
        rows = db.exec(select(FactRow).where(shown).order_by(*ordering)).all()
        return FactPage(offset, view_facts(db, rows, now), {one: counts.get(one, 0) for one in Status})


def owned_by(project_ids: Iterable[int]) -> ColumnElement[bool]:
    """Or by none. Put so that SQLite reads the table in order, which is ten times quicker than by the index."""
    return func.coalesce(FactRow.project_id, 0).in_([0, *project_ids])


def _conditions(wanted: Filter) -> list[ColumnElement[bool]]:
    words = func.casefold(col(FactRow.heading) + " " + FactRow.text)
    conditions = [func.instr(words, term) > 0 for term in wanted.search.casefold().split()[:MAX_TERMS]]
    if wanted.project_id is not None:
        conditions.append(owned_by([wanted.project_id]))
    if wanted.category:
        conditions.append(col(FactRow.category) == wanted.category)
    if wanted.only:
        conditions.append(_ONLY[wanted.only])
    return conditions
