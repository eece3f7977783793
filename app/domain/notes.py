"""The statements that are read from memory and instruction files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Note:
    """One statement in a memory or instruction file."""

    text: str
    heading: str
    line: int
    quote: str
    written_at: datetime | None = None
    is_whole_file: bool = False
    # The line of the heading above it.
    section: int = 0
    # Reads its lines as earlier versions did; see agents/former_notes.py.
    formerly: Callable[[], list["Note"]] = field(default=list, compare=False, repr=False)

    @property
    def last_line(self) -> int:
        return self.line + self.quote.count("\n")
