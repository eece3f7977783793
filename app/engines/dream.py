"""Decides which facts a dream considers, and holds the thresholds at which one is due."""

from collections.abc import Collection, Iterable, Sequence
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


# The more often a dream runs, the less it spends on facts that have faded.
INPUT_LIMITS = {
    Depth.MICRO: InputLimits(50, 0.3, (Status.ACTIVE, Status.CANDIDATE)),
    Depth.STANDARD: InputLimits(500, 0.1, (Status.ACTIVE,)),
    Depth.DEEP: InputLimits(5000, 0.0, (Status.ACTIVE, Status.CANDIDATE, Status.SUPERSEDED)),
}


def is_comparable(fact: Fact) -> bool:
    """Says whether a fact is worth comparing with others: it is not retired, nor an unlikely candidate."""
    return fact.confidence >= LIKELY if fact.status is Status.CANDIDATE else fact.status is not Status.RETIRED


def eligible(facts: Iterable[Fact], depth: Depth) -> list[Fact]:
    limits = INPUT_LIMITS[depth]
    return [f for f in facts if f.status in limits.statuses and f.strength >= limits.floor and is_comparable(f)]


def select_inputs(
    facts: Iterable[Fact], depth: Depth, now: datetime, seeded: Collection[int] = (), suspects: Sequence[int] = ()
) -> list[Fact]:
    """Returns the facts that a dream considers, the weightiest first.

    A micro dream is for what is new. It takes the `suspects` in their order, then what was said and is not yet judged,
    then the `seeded` facts, and then the lines of files that are not yet judged.
    """
    places = {fact_id: -place for place, fact_id in enumerate(dict.fromkeys(suspects))}

    def urgency(fact: Fact) -> tuple[int, ...]:
        is_news = not fact.judged and not fact.in_file
        return places.get(fact.id, -len(places)), is_news, fact.id in seeded, not fact.judged

    def weight(fact: Fact) -> tuple[float, ...]:
        recency = 0.5 ** max((now - fact.stated_at) / RECENCY_HALF_LIFE, 0)
        first = urgency(fact) if depth is Depth.MICRO else (fact.status is not Status.SUPERSEDED,)
        return *first, round(fact.significance + RECENCY_WEIGHT * recency, 2), fact.strength, fact.id

    return sorted(eligible(facts, depth), key=weight, reverse=True)[: INPUT_LIMITS[depth].limit]
