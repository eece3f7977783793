"""A person's decisions about findings and facts. Each is recorded, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, select

from app.domain.errors import BadInput, NotFound, Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind, Resolution
from app.engines.strength import reinforced
from app.engines.text import shorten
from app.services.context import Context
from app.services.fact_entry import checked_text
from app.services.inbox import older_first
from app.services.ledger import fact_identity
from app.store import facts, findings, search
from app.store.tables import DecisionRow, FactRow, FindingRow

_UNDOABLE = {"status", "text", "superseded_by", "strength", "strength_at", "reviewed_at"}
_FOR_ONE_FACT = (Resolution.RETIRE, Resolution.EDIT, Resolution.DISMISS)
_FOR_PAIRS = tuple(resolution for resolution in Resolution if resolution is not Resolution.RETIRE)


@dataclass(frozen=True, slots=True)
class DecisionView:
    id: int
    action: str
    # What changed, a line for each fact.
    changes: list[str]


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
            before = {fact.id: _snapshot(fact) for fact in involved}
            finding.resolution = resolution
            match resolution:
                case Resolution.KEEP_NEWER | Resolution.KEEP_OLDER:
                    loser, winner = involved if resolution is Resolution.KEEP_NEWER else involved[::-1]
                    _prefer(db, winner, loser, finding.kind, now)
                case Resolution.BOTH_HOLD if text.strip():
                    finding.note = checked_text(text)
                    if not chosen[-1].in_file:
                        _reword(db, chosen[-1], f"{chosen[-1].text.rstrip('.')} ({finding.note})", now)
                case Resolution.EDIT:
                    _reword(db, chosen[-1], text, now)
                case Resolution.RETIRE:
                    facts.set_status(db, involved[0], Status.RETIRED, now, f"retired after a {finding.kind} finding")
            return _record(db, resolution, finding.id, involved, before, now)

    def accept(self, fact_id: int) -> DecisionView:
        with self._deciding() as (db, now):
            fact = facts.get(db, fact_id)
            if fact.status is Status.ACTIVE:
                raise Refused(f"Fact {fact_id} is already active.")
            before = {fact.id: _snapshot(fact)}
            _confirm(db, fact, now)
            findings.reopen_lost_by(db, fact.id)
            return _record(db, "accept", None, [fact], before, now)

    def reject(self, fact_id: int) -> DecisionView:
        with self._deciding() as (db, now):
            fact = facts.get(db, fact_id)
            if fact.status is Status.RETIRED:
                raise Refused(f"Fact {fact_id} is already retired.")
            before = {fact.id: _snapshot(fact)}
            facts.set_status(db, fact, Status.RETIRED, now, "rejected")
            return _record(db, "reject", None, [fact], before, now)

    def undo(self, decision_id: int | None = None) -> DecisionView:
        """Without an id, the latest decision that still stands."""
        with self._deciding() as (db, now):
            standing = select(DecisionRow).where(~col(DecisionRow.undone)).order_by(col(DecisionRow.id).desc())
            decision = db.exec(standing.where(DecisionRow.id == decision_id) if decision_id else standing).first()
            if decision is None:
                raise NotFound("There is no such decision to undo.")
            changes = [_revert(db, change, now) for change in decision.changes]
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


def _prefer(db: Session, winner: FactRow, loser: FactRow, kind: FindingKind, now: datetime) -> None:
    # The loser held until the winner was said, unless it came later and so never replaced it.
    ended_at = winner.stated_at if loser.stated_at < winner.stated_at else now
    _confirm(db, winner, now)
    verb = "merged into" if kind is FindingKind.DUPLICATE else "superseded by"
    facts.set_status(db, loser, Status.SUPERSEDED, ended_at, f"{verb} fact {winner.id}")
    loser.superseded_by = winner.id


def _confirm(db: Session, fact: FactRow, now: datetime) -> None:
    fact.strength, fact.strength_at = reinforced(fact.strength, fact.strength_at, now)
    if fact.status is not Status.ACTIVE:
        facts.set_status(db, fact, Status.ACTIVE, now, "accepted")


def _reword(db: Session, fact: FactRow, text: str, now: datetime, reason: str = "edited") -> None:
    if fact.in_file:
        raise Refused(f"Fact {fact.id} is kept in {_file_of(db, fact)}.", "Edit it there; Dormouse follows the file.")
    fact.text = checked_text(text)
    fact.identity, fact.judged = fact_identity(fact.text, fact.heading), False
    facts.set_status(db, fact, fact.status, now, reason)
    search.forget_fact(db, fact.id)
    # They were about the old words. The next dream finds again whatever still holds.
    for finding in findings.involving(db, fact.id):
        if finding.resolution is None:
            db.delete(finding)


def _file_of(db: Session, fact: FactRow) -> str:
    kept = next(row for row in facts.evidence_rows(db, fact.id) if row.path and not row.removed_from_file)
    return f"{kept.path}, line {kept.line}"


def _snapshot(fact: FactRow) -> dict[str, Any]:
    return fact.model_dump(mode="json", include=_UNDOABLE)


def _record(
    db: Session, action: str, finding_id: int | None, involved: list[FactRow], before: dict[int, Any], now: datetime
) -> DecisionView:
    changed = [fact for fact in involved if _snapshot(fact) != before[fact.id]]
    for fact in changed:
        fact.reviewed_at = now
    changes = [{"id": fact.id, "before": before[fact.id], "after": _snapshot(fact)} for fact in changed]
    decision = DecisionRow(at=now, action=action, finding_id=finding_id, changes=changes)
    db.add(decision)
    db.flush()
    return DecisionView(decision.id, action, [_described(db, fact) for fact in changed])


def _revert(db: Session, change: dict[str, Any], now: datetime) -> str:
    fact, before, after = facts.get(db, change["id"]), change["before"], change["after"]
    if (fact.status, fact.text) != (after["status"], after["text"]):
        raise Refused(f"Fact {fact.id} has changed since that decision.", "Undo the later decision first.")
    if fact.text != before["text"]:
        _reword(db, fact, before["text"], now, "edit undone")
    if fact.status != before["status"]:
        facts.set_status(db, fact, Status(before["status"]), now, "decision undone")
    if _snapshot(fact)["strength_at"] == after["strength_at"]:
        fact.strength, fact.strength_at = before["strength"], datetime.fromisoformat(before["strength_at"])
    fact.superseded_by = before["superseded_by"]
    fact.reviewed_at = before["reviewed_at"] and datetime.fromisoformat(before["reviewed_at"])
    return _described(db, fact)


def _described(db: Session, fact: FactRow) -> str:
    line = f"Fact {fact.id} is {fact.status}: {shorten(fact.text, 120)}"
    if fact.in_file and fact.status is not Status.ACTIVE:
        return f"{line} (It is still in {_file_of(db, fact)}, where the agent reads it.)"
    return line
