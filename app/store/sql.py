"""Plain SQL for what runs once or more for every transcript, where the ORM would cost more than the reading."""

from typing import Any

from sqlalchemy import CursorResult
from sqlmodel import Session


def run(db: Session, statement: str, *values: object) -> CursorResult[*tuple[Any, ...]]:
    """Unlike a query of the session's, this does not see changes to rows that have not been flushed."""
    return db.connection().exec_driver_sql(statement, values)
