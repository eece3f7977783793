"""Shows one fact, with how its strength has gone and will go."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.facts import Speaker
from app.engines.strength import HALF_LIFE, SAID_ONCE, current, reinforced
from app.services.base.context import Context
from app.services.facts.fact_list import FactView, view_facts
from app.store import facts
from app.store.tables import FactRow

POINTS_PER_STRETCH = 12
LEAST_AHEAD = timedelta(days=45)

Point = tuple[datetime, float]


@dataclass(frozen=True, slots=True)
class FactDetail:
    fact: FactView
    now: datetime
    # From when it was first said to some way ahead, if nobody says it again.
    curve: list[Point]


def fact_detail(context: Context, fact_id: int) -> FactDetail:
    now = context.now()
    with context.database.read() as db:
        row = facts.get(db, fact_id)
        [fact] = view_facts(db, [row], now)
    rises = _rises(row, fact)
    ends = [*(at for at, _ in rises[1:]), now + min(max(now - rises[0][0], LEAST_AHEAD), HALF_LIFE)]
    curve = []
    for (since, strength), until in zip(rises, ends, strict=True):
        held = row.in_file or (row.pinned and since == rises[-1][0])
        for step in range(POINTS_PER_STRETCH + 1):
            at = since + (until - since) * step / POINTS_PER_STRETCH
            curve.append((at, round(current(strength, at - since, is_held=held), 3)))
    return FactDetail(fact, now, curve)


def _rises(row: FactRow, fact: FactView) -> list[Point]:
    """Returns each time that a fact's strength rose, and to what.

    Only the latest strength is stored. Those before it follow from when the person said it.
    """
    rises: list[Point] = []
    for said in (entry for entry in fact.evidence if entry.at < row.strength_at):
        if not rises:
            rises.append((said.at, SAID_ONCE if said.message_id else 1.0))
        elif said.speaker is Speaker.USER:
            rises.append((said.at, reinforced(rises[-1][1], rises[-1][0], said.at)[0]))
    return [*rises, (row.strength_at, row.strength)]
