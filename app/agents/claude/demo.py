"""Writes an invented history in Claude Code's formats."""

import json
import os
import re
import subprocess
import tomllib
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from app.agents.claude.layout import slug

TURN = timedelta(minutes=4)
_REPEATED = re.compile(r"^(.*) ×(\d+)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Episode:
    """Something that happened: files changed, or the person asked for a dream or settled a conflict."""

    at: datetime
    root: Path
    write: Callable[[], None] = lambda: None
    dream: str = ""
    # Words of the newer fact.
    keep_newer: str = ""


def write_demo(script: Path, claude: Path, code: Path) -> None:
    for episode in episodes(script, claude, code):
        episode.write()


def episodes(script: Path, claude: Path, code: Path) -> list[Episode]:
    """Returns the episodes of a demo script, in the order that they happened."""
    projects = tomllib.loads(script.read_text(encoding="utf-8"))["project"]
    return sorted((one for project in projects for one in _episodes(project, claude, code)), key=lambda one: one.at)


def _episodes(project: dict[str, Any], claude: Path, code: Path) -> Iterator[Episode]:
    root = code / project["name"]
    transcripts = claude / "projects" / slug(str(root))
    at = _days_ago(project["files_days_ago"])
    yield Episode(at, root, partial(_write_files, project, root, transcripts, at))
    for session in project["session"]:
        at = _days_ago(session["days_ago"])
        yield Episode(at, root, partial(_write_session, transcripts, root, session, at))
    for deletion in project.get("deletion", ()):
        yield Episode(_days_ago(deletion["days_ago"]), root, (transcripts / "memory" / deletion["file"]).unlink)
    for dream in project.get("dream", ()):
        yield Episode(_days_ago(dream["days_ago"]), root, dream=dream["depth"])
    for decision in project.get("decision", ()):
        yield Episode(_days_ago(decision["days_ago"]), root, keep_newer=decision["keep_newer"])


def _days_ago(days: float) -> datetime:
    return datetime.now(UTC) - timedelta(days=days, hours=1)


def _write_files(project: dict[str, Any], root: Path, transcripts: Path, at: datetime) -> None:
    for folder, files in ((root, project["files"]), (transcripts / "memory", project.get("memory", {}))):
        for name, content in files.items():
            _write(folder / name, _REPEATED.sub(_numbered, content), at)
    with suppress(OSError):
        subprocess.run(["git", "init", "--quiet", root], check=False, capture_output=True)


def _numbered(line: re.Match[str]) -> str:
    return "\n".join(line[1].format(n=number + 1) for number in range(int(line[2])))


def _write_session(transcripts: Path, root: Path, session: dict[str, Any], ended_at: datetime) -> None:
    session_id, parent = str(uuid.uuid4()), None
    at = ended_at - TURN * len(session["turns"])
    rows: list[dict[str, Any]] = [{"type": "ai-title", "aiTitle": session["title"], "sessionId": session_id}]
    for place, text in enumerate(session["turns"]):
        at += TURN
        role, row_id = ("user", "assistant")[place % 2], str(uuid.uuid4())
        message = {"id": row_id, "role": role, "content": text if role == "user" else [{"type": "text", "text": text}]}
        where = {"sessionId": session_id, "cwd": str(root), "gitBranch": "main", "timestamp": at.isoformat()}
        rows.append({"type": role, "uuid": row_id, "parentUuid": parent, "message": message, **where})
        parent = row_id
    _write(transcripts / f"{session_id}.jsonl", "".join(json.dumps(row) + "\n" for row in rows), at)


def _write(file: Path, content: str, at: datetime) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content, encoding="utf-8")
    os.utime(file, (at.timestamp(), at.timestamp()))
