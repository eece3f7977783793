"""Writes an invented history in Claude Code's formats."""

import json
import os
import subprocess
import tomllib
import uuid
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from app.agents.claude.layout import slug


def write_demo(script: Path, claude: Path, code: Path) -> None:
    for project in tomllib.loads(script.read_text(encoding="utf-8"))["project"]:
        root = code / project["name"]
        transcripts = claude / "projects" / slug(str(root))
        written_at = datetime.now(UTC) - timedelta(days=project["files_days_ago"])
        for folder, files in ((root, project["files"]), (transcripts / "memory", project.get("memory", {}))):
            for name, content in files.items():
                _write(folder / name, content, written_at)
        with suppress(OSError):
            subprocess.run(["git", "init", "--quiet", root], check=False, capture_output=True)
        for session in project["session"]:
            _write_session(transcripts, root, session)


def _write_session(transcripts: Path, root: Path, session: dict[str, Any]) -> None:
    session_id, parent = str(uuid.uuid4()), None
    at = datetime.now(UTC) - timedelta(days=session["days_ago"], hours=1)
    rows: list[dict[str, Any]] = [{"type": "ai-title", "aiTitle": session["title"], "sessionId": session_id}]
    for place, text in enumerate(session["turns"]):
        at += timedelta(minutes=2)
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
