"""Shows dreams to people: the timeline, and reports that lose detail as they age."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NotRequired, TypedDict, cast

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.domain.dreams import Clarity, Depth, RunState, Trigger
from app.domain.errors import NotFound
from app.engines.report import FINDINGS_SHOWN, LIFETIME, THEMES_SHOWN, clarity
from app.services.base.context import Context
from app.services.dreams.inbox import FindingView, view_findings
from app.store.tables import DreamRow, FindingRow, ProjectRow


class SeedView(TypedDict):
    kind: str
    text: str
    session_id: str
    # Older reports name none.
    message_id: NotRequired[str]
    fact_ids: list[int]


@dataclass(frozen=True, slots=True)
class DreamView:
    id: int
    project: str
    cycle_type: Depth
    trigger: Trigger
    state: RunState
    fault: str
    started_at: datetime
    inputs_considered: int | None
    contradiction_count: int | None
    # Of every kind.
    finding_count: int
    # Inputs in a language that the judge cannot read.
    not_judged: int | None
    clarity: Clarity | None
    expires_at: datetime | None
    tone: str | None
    shape: str | None
    themes: list[str]
    seeds: list[SeedView]
    findings: list[FindingView]


class Reports:
    """Reads dream reports, each with as much detail as its age allows."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def one(self, dream_id: int) -> DreamView:
        with self._context.database.read() as db:
            if row := db.get(DreamRow, dream_id):
                return self._view(db, row, with_findings=True)
        raise NotFound(f"There is no dream {dream_id}.", "See `dormouse dream reports`.")

    def timeline(self, project_id: int | None, limit: int, before: datetime | None = None) -> list[DreamView]:
        """Returns every run, newest first, without findings."""
        query = _newest(project_id).limit(limit)
        if before:
            query = query.where(DreamRow.started_at <= before)
        with self._context.database.read() as db:
            return [self._view(db, row, with_findings=False) for row in db.exec(query).all()]

    def current(self, project_id: int | None) -> list[DreamView]:
        """Returns the reports that have not yet faded away, newest first."""
        unfaded = col(DreamRow.finished_at) > self._context.now() - LIFETIME
        with self._context.database.read() as db:
            rows = db.exec(_newest(project_id).where(DreamRow.state == RunState.DONE, unfaded)).all()
            return [self._view(db, row, with_findings=True) for row in rows]

    def _view(self, db: Session, row: DreamRow, *, with_findings: bool) -> DreamView:
        now = self._context.now()
        finished_at = row.finished_at if row.state is RunState.DONE else None
        stage = clarity(finished_at, now) if finished_at else None
        shown = row.finding_ids[: FINDINGS_SHOWN[stage]] if stage and with_findings else []
        findings = view_findings(db, [found for number in shown if (found := db.get(FindingRow, number))], now)
        return DreamView(
            row.id,
            db.get_one(ProjectRow, row.project_id).root,
            row.depth,
            row.trigger,
            row.state,
            row.fault,
            row.started_at,
            row.inputs_considered,
            row.contradiction_count,
            len(row.finding_ids),
            row.not_judged,
            stage,
            finished_at + LIFETIME if finished_at else None,
            None if stage is Clarity.GONE else row.tone,
            row.shape if stage in (Clarity.CLEAR, Clarity.FUZZY) else None,
            row.themes[: THEMES_SHOWN[stage]] if stage else [],
            cast(list[SeedView], row.seeds) if stage is Clarity.CLEAR else [],
            findings if stage is Clarity.CLEAR else [_without_quotes(finding) for finding in findings],
        )


def _newest(project_id: int | None) -> SelectOfScalar[DreamRow]:
    query = select(DreamRow).order_by(col(DreamRow.id).desc())
    return query if project_id is None else query.where(DreamRow.project_id == project_id)


def _without_quotes(finding: FindingView) -> FindingView:
    return replace(finding, facts=[replace(fact, evidence=[]) for fact in finding.facts])
