"""Reads and writes findings, and what people decided about them."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import cache
from itertools import permutations

from sqlalchemy import BindParameter, bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from app.domain.errors import NotFound
from app.domain.facts import Status
from app.domain.findings import BEYOND_DOUBT, CONFLICTS, Finding, FindingKind, Resolution, Settled
from app.store.tables import FactRow, FindingRow, OpinionRow

_HOLDING = (Status.ACTIVE, Status.CANDIDATE)
# Enough to put a finding that touches a dream seed ahead of every other of its kind.
SEED_LIFT = 0.5


def get(db: Session, finding_id: int) -> FindingRow:
    if row := db.get(FindingRow, finding_id):
        return row
    raise NotFound(f"There is no finding {finding_id}.", "See `dormouse findings list`.")


def fact_ids(row: FindingRow) -> tuple[int, ...]:
    return tuple(fact_id for fact_id in (row.first_id, row.second_id) if fact_id is not None)


def list_open(db: Session, project_id: int | None) -> list[FindingRow]:
    """Returns the undecided findings whose facts all still hold, best first."""
    query = _open()
    if project_id is not None:
        query = query.where(or_(FindingRow.project_id == project_id, col(FindingRow.project_id).is_(None)))
    return list(db.exec(query))


def rivals(db: Session, project_id: int | None, wanted: Collection[int]) -> dict[int, set[int]]:
    """Returns, for each wanted fact, those that it is beyond doubt in open conflict with, in a project or any."""
    return _partners(db, project_id, wanted, lambda row: row.kind in CONFLICTS and not is_doubtful(row))


def duplicates(db: Session, project_id: int | None, wanted: Collection[int]) -> dict[int, set[int]]:
    """Returns, for each wanted fact, those that an open finding calls its duplicates."""
    return _partners(db, project_id, wanted, lambda row: row.kind is FindingKind.DUPLICATE)


def is_doubtful(row: FindingRow) -> bool:
    return row.kind in CONFLICTS and own_score(row) < BEYOND_DOUBT


def _partners(
    db: Session, project_id: int | None, wanted: Collection[int], counts: Callable[[FindingRow], bool]
) -> dict[int, set[int]]:
    found: dict[int, set[int]] = {fact_id: set() for fact_id in wanted}
    for row in db.exec(_touching(), params={"wanted": list(wanted)}):
        if counts(row) and (project_id is None or row.project_id in (project_id, None)):
            for one, other in permutations(fact_ids(row), 2):
                found.get(one, set()).add(other)
    return found


def stale_among(db: Session, wanted: Collection[int]) -> set[int]:
    """Returns those of some facts that have an open finding of being stale."""
    rows = db.exec(_touching(), params={"wanted": list(wanted)})
    return {row.first_id for row in rows if row.kind is FindingKind.STALE and row.first_id}


@cache
def _touching() -> SelectOfScalar[FindingRow]:
    """Returns the query for the open findings of some facts. It is built once, since each prompt asks it thrice."""
    wanted: BindParameter[list[int]] = bindparam("wanted", expanding=True)
    return _open().where(or_(col(FindingRow.first_id).in_(wanted), col(FindingRow.second_id).in_(wanted)))


@cache
def _open() -> SelectOfScalar[FindingRow]:
    first, second = aliased(FactRow), aliased(FactRow)
    return (
        select(FindingRow)
        .outerjoin(first, col(first.id) == FindingRow.first_id)
        .outerjoin(second, col(second.id) == FindingRow.second_id)
        .where(col(FindingRow.resolution).is_(None))
        .where(*(or_(col(side.id).is_(None), col(side.status).in_(_HOLDING)) for side in (first, second)))
        .order_by(col(FindingRow.score).desc(), col(FindingRow.id))
    )


def by_facts(db: Session, project_id: int | None) -> dict[tuple[int, ...], FindingRow]:
    """Returns a project's findings by the ids of their facts, open or decided, without breaches or those on a line."""
    query = select(FindingRow).where(or_(FindingRow.project_id == project_id, col(FindingRow.project_id).is_(None)))
    rows = db.exec(query.where(FindingRow.kind != FindingKind.BREACH, col(FindingRow.path).is_(None)))
    return {fact_ids(row): row for row in rows}


def save(
    db: Session, project_id: int | None, found: Sequence[Finding], checked: Collection[int], now: datetime
) -> None:
    """Adds new findings and refreshes open ones. A decided pair is left alone."""
    known = by_facts(db, project_id)
    for finding in found:
        ids, passages = zip(*sorted(zip(finding.fact_ids, finding.passages, strict=True)), strict=True)
        user_scope = all(db.get_one(FactRow, fact_id).project_id is None for fact_id in ids)
        fresh = FindingRow(
            project_id=None if user_scope else project_id,
            kind=finding.kind,
            first_id=ids[0],
            second_id=ids[1] if ids[1:] else None,
            first_passage=passages[0],
            second_passage=passages[1] if ids[1:] else None,
            score=finding.score,
            detail=finding.detail,
            has_opinion=finding.has_opinion,
            found_at=now,
        )
        if (row := known.pop(ids, None)) is None:
            db.add(fresh)
        elif row.resolution is None and not (row.has_opinion and _passages(row) == _passages(fresh)):
            fresh.score = round(fresh.score + _seed_lift(row), 3)
            row.sqlmodel_update(
                fresh.model_dump(include={"kind", "first_passage", "second_passage", "score", "detail", "has_opinion"})
            )
    for ids, row in known.items():
        # A stale fact is fresh again once the repository has what it names.
        if len(ids) == 1 and ids[0] in checked and row.resolution is None:
            db.delete(row)


def settled(db: Session) -> list[Settled]:
    """Returns the decided findings about facts, for an export. A breach is about one session's plan, and stays."""
    about_facts = (FindingRow.kind != FindingKind.BREACH, col(FindingRow.first_id).is_not(None))
    rows = db.exec(select(FindingRow).where(*about_facts).order_by(col(FindingRow.id)))
    return [Settled(row.kind, list(fact_ids(row)), row.resolution, row.note) for row in rows if row.resolution]


def settle(db: Session, decided: Settled, now: datetime) -> None:
    """Stores an imported decision, unless this store has its own finding about these facts."""
    first, *others = involved = [db.get_one(FactRow, fact_id) for fact_id in sorted(set(decided.fact_ids))]
    if tuple(fact.id for fact in involved) not in map(fact_ids, involving(db, first.id)):
        row = FindingRow(
            project_id=next((fact.project_id for fact in involved if fact.project_id), None),
            kind=decided.kind,
            first_id=first.id,
            second_id=others[0].id if others else None,
            first_passage=first.text,
            second_passage=others[0].text if others else None,
            score=0,
            detail="",
            found_at=now,
            resolution=decided.resolution,
            note=decided.note,
        )
        db.add(row)


def raise_for_seed(row: FindingRow) -> None:
    """Raises the score of a finding that touches a dream seed, once only."""
    if not row.seeded:
        row.seeded, row.score = True, round(row.score + SEED_LIFT, 3)


def own_score(row: FindingRow) -> float:
    """Returns a finding's score without what a dream seed added."""
    return round(row.score - _seed_lift(row), 3)


def opinion_detail(opinion: OpinionRow) -> str:
    return (
        f"The language model thinks that {'these conflict' if opinion.conflict else 'both can hold'}: {opinion.reason}"
    )


def add_opinion(row: FindingRow, score: float, opinion: OpinionRow) -> None:
    """Adds an opinion to a finding. Later dreams leave it in, for as long as the finding is about the same words."""
    row.has_opinion = True
    row.score = round(score + _seed_lift(row), 3)
    row.detail = f"{row.detail} {opinion_detail(opinion)}".strip()


def _seed_lift(row: FindingRow) -> float:
    return SEED_LIFT if row.seeded else 0.0


def _passages(row: FindingRow) -> tuple[str, str | None]:
    return row.first_passage, row.second_passage


def involving(db: Session, fact_id: int) -> list[FindingRow]:
    return list(db.exec(select(FindingRow).where(or_(FindingRow.first_id == fact_id, FindingRow.second_id == fact_id))))


def reopen_lost_by(db: Session, fact_id: int) -> None:
    """Reopens the findings that were decided by dropping a fact, now that this one holds again."""
    for row in involving(db, fact_id):
        if row.resolution in (Resolution.KEEP_NEWER, Resolution.KEEP_OLDER, Resolution.RETIRE):
            row.resolution = None
