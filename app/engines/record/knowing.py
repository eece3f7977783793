"""Tells whether anything is known on a topic. Something is always nearest, so nearness alone cannot."""

import re
from collections.abc import Collection, Mapping, Sequence

from app.engines.recall.keywords import keywords
from app.engines.recall.ranking import Matches, query_terms
from app.engines.record.ranking import Hit

# Fitted together; docs/accuracy.md has the method.
COSINE = 6.4
WORDS_NEVER_SAID = -4.1
NAME_NEVER_SAID = -2.3
ENOUGH = 0.27
# A passage this far behind the best is about something else.
BEHIND_THE_BEST = 6.0

# How far above the bar for relevance a fact must be to show that the topic is known, and to join those that do.
SHOWS_IT_KNOWN = 0.1
JOINS_IN = 0.04

# They are in the question because it is one, whatever it is about.
_OF_ASKING = frozenset(
    keywords(
        "say said tell told decide decision ask want reason happen end turn wrong cause explain discuss mention choose"
        " chose pick settle go went give gave know"
    )
)
_NAME = re.compile(r"(?<=[^.!?\s] )[A-Z]\w++|\b(?=[a-zA-Z_]{0,40}+\d)\w++")


def subject_terms(topic: str) -> list[str]:
    terms = query_terms(topic)
    return [term for term in terms if term not in _OF_ASKING] or terms


def passages_on_topic(topic: str, hits: Sequence[Hit], shares: Mapping[str, float], said: Collection[str]) -> list[Hit]:
    """Returns the hits that tell of a topic: none, if the record seems never to have touched on it.

    `shares` is of all the topic's terms, and `said` holds those that are on record.
    """
    nearest = max((hit.cosine for hit in hits), default=0)
    never_said = sum(share for term, share in shares.items() if term not in said)
    evidence = COSINE * nearest + WORDS_NEVER_SAID * never_said + NAME_NEVER_SAID * _names_the_unknown(topic, said)
    # With no model to ask, it takes every word.
    is_known = evidence >= ENOUGH or not never_said
    return [hit for hit in hits if is_known and hit.score >= hits[0].score - BEHIND_THE_BEST]


def facts_on_topic(topic: str, matches: Matches) -> set[int]:
    """Returns the ids of the facts on a topic: none, unless one has most of its words or is clearly near it."""
    if _names_the_unknown(topic, {term for match in matches.found for term in match.shared}):
        return set()
    wanted = set(subject_terms(topic))
    worded = {one.fact.id for one in matches.found if 2 * len(wanted.intersection(one.shared)) > len(wanted)}
    above_bar = {one.fact.id: one.cosine - matches.bar for one in matches.found if one.cosine is not None}
    if not worded and max(above_bar.values(), default=0) < SHOWS_IT_KNOWN:
        return set()
    return worded | {fact_id for fact_id, margin in above_bar.items() if margin >= JOINS_IN}


def _names_the_unknown(topic: str, said: Collection[str]) -> bool:
    return any((terms := keywords(name)) and not any(term in said for term in terms) for name in _NAME.findall(topic))
