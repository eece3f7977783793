"""Picks the neighbours from the vector index that are worth a verdict, as a cheap filter before the judge."""

import math
from collections import Counter
from collections.abc import Callable, Mapping

from app.domain.verdicts import Pair, ordered
from app.engines.conflicts import Side
from app.engines.text import content_words

WORD_WEIGHT = 0.5
MIN_CLOSENESS = 0.2
# The judge is slow, so a passage meets only its nearest few.
PER_PASSAGE = 3
# About three minutes of judging on two cores, which bounds a first deep dream.
PAIR_BUDGET = 5500

# For each text, how close each of its neighbours is. Texts go by their hashes.
Near = Mapping[str, Mapping[str, float]]
Sides = Mapping[str, list[Side]]
# Whether to judge two passages, given their cosine.
IsWorthJudging = Callable[[list[Side], list[Side], float], bool]


class WordOverlap:
    """Scores two texts by TF-IDF cosine within one project.

    It catches the identifiers that a sentence embedding blurs.
    """

    def __init__(self, texts: Mapping[str, str]) -> None:
        terms = {key: set(content_words(text)) for key, text in texts.items()}
        spread = Counter(term for found in terms.values() for term in found)
        self._weights: dict[str, dict[str, float]] = {}
        for key, found in terms.items():
            raw = {term: math.log((1 + len(texts)) / spread[term]) for term in found}
            length = math.hypot(*raw.values())
            self._weights[key] = {term: weight / length for term, weight in raw.items()}

    def between(self, first: str, second: str) -> float:
        other = self._weights[second]
        return sum(weight * other.get(term, 0.0) for term, weight in self._weights[first].items())


def shortlists(cosines: Near, overlap: WordOverlap, limit: int) -> Near:
    """Returns, for each text, the few neighbours that are closest in meaning and in words together."""
    found = {}
    for key, near in cosines.items():
        closeness = {other: cosine + WORD_WEIGHT * overlap.between(key, other) for other, cosine in near.items()}
        best = sorted(closeness.items(), key=lambda item: (-item[1], item[0]))[:limit]
        found[key] = {other: value for other, value in best if value >= MIN_CLOSENESS}
    return found


def among_other_facts(
    cosines: Near, sides: Sides, is_worth_judging: IsWorthJudging = lambda *_: True, limit: int = PER_PASSAGE
) -> Near:
    """Returns the shortlists of facts' passages, without the other passages of the same fact."""
    owners = {key: {side.fact.id for side in group} for key, group in sides.items()}
    others = {
        key: {
            other: cosine
            for other, cosine in near.items()
            if owners[other] != owners[key] and is_worth_judging(sides[key], sides[other], cosine)
        }
        for key, near in cosines.items()
    }
    return shortlists(others, WordOverlap(texts_of(sides)), limit)


def texts_to_compare(sides: Sides) -> dict[str, str]:
    """Returns the passages by their hashes, or none if they are all of one fact."""
    owners = {frozenset(side.fact.id for side in group) for group in sides.values()}
    return texts_of(sides) if len(owners) > 1 else {}


def texts_of(sides: Sides) -> dict[str, str]:
    return {key: group[0].passage for key, group in sides.items()}


def as_pairs(near: Near, at_least: float = -math.inf) -> dict[Pair, float]:
    """Returns the closeness of each pair of neighbours, once for each pair."""
    return {ordered(key, other): value for key in near for other, value in near[key].items() if value >= at_least}


def closest_first(pairs: Mapping[Pair, float]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (-pairs[pair], pair))


def within_budget(near: Near, budget: int = PAIR_BUDGET) -> list[Pair]:
    """Picks the pairs to judge: each passage with its closest, then the closest of the rest up to the budget.

    The budget is there so that a first pass over thousands of passages ends.
    """
    kept = {ordered(key, max(others, key=others.__getitem__)) for key, others in near.items() if others}
    ranked = sorted((-value, key, other) for key in near for other, value in near[key].items())
    for _, key, other in ranked:
        if len(kept) < budget:
            kept.add(ordered(key, other))
    return [pair for pair in as_pairs(near) if pair in kept]
