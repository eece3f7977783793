"""Rebuilds a session's working memory from its turns. It is never stored, so it cannot disagree with them."""

import threading
from dataclasses import dataclass, field

from sqlmodel import Session

from app.domain.monologue import Remark, WorkingMemory
from app.engines.monologue.memory import remember
from app.engines.monologue.topics import remark
from app.store import suggestions, turns
from app.store.tables import SessionRow

SESSIONS_KEPT = 24
CORRECTIONS_COMPARED = 300


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    through: int = 0
    turn_edits: int = 0
    memory: WorkingMemory = field(default_factory=WorkingMemory)


class Replay:
    """Replays sessions, and keeps a checkpoint for the latest few so that only new turns are read."""

    def __init__(self) -> None:
        self._checkpoints: dict[tuple[str, int | None], _Checkpoint] = {}
        self._lock = threading.Lock()

    def memory(self, db: Session, session: SessionRow, only_in: int | None = None) -> WorkingMemory:
        """Returns a session's working memory as of the last turn that the monologue has seen.

        With `only_in`, it is made of the turns that were said in that project.
        """
        key = session.id, only_in
        with self._lock:
            known, through = self._checkpoints.pop(key, _Checkpoint()), session.considered_through
            # A rewind, a fork or forgetting may have changed turns that went into the checkpoint.
            if known.through > through or known.turn_edits != session.turn_edits:
                known = _Checkpoint()
            memory = known.memory
            for row in turns.not_rewound(db, session.id, known.through, through):
                if only_in in (None, row.project_id):
                    memory = remember(memory, turns.as_turn(row))
            self._checkpoints[key] = _Checkpoint(through, session.turn_edits, memory)
            if len(self._checkpoints) > SESSIONS_KEPT:
                del self._checkpoints[next(iter(self._checkpoints))]
            return memory


def corrections_elsewhere(db: Session, session: SessionRow) -> list[Remark]:
    """Returns the latest corrections made in the project's other sessions."""
    found = suggestions.corrections(db, session.project_id, session.id, CORRECTIONS_COMPARED)
    return [remark(text, turns.as_turn(turn)) for text, turn in found]
