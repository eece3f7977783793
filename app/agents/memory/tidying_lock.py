"""Claude Code's lock on a memory folder that it is tidying.

The file holds the client's process id, and its time is when the tidying began. It stays there afterwards, as the date
of the last one. So, as for the client itself, it is held only for an hour and while that process lives.
"""

import time
from pathlib import Path

import psutil

from app.domain.errors import Refused
from app.system import files

NAME = ".consolidate-lock"
HELD_FOR_SECONDS = 3600


class BeingTidied(Refused):
    """Claude Code holds a memory folder."""


def reason_to_wait(folder: Path) -> str:
    """Says why a folder must not be written now, or returns an empty string."""
    try:
        age = time.time() - (folder / NAME).stat().st_mtime
    except OSError:
        return ""
    # A time far ahead comes from a wrong clock, and must not hold the folder until then.
    if abs(age) >= HELD_FOR_SECONDS or not _holder_may_live(folder / NAME):
        return ""
    until = time.strftime("%H:%M", time.localtime(time.time() - age + HELD_FOR_SECONDS))
    return f"Claude Code is tidying {folder}, or just has: its {NAME} holds until that session ends, or {until}."


def require_free(folder: Path) -> None:
    if reason := reason_to_wait(folder):
        raise BeingTidied(reason, "Nothing was changed. Try again then.")


def _holder_may_live(lock: Path) -> bool:
    try:
        pid = int(files.read_bytes(lock))
        return pid > 0 and psutil.pid_exists(pid)
    except OverflowError:
        return False
    except (OSError, ValueError):
        # It may be only half written, or in a later client's format.
        return True
