"""Gives one page of however many facts, filtered and ordered by SQLite."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import func
from sqlmodel import col, select

from app.domain.facts import Status
from app.services.base.context import Context
from app.services.facts import fact_query
from app.services.facts.fact_list import FactView, view_facts
from app.services.facts.fact_query import Filter
from app.store.batches import MAX_PARAMETERS
from app.store.tables import FactRow


class Order(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"
    STRONGEST = "strongest"
    WEAKEST = "weakest"


@dataclass(frozen=True, slots=True)
class FactPage:
    offset: int
    facts: list[FactView]
    # How many pass the filter, with each status.
    counts: dict[Status, int]


def fact_page(context: Context, wanted: Filter, status: Status, order: Order, offset: int, limit: int) -> FactPage:
    now, said = context.now(), col(FactRow.stated_at)
    with context.database.read() as db:
        conditions, strength = fact_query.conditions(db, wanted), fact_query.current_strength(db, now)
        key = {Order.NEWEST: said.desc(), Order.OLDEST: said, Order.STRONGEST: strength.desc(), Order.WEAKEST: strength}
        counts = dict(db.exec(select(FactRow.status, func.count()).where(*conditions).group_by(FactRow.status)).all())
        # Far down the list, sorting whole rows would take most of the time.
        ordering = (key[order], col(FactRow.id))
        ids = select(FactRow.id).where(*conditions, FactRow.status == status).order_by(*ordering)
        shown = col(FactRow.id).in_(db.exec(ids.offset(offset).limit(min(limit, MAX_PARAMETERS))).all())
        rows = db.exec(select(FactRow).where(shown).order_by(*ordering)).all()
        return FactPage(offset, view_facts(db, rows, now), {one: counts.get(one, 0) for one in Status})
