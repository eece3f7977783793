from dataclasses import dataclass
from enum import StrEnum


class Depth(StrEnum):
    MICRO = "micro"
    STANDARD = "standard"
    DEEP = "deep"


class Trigger(StrEnum):
    MANUAL = "manual"
    SESSION_END = "session_end"
    BACKFILL = "backfill"
    NEW_FACTS = "new_facts"
    WEEKLY = "weekly"


class RunState(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Clarity(StrEnum):
    CLEAR = "CLEAR"
    FUZZY = "FUZZY"
    VAGUE = "VAGUE"
    GONE = "GONE"


@dataclass(frozen=True, slots=True)
class Report:
    inputs_considered: int
    contradiction_count: int
    tone: str
    shape: str
    themes: tuple[str, ...]
