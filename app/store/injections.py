"""Records what each session was given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete
from sqlmodel import Session, col, select

from app.store.tables import InjectionRow

KEPT_FOR = timedelta(days=30)
# An injection that quotes earlier fixes has this as its `output`, followed by their keys.
FIXES = "fixes: "

# Built once, since each prompt asks it.
_OF_SESSION = select(InjectionRow).where(InjectionRow.session_id == bindparam("session")).order_by(col(InjectionRow.id))


@dataclass(frozen=True, slots=True)
class Given:
    """What is in a session's context now."""

    session_id: str | None = None
    # When its context last started afresh; None if it never did.
    since: datetime | None = None
    # The text that each fact had, since an edited fact is news again.
    facts: dict[int, str] = field(default_factory=dict)
    outputs: frozenset[str] = frozenset()
    # The keys of the earlier fixes that it was told of.
    fixes: frozenset[str] = frozenset()


def of_session(db: Session, session_id: str) -> list[InjectionRow]:
    return list(db.exec(_OF_SESSION, params={"session": session_id}))


def given(session_id: str, rows: Sequence[InjectionRow]) -> Given:
    """Returns what a session's injections have given it since its context last started afresh."""
    start = max((place for place, row in enumerate(rows) if row.fresh_context), default=None)
    current = rows[start or 0 :]
    return Given(
        session_id,
        None if start is None else rows[start].at,
        {fact["id"]: fact["text"] for row in current for fact in row.facts},
        frozenset(row.output for row in current),
        frozenset(key for row in current if quotes_fixes(row) for key in row.output.removeprefix(FIXES).split()),
    )


def quotes_fixes(row: InjectionRow) -> bool:
    return row.output.startswith(FIXES)


def forget_old(db: Session, now: datetime) -> None:
    db.exec(delete(InjectionRow).where(col(InjectionRow.at) < now - KEPT_FOR))
