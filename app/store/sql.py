"""Runs plain SQL for what is done for every transcript, where the ORM would cost more than the reading."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import cast

from sqlmodel import Session


def run(db: Session, statement: str, *values: object) -> sqlite3.Cursor:
    """Runs one statement. Unlike a query of the session's, it does not see changes that have not been flushed."""
    return driver(db).execute(statement, values)


def run_for_each(db: Session, statement: str, rows: Iterable[Sequence[object]]) -> None:
    driver(db).executemany(statement, rows)


def stored_time(at: datetime) -> str:
    """Returns a moment as the tables hold it."""
    return at.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def define(db: Session, name: str, function: Callable[..., float]) -> None:
    """Lets this session's queries call a Python function."""
    driver(db).create_function(name, -1, function)


def rows_changed(db: Session) -> int:
    """Returns how many rows this connection has ever inserted, updated or deleted."""
    return driver(db).total_changes


def driver(db: Session) -> sqlite3.Connection:
    """Returns the driver's own connection, inside the session's transaction."""
    return cast(sqlite3.Connection, db.connection().connection.dbapi_connection)
