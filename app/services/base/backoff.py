"""Spaces out the retries of work that keeps failing."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass
class Backoff:
    """A wait before the next try, which doubles with each failure in a row."""

    first: timedelta
    longest: timedelta
    failures: int = 0
    until: datetime | None = None

    def fail(self, now: datetime, at_least: timedelta = timedelta()) -> None:
        self.until = now + max(min(self.first * 2 ** min(self.failures, 20), self.longest), at_least)
        self.failures += 1

    def is_waiting(self, now: datetime) -> bool:
        return self.until is not None and now < self.until

    def clear(self) -> None:
        self.failures, self.until = 0, None
