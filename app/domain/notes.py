from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Note:
    """One statement in a memory or instruction file."""

    text: str
    heading: str
    line: int
    quote: str
    written_at: datetime | None = None
