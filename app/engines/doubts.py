"""Decides which facts are worth a language model's opinion, and what its opinion does to a finding."""

from collections.abc import Collection, Mapping, Sequence

from app.domain.facts import Category
from app.engines.conflicts import Side
from app.engines.neighbours import WordOverlap

# From this chance of a conflict the judge is in doubt, and from SURE it is not.
BORDERLINE = 0.2
SURE = 0.8
CONFIRMED_SCORE = 0.8
FOUND_SCORE = 0.7
DOUBTED_WEIGHT = 0.5
# The facts that a new one is read beside, constraints and decisions first. More would not fit a small model.
OLDER_SHOWN = 60

_BINDING = (Category.CONSTRAINT, Category.DECISION)


def older_to_show(new: Collection[str], older: Collection[str], sides: Mapping[str, Sequence[Side]]) -> list[str]:
    """Picks the older facts to read beside new ones. A hidden conflict shares no words, so binding rules go first."""
    overlap = WordOverlap({key: sides[key][0].passage for key in (*new, *older)})
    nearest = sorted(older, key=lambda key: (-max(overlap.between(one, key) for one in new), key))
    binding = [key for key in nearest if sides[key][0].fact.category in _BINDING]
    return list(dict.fromkeys([*binding[: OLDER_SHOWN // 2], *nearest]))[:OLDER_SHOWN]


def score_after_opinion(score: float, *, conflict: bool) -> float:
    """Returns a finding's score, raised if the language model sees a conflict too and lowered if not."""
    return max(score, CONFIRMED_SCORE) if conflict else round(score * DOUBTED_WEIGHT, 3)
