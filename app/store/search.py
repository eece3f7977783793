"""Searches facts, session summaries and tool output by keyword.

Triggers keep SQLite's full-text index in step with `entry`.
"""

import math
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, func, text
from sqlmodel import Session, col, select

from app.store.tables import EntryRow, FactRow, SessionRow

# In a store of three facts, a word that two of them have is not therefore common.
SMALL_STORE = 100
_IN_PROJECT = "(project_id = :project OR :project IS NULL AND project_id IN (SELECT id FROM project WHERE capture))"
_JOINS = {
    "fact_id": f"fact ON fact.id = fact_id AND status IN :statuses AND ({_IN_PROJECT} OR project_id IS NULL)",
    "session_id": f"session ON session.id = session_id AND {_IN_PROJECT}",
    "output_id": f"output ON output.id = output_id AND {_IN_PROJECT}",
}


def unindexed_facts(db: Session, limit: int) -> list[FactRow]:
    indexed = select(EntryRow).where(EntryRow.fact_id == FactRow.id).exists()
    return list(db.exec(select(FactRow).where(~indexed).order_by(col(FactRow.id).desc()).limit(limit)))


def unindexed_sessions(db: Session) -> list[SessionRow]:
    return list(
        db.exec(select(SessionRow).where(~select(EntryRow).where(EntryRow.session_id == SessionRow.id).exists()))
    )


def matching(
    db: Session, kind: str, project_id: int | None, terms: Collection[str], limit: int, statuses: Iterable[str] = ()
) -> list[tuple[Any, set[str]]]:
    """Returns the best matches by BM25, each as its id with the terms that it shares.

    `kind` is the column of `entry` to go by. With no project, it searches all that are not excluded.
    """
    if not terms:
        return []
    query = text(
        f"SELECT {kind}, entry.terms FROM entry_words CROSS JOIN entry ON entry.id = entry_words.rowid"
        f" CROSS JOIN {_JOINS[kind]} WHERE entry_words MATCH :match ORDER BY bm25(entry_words) LIMIT :limit"
    )
    values = {"match": " OR ".join(f'"{term}"' for term in terms), "project": project_id, "limit": limit}
    if kind == "fact_id":
        query = query.bindparams(bindparam("statuses", list(statuses), expanding=True))
    return [(found, set(held.split()).intersection(terms)) for found, held in db.connection().execute(query, values)]


def rarity(db: Session, terms: Collection[str]) -> dict[str, float]:
    """Rates each term that any entry has: 1 if only one has it, down to 0 if all do."""
    held = text("SELECT term, doc FROM entry_spread WHERE term IN :terms").bindparams(
        bindparam("terms", expanding=True)
    )
    total = max(db.exec(select(func.count()).select_from(EntryRow)).one(), SMALL_STORE)
    return {term: 1 - math.log(count, total) for term, count in db.connection().execute(held, {"terms": list(terms)})}


def drop_deleted_words(db: Session) -> None:
    """Rewrites the full-text index, which until then only notes that words were deleted."""
    db.connection().exec_driver_sql("INSERT INTO entry_words (entry_words) VALUES ('rebuild')")
