"""How a fact fades, and how saying it again brings it back."""

from datetime import datetime, timedelta

HALF_LIFE = timedelta(days=180)
REINFORCEMENT = 0.5
SAID_ONCE = 0.8


def faded(strength: float, since: datetime, now: datetime) -> float:
    return float(strength * 0.5 ** max((now - since) / HALF_LIFE, 0.0))


def reinforced(strength: float, since: datetime, said_at: datetime) -> tuple[float, datetime]:
    """The new strength and the time it is true for. History is read newest first, so `said_at` may be earlier."""
    at = max(since, said_at)
    current = faded(strength, since, at)
    return current + (1 - current) * faded(REINFORCEMENT, said_at, at), at
