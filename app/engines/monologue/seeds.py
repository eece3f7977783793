"""Finds dream seeds, which are what a session left unsettled, and the facts that bear on them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from app.domain.facts import Fact
from app.domain.monologue import Seed, WorkingMemory
from app.engines.monologue.topics import terms

MAX_SEEDS = 20
FACTS_PER_SEED = 5
# Half of a micro dream stays with the most significant facts.
MAX_SEEDED_FACTS = 25
RARE_IN_FACTS = 3
FACT_CHARACTERS = 300


def seeds_in(memory: WorkingMemory, session_id: str) -> Iterator[Seed]:
    for kind, remarks in (
        ("unresolved_goal", [goal.said for goal in reversed(memory.open_goals)]),
        ("unanswered_question", [question.said for question in memory.questions]),
        ("uncertainty", memory.hedged_remarks[::-1]),
    ):
        yield from (Seed(kind, said.text, session_id, said.message_id) for said in remarks)


def related_facts(seeds: Sequence[Seed], facts: Sequence[Fact]) -> dict[Seed, list[int]]:
    """Returns the ids of the facts that bear on each seed.

    It goes by shared words, rare ones counting more, so that a dream with nothing new still needs no model.
    """
    if not seeds:
        return {}
    about = {fact.id: terms(f"{fact.heading} {fact.text[:FACT_CHARACTERS]}") for fact in facts}
    spread = Counter(term for found in about.values() for term in found)
    related: dict[Seed, list[int]] = {}
    seeded: set[int] = set()
    for seed in list({seed.text: seed for seed in seeds}.values())[:MAX_SEEDS]:
        wanted = terms(seed.text)
        weights = {
            fact_id: sum(math.log(1 + len(facts) / spread[term]) for term in shared)
            for fact_id, found in about.items()
            if (shared := found & wanted)
            and (len(shared) >= 2 or (len(wanted) <= 4 and spread[min(shared)] <= RARE_IN_FACTS))
        }
        best = sorted(weights, key=lambda fact_id: (-weights[fact_id], -fact_id))[:FACTS_PER_SEED]
        if best and len(seeded.union(best)) <= MAX_SEEDED_FACTS:
            related[seed] = best
            seeded.update(best)
    return related
