"""Decides which of the sessions that a program drives are read: by default, those with a person at the other end."""

from app.agents import attendance
from app.agents.reader import Row
from app.system.settings import Settings

PERSON, SETTING = "a person is there", "the setting is all"


def reason_to_admit(settings: Settings, state: Row) -> str:
    """Returns why a driven session is read, given its reader's state, or an empty string if it is not."""
    wanted = settings.capture.sdk_sessions
    if not state.get("driven") or wanted == "none":
        return ""
    if state["admitted"] == PERSON or attendance.is_a_person(state["signs"]):
        return PERSON
    return SETTING if wanted == "all" else ""
