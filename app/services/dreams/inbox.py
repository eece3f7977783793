"""Shows findings to people, whatever their facts came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from app.domain.facts import Evidence, Speaker
from app.domain.findings import FindingKind, Resolution, Settled
from app.services.base.context import Context
from app.services.facts.fact_list import FactView, view_facts
from app.store import facts, findings
from app.store.tables import FactRow, FindingRow, ProjectRow, TurnRow


@dataclass(frozen=True, slots=True)
class FindingView:
    id: int
    kind: FindingKind
    # These three run from the older fact to the newer.
    fact_ids: list[int]
    facts: list[FactView]
    passages: list[str]
    # In a breach, what the assistant said that it would do.
    plan: Evidence | None
    score: float
    seeded: bool
    detail: str
    found_at: datetime
    resolution: Resolution | None
    note: str
    # For a line of an instruction file, which may belong to no fact. The passage is then that line.
    file: str | None = None
    line: int | None = None
    # That line as it should be, if there is no doubt about it.
    replacement: str = ""
    # None if it holds in every project.
    project: str | None = None
    # The agent is not told of a conflict that is in doubt.
    doubtful: bool = False


def older_first(db: Session, row: FindingRow) -> list[FactRow]:
    """Returns a finding's facts by when each was last said: after A, B and A again, A is the newer."""
    involved = (facts.get(db, fact_id) for fact_id in findings.fact_ids(row))
    return sorted(involved, key=lambda fact: (fact.stated_at, fact.id))


def view_findings(db: Session, rows: Sequence[FindingRow], now: datetime) -> list[FindingView]:
    sides = [older_first(db, row) for row in rows]
    distinct = list({fact.id: fact for pair in sides for fact in pair}.values())
    views = {view.id: view for view in view_facts(db, distinct, now)}
    return [
        FindingView(
            row.id,
            row.kind,
            [fact.id for fact in pair],
            [views[fact.id] for fact in pair],
            [row.first_passage if fact.id == row.first_id else row.second_passage or "" for fact in pair]
            or [row.first_passage],
            _plan(db, row),
            row.score,
            row.seeded,
            row.detail,
            row.found_at,
            row.resolution,
            row.note,
            row.path,
            row.line,
            (row.path and row.second_passage) or "",
            db.get_one(ProjectRow, row.project_id).root if row.project_id else None,
            findings.is_doubtful(row),
        )
        for row, pair in zip(rows, sides, strict=True)
    ]


def _plan(db: Session, row: FindingRow) -> Evidence | None:
    if row.plan_turn_id is None:
        return None
    turn = db.get_one(TurnRow, row.plan_turn_id)
    return Evidence(Speaker.ASSISTANT, row.second_passage or "", turn.at, turn.session_id, turn.message_id)


class Inbox:
    """Lists the findings that are open, and those that were decided."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def settled(self) -> list[Settled]:
        with self._context.database.read() as db:
            return findings.settled(db)

    def open_findings(self, project_id: int | None, limit: int | None = None) -> list[FindingView]:
        with self._context.database.read() as db:
            return view_findings(db, findings.list_open(db, project_id)[:limit], self._context.now())
