"""The values that describe a dream: its depth, its cause, its state and its report."""

from dataclasses import dataclass
from enum import StrEnum


# How many facts a dream considers, and of which statuses.
class Depth(StrEnum):
    MICRO = "micro"
    STANDARD = "standard"
    DEEP = "deep"


class Trigger(StrEnum):
    """What started a dream."""

    MANUAL = "manual"
    SESSION_END = "session_end"
    BACKFILL = "backfill"
    NEW_FACTS = "new_facts"
    WEEKLY = "weekly"


class RunState(StrEnum):
    """Whether a dream is still running, or how it ended."""

    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


# How far a dream's report has faded with age.
class Clarity(StrEnum):
    CLEAR = "CLEAR"
    FUZZY = "FUZZY"
    VAGUE = "VAGUE"
    GONE = "GONE"


@dataclass(frozen=True, slots=True)
class Report:
    """A dream's summary: its counts, its tone and shape in a word each, and its themes."""

    inputs_considered: int
    contradiction_count: int
    tone: str
    shape: str
    themes: tuple[str, ...]
