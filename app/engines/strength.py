"""How a fact fades, and how saying it again brings it back."""

from datetime import datetime, timedelta

HALF_LIFE = timedelta(days=180)
REINFORCEMENT = 0.5
SAID_ONCE = 0.8


def faded(strength: float, since: datetime, now: datetime) -> float:
    """Returns what a strength that was set at `since` has faded to by `now`."""
    return current(strength, now - since, is_held=False)


def current(strength: float, age: timedelta, *, is_held: bool) -> float:
    """Returns a fact's strength, `age` after it was set. One that is pinned, or held in a file, does not fade."""
    return 1.0 if is_held else float(strength * 0.5 ** max(age / HALF_LIFE, 0.0))


def reinforced(strength: float, since: datetime, said_at: datetime) -> tuple[float, datetime]:
    """Returns the strength of a fact that is said again, and the time that it is true for.

    History is read newest first, so `said_at` may be earlier than `since`.
    """
    at = max(since, said_at)
    before = faded(strength, since, at)
    return before + (1 - before) * faded(REINFORCEMENT, said_at, at), at
