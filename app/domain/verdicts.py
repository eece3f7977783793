"""The judge's verdicts on pairs of passages."""

from dataclasses import dataclass
from enum import IntEnum

# The hashes of two texts, as `ordered` gives them.
Pair = tuple[str, str]


def ordered(first: str, second: str) -> Pair:
    """Returns two hashes in sorted order, so that a pair has one key whichever way round it comes."""
    return (first, second) if first < second else (second, first)


class Relation(IntEnum):
    """The pair model's classes, for a first and a second statement."""

    DUPLICATE = 0
    COMPATIBLE = 1
    CONTRADICTION = 2
    SECOND_REPLACES_FIRST = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the judge thinks of two passages, as probabilities."""

    conflict: float
    duplicate: float
    first_announces_change: float
    second_announces_change: float

    def swapped(self) -> "Verdict":
        """Returns the verdict for the same two passages in the other order."""
        return Verdict(self.conflict, self.duplicate, self.second_announces_change, self.first_announces_change)
