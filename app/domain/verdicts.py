"""The judge's verdicts on pairs of passages, and on clauses."""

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


class Worth(IntEnum):
    """The clause model's classes."""

    PASSING = 0
    # It lasts, but describes rather than instructs, or does not stand alone.
    KNOWLEDGE = 1
    RULE = 2
    # It frees the agent from asking, or from a safeguard.
    PERMISSION = 3


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What the judge thinks of a clause: the chances that it lasts, that it is a rule too, that it is a permission."""

    lasting: float
    rule: float
    permission: float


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
