"""What a dream finds wrong with facts, and how the person can decide it."""

from dataclasses import dataclass
from enum import StrEnum


# What is wrong. A breach is a plan of the assistant's that goes against a fact.
class FindingKind(StrEnum):
    CONTRADICTION = "contradiction"
    SUPERSEDED = "superseded"
    DUPLICATE = "duplicate"
    BREACH = "breach"
    STALE = "stale"
    OVERFLOW = "overflow"


CONFLICTS = (FindingKind.CONTRADICTION, FindingKind.SUPERSEDED)
# A conflict that scores less is doubtful: the person is asked, and the agent is not told.
BEYOND_DOUBT = 0.7


# What the person can decide about a finding.
class Resolution(StrEnum):
    KEEP_NEWER = "keep-newer"
    KEEP_OLDER = "keep-older"
    BOTH_HOLD = "both-hold"
    EDIT = "edit"
    RETIRE = "retire"
    DISMISS = "dismiss"


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem with one fact or between two, with a score for how sure it is."""

    kind: FindingKind
    # Older first. A stale fact stands alone.
    fact_ids: tuple[int, ...]
    score: float
    # The part of each fact that the finding is about.
    passages: tuple[str, ...]
    detail: str = ""
    # It rests on a language model's opinion.
    has_opinion: bool = False


@dataclass(frozen=True, slots=True)
class LineFinding:
    """A problem on a line of an instruction file. A line in a code fence or a directory tree belongs to no fact."""

    kind: FindingKind
    path: str
    line: int
    text: str
    score: float
    detail: str
    # The line as it should be, if there is no doubt about that.
    mended: str = ""
    fact_id: int | None = None


@dataclass(frozen=True, slots=True)
class Settled:
    """A finding that the person has decided, as an export keeps it."""

    kind: FindingKind
    fact_ids: list[int]
    resolution: Resolution
    note: str = ""
