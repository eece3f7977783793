"""Stores model work so that it is never done twice: vectors, verdicts, and which passages have been searched."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, SQLModel, col, select

from app.domain.verdicts import Verdict
from app.store.batches import in_batches
from app.store.tables import PassageRow, SearchedRow, VerdictRow


def vectors(db: Session, hashes: Iterable[str]) -> dict[str, bytes]:
    query = select(PassageRow.text_hash, PassageRow.vector)
    rows = (db.exec(query.where(col(PassageRow.text_hash).in_(batch))) for batch in in_batches(hashes))
    return {key: vector for batch in rows for key, vector in batch}


def save_vectors(db: Session, found: Mapping[str, bytes]) -> None:
    _insert_new(db, PassageRow, [{"text_hash": key, "vector": vector} for key, vector in found.items()])


def verdicts_among(db: Session, judge: str, hashes: Collection[str]) -> dict[tuple[str, str], Verdict]:
    found = {}
    for batch in in_batches(hashes):
        for row in db.exec(select(VerdictRow).where(VerdictRow.judge == judge, col(VerdictRow.first).in_(batch))):
            if row.second in hashes:
                found[row.first, row.second] = Verdict(
                    row.conflict, row.duplicate, row.first_announces_change, row.second_announces_change
                )
    return found


def save_verdicts(db: Session, judge: str, verdicts: Mapping[tuple[str, str], Verdict]) -> None:
    rows = [{"judge": judge, "first": a, "second": b, **asdict(verdict)} for (a, b), verdict in verdicts.items()]
    _insert_new(db, VerdictRow, rows)


def searched(db: Session, project_id: int, judge: str) -> dict[str, bool]:
    """Returns the hashes of the passages already searched in a project, each with whether the judge could read it."""
    query = select(SearchedRow.text_hash, SearchedRow.readable)
    return dict(db.exec(query.where(SearchedRow.project_id == project_id, SearchedRow.judge == judge)).all())


def save_searched(db: Session, project_id: int, judge: str, readable: Mapping[str, bool]) -> None:
    rows = [
        {"project_id": project_id, "judge": judge, "text_hash": key, "readable": ok} for key, ok in readable.items()
    ]
    _insert_new(db, SearchedRow, rows)


def _insert_new(db: Session, table: type[SQLModel], rows: list[dict[str, object]]) -> None:
    if rows:
        db.connection().execute(insert(table).on_conflict_do_nothing(), rows)
