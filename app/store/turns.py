"""Reads and writes turns, each stored once however many forks copy it."""

import json
import sys
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import ColumnElement, func, update
from sqlmodel import Session, col, select

from app.domain.turns import COMMAND_KINDS, PERSON_KINDS, Turn, TurnKind
from app.store.batches import in_batches
from app.store.sql import run, run_for_each
from app.store.tables import EvidenceRow, ProjectRow, TurnRow

AWAITS_RULES = "rules"
AWAITS_MODEL = "model"
AWAITED = (AWAITS_RULES, AWAITS_MODEL)
# In place of a step: the classifier cannot read this turn.
OTHER_LANGUAGE = "language"
# In turns. Looking further back would make a very long session slower with each prompt.
LONGEST_REWIND = 5000

_TYPED = (TurnKind.PROMPT, TurnKind.ARGUMENTS)
_BY_THE_PERSON = col(TurnRow.kind).in_(PERSON_KINDS) & ~col(TurnRow.rewound)
_COPIED = ("session_id", "message_id", "part", "kind", "text", "context", "thread", "at", "final", "branch")


def sessions_holding(db: Session, message_ids: Iterable[str]) -> dict[str, str]:
    """Returns the session that already holds each of these messages."""
    query = "SELECT message_id, session_id FROM turn WHERE message_id IN (SELECT value FROM json_each(?))"
    return dict(run(db, query, json.dumps(list(message_ids))))


def add(db: Session, turns: Collection[Turn], projects: Mapping[str, int]) -> None:
    """Stores turns of one session, given the project of each folder. Marks those that extraction has to look at."""
    last_command = (
        f"SELECT kind FROM turn WHERE session_id = ? AND kind IN {_sql(COMMAND_KINDS)} ORDER BY id DESC LIMIT 1"
    )
    after_failure = run(db, last_command, next(iter(turns)).session_id).fetchone() == (TurnKind.FAILED_COMMAND,)
    rows = []
    for turn in turns:
        needs_extraction = turn.kind in PERSON_KINDS
        if turn.kind in COMMAND_KINDS:
            failed = turn.kind is TurnKind.FAILED_COMMAND
            needs_extraction, after_failure = after_failure and not failed, failed
        said = turn.session_id, turn.message_id, turn.part, str(turn.kind), turn.text, turn.context, turn.thread
        at = turn.at.isoformat(" ", "microseconds").removesuffix("+00:00")
        awaits = AWAITS_RULES if needs_extraction else None
        rows.append((*said, at, int(turn.final), turn.branch, projects[turn.folder], awaits))
    columns = ", ".join(_COPIED)
    insert = f"INSERT INTO turn ({columns}, project_id, awaits, rewound) VALUES ({'?, ' * (len(_COPIED) + 2)}0)"
    run_for_each(db, insert, rows)


def hand_over(db: Session, message_ids: Iterable[str], session_id: str) -> None:
    """Moves these messages, and the evidence that quotes them, to another session."""
    for batch in in_batches(message_ids):
        for table in (TurnRow, EvidenceRow):
            db.exec(update(table).where(col(table.message_id).in_(batch)).values(session_id=session_id))


def mark_rewound(db: Session, session_id: str, added: int) -> list[str]:
    """Marks the turns that were taken back, and returns the message ids of the prompts that were newly replaced.

    Of prompts that continue from the same message, only the last stands, and nothing between them but commits.
    A second terminal on one session looks the same, so the turns between are only hidden, and their facts stay.
    """
    recent = "SELECT id, message_id, thread, kind, rewound FROM turn WHERE session_id = ? ORDER BY id DESC LIMIT ?"
    query = f"SELECT id, message_id, thread FROM ({recent}) WHERE kind = 'prompt' AND thread != '' AND NOT rewound"
    prompts = sorted(run(db, query, session_id, added + LONGEST_REWIND))
    latest = {thread: turn_id for turn_id, _, thread in prompts}
    replaced = [(turn_id, latest[thread], message) for turn_id, message, thread in prompts if latest[thread] != turn_id]
    mark = (
        "UPDATE turn SET rewound = 1, awaits = iif(id = ?2, NULL, awaits)"
        " WHERE session_id = ?1 AND id >= ?2 AND id < ?3 AND kind != 'commit'"
    )
    run_for_each(db, mark, ((session_id, first, end) for first, end, _ in replaced))
    return [message for *_, message in replaced]


def waiting(
    db: Session, step: str, limit: int, project_id: int | None = None, *, among: Collection[int] | None = None
) -> list[TurnRow]:
    """Reads the turns that wait for this step of extraction, newest first."""
    query = select(TurnRow).where(TurnRow.awaits == step, _included(project_id))
    if among is not None:
        query = query.where(col(TurnRow.id).in_(among))
    return list(db.exec(query.order_by(col(TurnRow.at).desc(), col(TurnRow.id)).limit(limit)))


def count_waiting(db: Session, project_id: int | None = None) -> int:
    query = select(func.count()).select_from(TurnRow).where(col(TurnRow.awaits).in_(AWAITED))
    return db.exec(query.where(_included(project_id))).one()


def count_in_other_languages(db: Session) -> int:
    return db.exec(select(func.count()).select_from(TurnRow).where(TurnRow.awaits == OTHER_LANGUAGE)).one()


def _included(project_id: int | None) -> ColumnElement[bool]:
    """Returns the condition that a turn's project is not excluded, and is the given one if there is one.

    Nothing is learned from an excluded project, not even from turns that were stored before.
    """
    included = select(ProjectRow.id).where(ProjectRow.capture)
    return col(TurnRow.project_id).in_(included if project_id is None else included.where(ProjectRow.id == project_id))


def count_prompts(db: Session, session_id: str | None = None) -> int:
    query = select(func.count(col(TurnRow.message_id).distinct())).where(col(TurnRow.kind).in_(PERSON_KINDS))
    return db.exec(query if session_id is None else query.where(TurnRow.session_id == session_id)).one()


def opening_prompts(db: Session, session_id: str, limit: int = 8) -> list[str]:
    query = f"SELECT text FROM turn WHERE session_id = ? AND kind IN {_sql(_TYPED)} AND NOT rewound ORDER BY id LIMIT ?"
    return [text for (text,) in run(db, query, session_id, limit)]


def last_reply(db: Session, session_id: str, before: int | None = None) -> str:
    """Returns the agent's last words, put together from the rows that share its reply's id."""
    query = "SELECT text, thread FROM turn WHERE session_id = ? AND kind = 'reply' AND NOT rewound AND id < ?"
    recent = run(
        db, f"{query} ORDER BY id DESC LIMIT 8", session_id, sys.maxsize if before is None else before
    ).fetchall()
    return "\n\n".join(text for text, thread in reversed(recent) if thread == recent[0][1])


def reply_just_before(db: Session, turn: TurnRow) -> str:
    """Returns what the agent last said or asked before a turn, unless the person has spoken since."""
    asking = (TurnKind.REPLY, TurnKind.QUESTION)
    spoken = f"session_id = ? AND id < ? AND kind IN {_sql((*asking, *PERSON_KINDS))} AND NOT rewound"
    query = f"SELECT kind, text, project_id FROM turn WHERE {spoken} ORDER BY id DESC LIMIT 1"
    found = run(db, query, turn.session_id, turn.id).fetchone()
    return str(found[1]) if found and found[0] in asking and found[2] == turn.project_id else ""


def not_rewound(db: Session, session_id: str, after: int = 0, through: int | None = None) -> list[TurnRow]:
    """Returns a stretch of a session in order, without the turns that were taken back."""
    query = select(TurnRow).where(TurnRow.session_id == session_id, TurnRow.id > after, ~col(TurnRow.rewound))
    return list(db.exec((query if through is None else query.where(TurnRow.id <= through)).order_by(col(TurnRow.id))))


def person_before(db: Session, session_id: str, before: int, limit: int) -> list[TurnRow]:
    """Returns the person's last turns in a session before this one, the latest first."""
    own = select(TurnRow).where(TurnRow.session_id == session_id, TurnRow.id < before, _BY_THE_PERSON)
    return list(db.exec(own.order_by(col(TurnRow.id).desc()).limit(limit)))


def prompts_holding(db: Session, turn: TurnRow, words: str, limit: int) -> list[str]:
    """Returns the person's turns in the project's other sessions that have these very words."""
    others = TurnRow.project_id == turn.project_id, TurnRow.session_id != turn.session_id, _BY_THE_PERSON
    return list(db.exec(select(TurnRow.text).where(*others, func.instr(TurnRow.text, words) > 0).limit(limit)))


def following(db: Session, turn: TurnRow, limit: int) -> list[TurnRow]:
    """Returns the next turns of a turn's session that are in its project, and were not taken back."""
    later = select(TurnRow).where(TurnRow.session_id == turn.session_id, TurnRow.id > turn.id, ~col(TurnRow.rewound))
    return list(db.exec(later.where(TurnRow.project_id == turn.project_id).order_by(col(TurnRow.id)).limit(limit)))


def last_id(db: Session, session_id: str) -> int:
    return db.exec(select(func.max(TurnRow.id)).where(TurnRow.session_id == session_id)).one() or 0


def command_before(db: Session, session_id: str, before: int) -> TurnRow | None:
    query = select(TurnRow).where(
        TurnRow.session_id == session_id, col(TurnRow.kind).in_(COMMAND_KINDS), TurnRow.id < before
    )
    return db.exec(query.order_by(col(TurnRow.id).desc()).limit(1)).first()


def as_turn(row: TurnRow) -> Turn:
    return Turn(folder="", **{name: getattr(row, name) for name in _COPIED})


def _sql(kinds: Iterable[TurnKind]) -> str:
    return "('" + "', '".join(kinds) + "')"
