"""Keeps the findings about lines of instruction files in step with the latest check."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, select

from app.domain.findings import FindingKind, LineFinding
from app.store.tables import FindingRow

_ON_A_LINE = col(FindingRow.path).is_not(None)


def projects_with_open(db: Session) -> set[int]:
    """Returns the projects that have such a finding undecided."""
    owners = db.exec(select(FindingRow.project_id).where(_ON_A_LINE, col(FindingRow.resolution).is_(None)).distinct())
    return {owner for owner in owners if owner is not None}


def add(db: Session, project_id: int, found: Sequence[LineFinding], now: datetime) -> None:
    """Adds findings, but for those whose fact the person has already ruled on as stale."""
    about_facts = (FindingRow.kind == FindingKind.STALE, ~_ON_A_LINE, col(FindingRow.resolution).is_not(None))
    ruled_on = set(db.exec(select(FindingRow.first_id).where(*about_facts)))
    db.add_all(
        FindingRow(project_id=project_id, kind=one.kind, path=one.path, score=one.score, found_at=now, **_fields(one))
        for one in found
        if one.fact_id not in ruled_on
    )


def follow(db: Session, project_id: int, found: Sequence[LineFinding]) -> list[LineFinding]:
    """Moves the stored findings with their lines, deletes the open ones that are mended, and returns what is new."""
    known = defaultdict(list)
    rows = select(FindingRow).where(_ON_A_LINE, FindingRow.project_id == project_id).order_by(col(FindingRow.line))
    for row in db.exec(rows):
        known[_key(row.kind, row.path, row.first_passage)].append(row)
    new = []
    for one in found:
        if same := known[_key(one.kind, one.path, one.text)]:
            same.pop(0).sqlmodel_update(_fields(one))
        else:
            new.append(one)
    for row in (row for left in known.values() for row in left if row.resolution is None):
        db.delete(row)
    return new


def _key(kind: FindingKind, path: str | None, text: str) -> tuple[object, ...]:
    # The line at which a file is cut changes with each edit above it.
    return kind, path, "" if kind is FindingKind.OVERFLOW else text.strip()


def _fields(one: LineFinding) -> dict[str, Any]:
    return {
        "first_id": one.fact_id,
        "line": one.line,
        "first_passage": one.text,
        "second_passage": one.mended or None,
        "detail": one.detail,
    }
