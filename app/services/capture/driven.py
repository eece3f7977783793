"""Decides which of the sessions that a program drives are read: by default, those with a person at the other end."""

from app.agents import attendance
from app.agents.reader import Row
from app.system.settings import Settings


def admits(settings: Settings, state: Row) -> bool:
    """Says whether to read a driven session, given its reader's state."""
    wanted = settings.capture.sdk_sessions
    if not state.get("driven") or wanted == "none":
        return False
    return wanted == "all" or bool(state.get("admitted")) or attendance.is_a_person(state["signs"])
