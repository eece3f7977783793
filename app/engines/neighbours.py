"""The cheap filter between the vector index and the judge: which neighbours are worth a verdict."""

import math
from collections import Counter
from collections.abc import Mapping

from app.engines.text import content_words

WORD_WEIGHT = 0.5
MIN_CLOSENESS = 0.2
PER_PASSAGE = 3
PAIR_BUDGET = 5500


class WordOverlap:
    """TF-IDF cosine within one project. It catches the identifiers that a sentence embedding blurs."""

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


def within_budget(shortlists: Mapping[str, Mapping[str, float]], budget: int = PAIR_BUDGET) -> dict[str, list[str]]:
    """So that a first pass over thousands ends: each passage keeps its closest, and the closest of the rest get in."""
    kept = {frozenset((key, max(near, key=near.__getitem__))) for key, near in shortlists.items() if near}
    ranked = sorted((-value, key, other) for key, near in shortlists.items() for other, value in near.items())
    for _, key, other in ranked:
        if len(kept) < budget:
            kept.add(frozenset((key, other)))
    return {key: [other for other in near if frozenset((key, other)) in kept] for key, near in shortlists.items()}


def shortlist(key: str, cosines: Mapping[str, float], overlap: WordOverlap, limit: int) -> dict[str, float]:
    closeness = {other: cosine + WORD_WEIGHT * overlap.between(key, other) for other, cosine in cosines.items()}
    best = sorted(closeness, key=lambda other: (-closeness[other], other))[:limit]
    return {other: closeness[other] for other in best if closeness[other] >= MIN_CLOSENESS}
