"""Decides which facts a dream considers, and holds the thresholds at which one is due."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.dreams import Depth
from app.domain.facts import LIKELY, Fact, Status

DEEP_INTERVAL = timedelta(days=7)
SIGNIFICANT = 0.6
SIGNIFICANT_FACTS_PER_DREAM = 10
RECENCY_HALF_LIFE = timedelta(days=3)
RECENCY_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class InputLimits:
    """What a dream of one depth takes in: how many facts, from what strength up, and of which statuses."""

    limit: int
    floor: float
    statuses: tuple[Status, ...]


INPUT_LIMITS = {
    Depth.MICRO: InputLimits(50, 0.3, (Status.ACTIVE, Status.CANDIDATE)),
    Depth.STANDARD: InputLimits(500, 0.1, (Status.ACTIVE,)),
    Depth.DEEP: InputLimits(5000, 0.0, (Status.ACTIVE, Status.CANDIDATE, Status.SUPERSEDED)),
}


def is_comparable(fact: Fact) -> bool:
    """Says whether a fact is worth comparing with others: it is not retired, nor an unlikely candidate."""
    return fact.confidence >= LIKELY if fact.status is Status.CANDIDATE else fact.status is not Status.RETIRED


def select_inputs(facts: Iterable[Fact], depth: Depth, now: datetime, seeded: Collection[int] = ()) -> list[Fact]:
    """Returns the facts that a dream considers, the weightiest first. A micro dream puts `seeded` ones first."""
    limits = INPUT_LIMITS[depth]

    def weight(fact: Fact) -> tuple[bool, bool, float, float, int]:
        # Without the recency term, the session that just ended could never get into a full micro dream.
        recency = 0.5 ** max((now - fact.stated_at) / RECENCY_HALF_LIFE, 0)
        current = fact.status is not Status.SUPERSEDED
        is_seeded = depth is Depth.MICRO and fact.id in seeded
        return current, is_seeded, round(fact.significance + RECENCY_WEIGHT * recency, 2), fact.strength, fact.id

    eligible = (f for f in facts if f.status in limits.statuses and f.strength >= limits.floor and is_comparable(f))
    return sorted(eligible, key=weight, reverse=True)[: limits.limit]
