"""Marks what was forgotten, so that it is known and dropped when it is read again. Marks are hashes, not text."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import datetime
from enum import StrEnum

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, select

from app.store.tables import ForgottenRow


class Kind(StrEnum):
    SESSION = "session"
    MESSAGE = "message"
    TITLE = "title"
    OUTPUT = "output"
    NOTE = "note"


IsForgotten = Callable[[Kind, str], bool]


def output_key(subject: str, at: datetime) -> str:
    return f"{at.timestamp()} {subject}"


def note_key(project_id: int | None, identity: str) -> str:
    return f"{project_id} {identity}"


def mark(db: Session, kind: Kind, keys: Iterable[str]) -> None:
    if rows := [{"mark": _hashed(kind, key)} for key in set(keys)]:
        db.connection().execute(insert(ForgottenRow).on_conflict_do_nothing(), rows)


def checker(db: Session) -> IsForgotten:
    """Returns a function that says whether something was forgotten.

    It costs next to nothing in a store that has forgotten nothing.
    """
    if db.exec(select(ForgottenRow.mark).limit(1)).first() is None:
        return lambda kind, key: False
    asked = "SELECT 1 FROM forgotten WHERE mark = ?"
    return lambda kind, key: db.connection().exec_driver_sql(asked, (_hashed(kind, key),)).first() is not None


def _hashed(kind: Kind, key: str) -> str:
    return hashlib.sha256(f"{kind} {key}".encode(errors="replace")).hexdigest()[:24]
