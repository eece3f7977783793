"""Reads the demo's script as episodes, each of which writes its files."""

import os
import re
import tomllib
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from app.agents.claude.layout import slug
from app.agents.demo.repository import DemoRepository
from app.agents.demo.transcripts import claude_transcript, codex_transcript
from app.system.paths import Paths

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


def episodes(script: Path, paths: Paths, code: Path) -> list[Episode]:
    """Returns the episodes of a demo script, in the order that they happened."""
    projects = tomllib.loads(script.read_text(encoding="utf-8"))["project"]
    return sorted((one for project in projects for one in _episodes(project, paths, code)), key=lambda one: one.at)


def _episodes(project: dict[str, Any], paths: Paths, code: Path) -> Iterator[Episode]:
    root = code / project["name"]
    memory = paths.claude / "projects" / slug(str(root)) / "memory"
    at = _days_ago(project["files_days_ago"])
    yield Episode(at, root, partial(_write_files, project, root, memory, at))
    for session in project["session"]:
        at = _days_ago(session["days_ago"])
        yield Episode(at, root, partial(_write_session, paths, root, session, at))
    for deletion in project.get("deletion", ()):
        yield Episode(_days_ago(deletion["days_ago"]), root, (memory / deletion["file"]).unlink)
    for dream in project.get("dream", ()):
        yield Episode(_days_ago(dream["days_ago"]), root, dream=dream["depth"])
    for decision in project.get("decision", ()):
        yield Episode(_days_ago(decision["days_ago"]), root, keep_newer=decision["keep_newer"])


def _days_ago(days: float) -> datetime:
    return datetime.now(UTC) - timedelta(days=days, hours=1)


def _write_files(project: dict[str, Any], root: Path, memory: Path, at: datetime) -> None:
    for folder, files in ((root, project["files"]), (memory, project.get("memory", {}))):
        for name, content in files.items():
            _write(folder / name, _REPEATED.sub(_numbered, content), at)
    DemoRepository(root, at).create()


def _numbered(line: re.Match[str]) -> str:
    return "\n".join(line[1].format(n=number + 1) for number in range(int(line[2])))


def _write_session(paths: Paths, root: Path, session: dict[str, Any], ended_at: datetime) -> None:
    # The same in every run, so that the manual can name it.
    session_id = uuid.uuid5(uuid.NAMESPACE_OID, session["title"])
    if session.get("agent") == "codex":
        file = paths.agent_folder("CODEX_HOME", ".codex") / "sessions" / f"{ended_at:%Y/%m/%d}"
        file /= f"rollout-{ended_at:%Y-%m-%dT%H-%M-%S}-{session_id}.jsonl"
        _write(file, codex_transcript(session_id, session, root, ended_at), ended_at)
    else:
        file = paths.claude / "projects" / slug(str(root)) / f"{session_id}.jsonl"
        _write(file, claude_transcript(session_id, session, root, ended_at), ended_at)


def _write(file: Path, content: str, at: datetime) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content, encoding="utf-8")
    os.utime(file, (at.timestamp(), at.timestamp()))
