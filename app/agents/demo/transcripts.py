"""Writes a demo session as Claude Code or Codex would have."""

import json
import uuid
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any

from app.agents.demo.repository import DemoRepository

TURN = timedelta(minutes=4)

Row = dict[str, Any]


def claude_transcript(session_id: uuid.UUID, session: Row, root: Path, ended_at: datetime) -> str:
    """Returns the transcript, and makes the session's renames and commits."""
    rows: list[Row] = [{"type": "ai-title", "aiTitle": session["title"], "sessionId": str(session_id)}]
    speakers, parent = cycle(("user", "assistant")), None
    for at, turn in _timed(session["turns"], ended_at):
        if isinstance(turn, str):
            messages = [(next(speakers), {"type": "text", "text": turn})]
        else:
            messages = _step(turn, f"toolu_{session_id.hex}_{len(rows)}", DemoRepository(root, at))
        for role, block in messages:
            row_id = str(uuid.uuid5(session_id, str(len(rows))))
            where = {"sessionId": str(session_id), "cwd": str(root), "gitBranch": "main", "timestamp": at.isoformat()}
            message = {"id": row_id, "role": role, "content": [block]}
            rows.append({"type": role, "uuid": row_id, "parentUuid": parent, "message": message, **where})
            parent = row_id
    return _lines(rows)


def codex_transcript(session_id: uuid.UUID, session: Row, root: Path, ended_at: datetime) -> str:
    """Returns the transcript of a session that is all talk."""
    turns = list(_timed(session["turns"], ended_at))
    meta = {"id": str(session_id), "cwd": str(root), "source": "cli", "git": {"branch": "main"}}
    events = [(turns[0][0], "session_meta", meta)]
    for (at, text), kind in zip(turns, cycle(("user_message", "agent_message"))):
        events.append((at, "event_msg", {"type": kind, "message": text}))
    return _lines({"timestamp": at.isoformat(), "type": kind, "payload": payload} for at, kind, payload in events)


def _step(step: Row, call: str, repository: DemoRepository) -> list[tuple[str, Row]]:
    """Returns the messages of something that the agent does between a prompt and its reply."""
    if "say" in step:
        return [("assistant", {"type": "text", "text": step["say"]})]
    if "rename" in step:
        old, new = step["rename"]
        (repository.root / old).rename(repository.root / new)
        tool, arguments, output = "Bash", {"command": f"git mv {old} {new}"}, ""
    elif "commit" in step:
        tool, arguments = "Bash", {"command": f'git commit -am "{step["commit"]}"'}
        output = repository.commit(step["commit"])
    elif "edit" in step:
        tool, arguments, output = "Edit", {"file_path": str(repository.root / step["edit"])}, "Edited."
    else:
        tool, arguments = "Bash", {"command": step["run"]}
        output = f"Exit code 1\n{step['error']}" if "error" in step else ""
    return [
        ("assistant", {"type": "tool_use", "id": call, "name": tool, "input": arguments}),
        ("user", {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": "error" in step}),
    ]


def _timed(turns: list[Any], ended_at: datetime) -> Iterator[tuple[datetime, Any]]:
    return ((ended_at - TURN * (len(turns) - place), turn) for place, turn in enumerate(turns, 1))


def _lines(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)
