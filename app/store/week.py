"""Reads what was said and done between two moments."""

from collections.abc import Iterator
from datetime import datetime

from sqlmodel import Session

from app.domain.turns import Turn, TurnKind
from app.store.sql import run, stored_time

_KINDS = {kind.value: kind for kind in TurnKind}
_TURNS = """
    SELECT project_id, kind, text, message_id, at, context FROM turn
    WHERE session_id = ? AND at > ? AND at <= ? AND kind NOT IN ('command', 'failed_command', 'question', 'wait')
    AND NOT rewound ORDER BY id"""


def standing_turns(db: Session, session_id: str, start: datetime, end: datetime) -> Iterator[tuple[int, Turn]]:
    """Yields a session's turns of that time, each with its project. Commands and what was rewound are left out."""
    rows = run(db, _TURNS, session_id, stored_time(start), stored_time(end))
    for project_id, kind, text, message_id, at, context in rows:
        said_at = datetime.fromisoformat(f"{at}+00:00")
        yield project_id, Turn(_KINDS[kind], text, session_id, message_id, said_at, "", context=context)
