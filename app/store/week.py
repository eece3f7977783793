"""Reads what was said and done between two moments."""

from collections.abc import Iterator
from datetime import UTC, datetime

from sqlmodel import Session

from app.domain.turns import Turn, TurnKind
from app.store.sql import run

_KINDS = {kind.value: kind for kind in TurnKind}
_TURNS = """
    SELECT id, project_id, kind, text, message_id, at, context FROM turn
    WHERE session_id = ? AND at > ? AND at <= ? AND kind NOT IN ('command', 'failed_command', 'question', 'wait')
    ORDER BY id"""
_PROMPTS = "SELECT id, thread, rewound FROM turn WHERE session_id = ? AND kind = 'prompt' ORDER BY id"


def standing_turns(db: Session, session_id: str, start: datetime, end: datetime) -> Iterator[tuple[int, Turn]]:
    """Yields a session's turns of that time, each with its project. Commands and what was rewound are left out."""
    abandoned = _abandoned(db, session_id)
    rows = run(db, _TURNS, session_id, _stored(start), _stored(end))
    for turn_id, project_id, kind, text, message_id, at, context in rows:
        while abandoned and turn_id >= abandoned[-1].stop:
            abandoned.pop()
        if not (abandoned and turn_id in abandoned[-1]):
            said_at = datetime.fromisoformat(f"{at}+00:00")
            yield project_id, Turn(_KINDS[kind], text, session_id, message_id, said_at, "", context=context)


def _abandoned(db: Session, session_id: str) -> list[range]:
    """Returns the ids from each rewound prompt up to the one that took its place, the last stretch first.

    Only the prompt is marked, but all that followed from it was taken back too.
    """
    stretches: list[range] = []
    replacements: dict[str, int] = {}
    next_prompt = 1 << 62
    for turn_id, thread, rewound in reversed(run(db, _PROMPTS, session_id).fetchall()):
        if rewound:
            stretches.append(range(turn_id, replacements.get(thread, next_prompt)))
        else:
            replacements[thread] = turn_id
        next_prompt = turn_id
    return stretches


def _stored(at: datetime) -> str:
    return at.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
