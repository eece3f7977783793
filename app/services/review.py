"""A person's decisions about findings and facts. Each is recorded, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlmodel import Session, col, select

from app.domain.errors import BadInput, NotFound, Refused
from app.domain.facts import Status
from app.domain.findings import Resolution
from app.services import decisions
from app.services.context import Context
from app.services.decisions import DecisionView
from app.services.fact_entry import checked_text
from app.services.inbox import older_first
from app.store import facts, findings
from app.store.tables import DecisionRow, FindingRow

_FOR_ONE_FACT = (Resolution.RETIRE, Resolution.EDIT, Resolution.DISMISS)
_FOR_PAIRS = tuple(resolution for resolution in Resolution if resolution is not Resolution.RETIRE)


class Review:
    def __init__(self, context: Context) -> None:
        self._context = context

    def resolve(
        self, finding_id: int, resolution: Resolution, text: str = "", fact_id: int | None = None
    ) -> DecisionView:
        """`text` is the new wording for an edit, or the scope in which a fact (by default the newer) holds."""
        with self._deciding() as (db, now):
            finding = findings.get(db, finding_id)
            involved = older_first(db, finding)
            _check(db, finding, resolution)
            chosen = [fact for fact in involved if fact_id in (None, fact.id)]
            if not chosen:
                raise BadInput(f"Fact {fact_id} is not part of finding {finding_id}.")
            before = {fact.id: decisions.snapshot(fact) for fact in involved}
            finding.resolution = resolution
            match resolution:
                case Resolution.KEEP_NEWER | Resolution.KEEP_OLDER:
                    loser, winner = involved if resolution is Resolution.KEEP_NEWER else involved[::-1]
                    decisions.prefer(db, winner, loser, finding.kind, now)
                case Resolution.BOTH_HOLD if text.strip():
                    finding.note = checked_text(text)
                    if not chosen[-1].in_file:
                        decisions.reword(db, chosen[-1], f"{chosen[-1].text.rstrip('.')} ({finding.note})", now)
                case Resolution.EDIT:
                    decisions.reword(db, chosen[-1], text, now)
                case Resolution.RETIRE:
                    facts.set_status(db, involved[0], Status.RETIRED, now, f"retired after a {finding.kind} finding")
            return decisions.record(db, resolution, finding.id, involved, before, now)

    def accept(self, fact_id: int) -> DecisionView:
        with self._deciding() as (db, now):
            fact = facts.get(db, fact_id)
            if fact.status is Status.ACTIVE:
                raise Refused(f"Fact {fact_id} is already active.")
            before = {fact.id: decisions.snapshot(fact)}
            decisions.confirm(db, fact, now)
            findings.reopen_lost_by(db, fact.id)
            return decisions.record(db, "accept", None, [fact], before, now)

    def reject(self, fact_id: int) -> DecisionView:
        with self._deciding() as (db, now):
            fact = facts.get(db, fact_id)
            if fact.status is Status.RETIRED:
                raise Refused(f"Fact {fact_id} is already retired.")
            before = {fact.id: decisions.snapshot(fact)}
            facts.set_status(db, fact, Status.RETIRED, now, "rejected")
            return decisions.record(db, "reject", None, [fact], before, now)

    def undo(self, decision_id: int | None = None) -> DecisionView:
        """Without an id, the latest decision that still stands."""
        with self._deciding() as (db, now):
            standing = select(DecisionRow).where(~col(DecisionRow.undone)).order_by(col(DecisionRow.id).desc())
            decision = db.exec(standing.where(DecisionRow.id == decision_id) if decision_id else standing).first()
            if decision is None:
                raise NotFound("There is no such decision to undo.")
            changes = [decisions.revert(db, change, now) for change in decision.changes]
            if decision.finding_id is not None:
                finding = findings.get(db, decision.finding_id)
                finding.resolution, finding.note = None, ""
            decision.undone = True
            return DecisionView(decision.id, f"undo {decision.action}", changes)

    @contextmanager
    def _deciding(self) -> Iterator[tuple[Session, datetime]]:
        with self._context.database.write() as db:
            yield db, self._context.now()
        self._context.activity.changed()


def _check(db: Session, finding: FindingRow, resolution: Resolution) -> None:
    if finding not in findings.list_open(db, finding.project_id):
        raise Refused(f"Finding {finding.id} is no longer open.", "`dormouse undo` takes back a decision.")
    allowed = _FOR_ONE_FACT if finding.second_id is None else _FOR_PAIRS
    if resolution not in allowed:
        raise BadInput(f"“{resolution}” does not apply to a {finding.kind} finding.", f"Use {', '.join(allowed)}.")
