"""Finds the sessions that have a running client, going by sessions/<pid>.json."""

import json
import re
from contextlib import suppress
from pathlib import Path

import psutil

from app.system import files

DEAD = "dead"
BUSY = "busy"
WAITING = "waiting"
CLOCK_SLACK_SECONDS = 5


def live_sessions(claude: Path) -> dict[str, str]:
    """Returns the client's status (idle, busy, waiting or DEAD) by session id.

    Only the .json files are read, since the folder's other files are private keys.
    """
    live: dict[str, str] = {}
    for file in (claude / "sessions").glob("*.json"):
        with suppress(OSError, ValueError, OverflowError, RecursionError, psutil.Error):
            match json.loads(files.read_bytes(file)):
                case {"pid": int(pid), "sessionId": str(session_id)} as entry if not _in_other_container(entry):
                    if psutil.pid_exists(pid) and _is_running(pid, entry.get("procStart"), file.stat().st_mtime):
                        live[session_id] = str(entry.get("status", ""))
                    else:
                        live.setdefault(session_id, DEAD)
    return live


def _in_other_container(entry: dict[str, object]) -> bool:
    """Says whether the client ran in another pid namespace, so that its pid means nothing here."""
    theirs, ours = re.search(r"pid:\[\d+\]", str(entry.get("pidDomain"))), Path("/proc/self/ns/pid")
    return theirs is not None and not (ours.exists() and str(ours.readlink()) == theirs[0])


def _is_running(pid: int, recorded_start: object, written_at: float) -> bool:
    """Says whether the process with this pid is still the client.

    A killed client leaves its file behind, and its pid may since have gone to another process.
    """
    process = psutil.Process(pid)
    if process.status() == psutil.STATUS_ZOMBIE:
        return False
    stat = Path(f"/proc/{pid}/stat")
    if recorded_start and stat.exists():
        return stat.read_bytes().rpartition(b")")[2].split()[19].decode() == str(recorded_start)
    return process.create_time() <= written_at + CLOCK_SLACK_SECONDS
