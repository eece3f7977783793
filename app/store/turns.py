"""Turns, each stored once however many forks copy it."""

from collections.abc import Iterable, Sequence

from sqlalchemy import func, insert, update
from sqlmodel import Session, col, select

from app.domain.turns import PERSON_KINDS, Turn, TurnKind
from app.store.database import in_batches
from app.store.tables import EvidenceRow, TurnRow

AWAITS_RULES = "rules"
AWAITS_MODEL = "model"

_COMMANDS = (TurnKind.COMMAND, TurnKind.FAILED_COMMAND)
_COPIED = ("session_id", "message_id", "part", "kind", "text", "context", "thread", "at", "final")


def holders(db: Session, message_ids: Iterable[str]) -> dict[str, str]:
    """The session that already holds each of these messages."""
    query = select(TurnRow.message_id, TurnRow.session_id)
    rows = (db.exec(query.where(col(TurnRow.message_id).in_(batch))) for batch in in_batches(message_ids))
    return {message_id: session_id for batch in rows for message_id, session_id in batch}


def add(db: Session, turns: Sequence[tuple[Turn, int]]) -> None:
    """Turns of one session, each with its project. Marks those that extraction has to look at."""
    last_command = command_before(db, turns[0][0].session_id)
    after_failure = last_command is not None and last_command.kind is TurnKind.FAILED_COMMAND
    rows = []
    for turn, project_id in turns:
        telling = turn.kind in PERSON_KINDS or (after_failure and turn.kind is TurnKind.COMMAND)
        if turn.kind in _COMMANDS:
            after_failure = turn.kind is TurnKind.FAILED_COMMAND
        copied = {name: getattr(turn, name) for name in _COPIED}
        rows.append(copied | {"project_id": project_id, "rewound": False, "awaits": AWAITS_RULES if telling else None})
    db.connection().execute(insert(TurnRow), rows)


def hand_over(db: Session, message_ids: Iterable[str], session_id: str) -> None:
    for batch in in_batches(message_ids):
        for table in (TurnRow, EvidenceRow):
            db.exec(update(table).where(col(table.message_id).in_(batch)).values(session_id=session_id))


def mark_rewound(db: Session, session_id: str) -> list[str]:
    """Of prompts that continue from the same message, only the last stands. Returns those newly found not to."""
    query = select(TurnRow).where(TurnRow.session_id == session_id, TurnRow.kind == TurnKind.PROMPT)
    prompts = db.exec(query.where(TurnRow.thread != "", ~col(TurnRow.rewound)).order_by(col(TurnRow.id))).all()
    latest = {row.thread: row for row in prompts}
    abandoned = [row for row in prompts if latest[row.thread] is not row]
    for row in abandoned:
        row.rewound, row.awaits = True, None
    return [row.message_id for row in abandoned]


def waiting(db: Session, step: str, limit: int, project_id: int | None = None) -> list[TurnRow]:
    query = select(TurnRow).where(TurnRow.awaits == step).order_by(col(TurnRow.at).desc(), col(TurnRow.id))
    return list(db.exec((query if project_id is None else query.where(TurnRow.project_id == project_id)).limit(limit)))


def count_waiting(db: Session, project_id: int | None = None) -> int:
    query = select(func.count()).select_from(TurnRow).where(col(TurnRow.awaits).in_([AWAITS_RULES, AWAITS_MODEL]))
    return db.exec(query if project_id is None else query.where(TurnRow.project_id == project_id)).one()


def count_prompts(db: Session, session_id: str | None = None) -> int:
    query = select(func.count(col(TurnRow.message_id).distinct())).where(col(TurnRow.kind).in_(PERSON_KINDS))
    return db.exec(query if session_id is None else query.where(TurnRow.session_id == session_id)).one()


def opening_prompts(db: Session, session_id: str, limit: int = 8) -> list[str]:
    query = select(TurnRow.text).where(TurnRow.session_id == session_id, ~col(TurnRow.rewound))
    typed = query.where(col(TurnRow.kind).in_([TurnKind.PROMPT, TurnKind.ARGUMENTS]))
    return list(db.exec(typed.order_by(col(TurnRow.id)).limit(limit)))


def last_reply(db: Session, session_id: str, before: int | None = None) -> str:
    """The agent's last words, put together from the rows that share its reply's id."""
    query = select(TurnRow).where(TurnRow.session_id == session_id, TurnRow.kind == TurnKind.REPLY)
    if before is not None:
        query = query.where(TurnRow.id < before)
    recent = db.exec(query.order_by(col(TurnRow.id).desc()).limit(8)).all()
    return "\n\n".join(row.text for row in reversed(recent) if row.thread == recent[0].thread)


def standing(db: Session, session_id: str, after: int = 0, through: int | None = None) -> list[TurnRow]:
    """A stretch of a session in order, without the prompts that were taken back."""
    query = select(TurnRow).where(TurnRow.session_id == session_id, TurnRow.id > after, ~col(TurnRow.rewound))
    return list(db.exec((query if through is None else query.where(TurnRow.id <= through)).order_by(col(TurnRow.id))))


def last_id(db: Session, session_id: str) -> int:
    return db.exec(select(func.max(TurnRow.id)).where(TurnRow.session_id == session_id)).one() or 0


def count_standing(db: Session, session_id: str, through: int) -> int:
    held = select(func.count()).where(TurnRow.session_id == session_id, TurnRow.id <= through, ~col(TurnRow.rewound))
    return db.exec(held).one()


def command_before(db: Session, session_id: str, before: int | None = None) -> TurnRow | None:
    query = select(TurnRow).where(TurnRow.session_id == session_id, col(TurnRow.kind).in_(_COMMANDS))
    if before is not None:
        query = query.where(TurnRow.id < before)
    return db.exec(query.order_by(col(TurnRow.id).desc()).limit(1)).first()


def as_turn(row: TurnRow) -> Turn:
    return Turn(folder="", **{name: getattr(row, name) for name in _COPIED})
