"""Warns of the facts that a new line would repeat or go against."""

from collections.abc import Mapping, Sequence

from app.domain.errors import Unavailable
from app.domain.facts import Fact
from app.domain.verdicts import ordered
from app.engines.conflicts import CONFLICT_THRESHOLD, is_duplicate, sides_by_hash
from app.engines.neighbours import WordOverlap, as_pairs, shortlists, texts_of
from app.engines.text import content_words, shorten, text_hash
from app.services.inference.comparing import Comparing

COLLECTION = "promoting"
JUDGED = 6
QUOTED_CHARACTERS = 120
# With no judge, this share of two texts' words makes them worth a look.
ALIKE = 0.5


def overlaps(comparing: Comparing, words: str, others: Sequence[Fact], where: Mapping[int, str]) -> list[str]:
    """Returns a warning for each such fact. `where` says which file and line a fact is on, if any."""
    sides, own = sides_by_hash(others), text_hash(words)
    pool = texts_of(sides)
    try:
        found, caveat = _judged(comparing, words, pool), []
    except Unavailable:
        found = {key: "is much like" for key in pool if _are_alike(words, sides[key][0].fact.text)}
        caveat = ["The models are not available, so only its words were compared with other facts."]
    found |= {own: "is a duplicate of"} if own in pool else {}
    by_fact = {
        side.fact.id: f"It {how} fact {side.fact.id}{where.get(side.fact.id, '')}: "
        + shorten(side.passage, QUOTED_CHARACTERS)
        for key, how in found.items()
        for side in sides[key]
    }
    return [*by_fact.values(), *caveat]


def _judged(comparing: Comparing, words: str, pool: dict[str, str]) -> dict[str, str]:
    own = text_hash(words)
    overlap = WordOverlap(pool | {own: words})
    verdicts = comparing.judge_neighbours(
        COLLECTION, pool, {own: words}, lambda cosines: as_pairs(shortlists(cosines, overlap, JUDGED))
    ).verdicts
    found = {}
    for key, text in pool.items():
        if verdict := verdicts.get(ordered(own, key)):
            if verdict.conflict >= CONFLICT_THRESHOLD:
                found[key] = "may be in conflict with"
            elif is_duplicate(words, text, verdict):
                found[key] = "seems to be a duplicate of"
    return found


def _are_alike(first: str, second: str) -> bool:
    one, other = set(content_words(first)), set(content_words(second))
    return bool(one) and len(one & other) >= ALIKE * len(one | other)
