"""Applies one staged action to the facts, and takes it back."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlmodel import Session

from app.domain.actions import LOSSY, Action, ActionKind
from app.domain.facts import Statement, Status
from app.domain.findings import FindingKind
from app.engines.text import text_hash
from app.services.facts import decisions, ledger
from app.store import facts
from app.store.tables import EvidenceRow, FactRow

Receipt = dict[str, Any]

_CHECKSUMMED = {"text", "status", "project_id", "pinned", "in_file", "stated_at"}
# What further evidence moves, besides what a decision does.
_WEIGHED = ("confidence", "significance", "stated_at", "created_at")


def resting_on_facts(db: Session, action: Action) -> Action:
    checksums = {f"fact {fact_id}": _checksum(db, fact_id) for fact_id in action.fact_ids}
    return replace(action, rests_on=checksums | action.rests_on)


def changed_fact(db: Session, action: Action) -> str:
    """Why the action can no longer be trusted, or nothing."""
    for fact_id in action.fact_ids:
        if (checksum := _checksum(db, fact_id)) != action.rests_on[f"fact {fact_id}"]:
            return f"Fact {fact_id} has {'changed' if checksum else 'gone'} since the plan was made."
    return ""


def apply(db: Session, project_id: int | None, action: Action, now: datetime) -> Receipt:
    if action.statement:
        return _add(db, project_id, action.statement, action.fact_ids, now)
    first, *others = involved = [facts.get(db, fact_id) for fact_id in action.fact_ids]
    before = [decisions.snapshot(fact) for fact in involved]
    match action.kind:
        case ActionKind.PROMOTE:
            decisions.confirm(db, first, now)
        case ActionKind.IMPROVE:
            decisions.reword(db, first, action.text, now)
        case ActionKind.MERGE_DUPLICATES:
            for other in others:
                decisions.prefer(db, first, other, FindingKind.DUPLICATE, now)
        case ActionKind.PROPOSE_FORGET:
            # Any others are the facts that outdate it.
            facts.set_status(db, first, Status.RETIRED, now, "retired by a dream")
    changed = [(fact, was) for fact, was in zip(involved, before, strict=True) if decisions.snapshot(fact) != was]
    # A promotion that needs no review is a language model's doing, and no ruling of the person's.
    for fact, _ in changed if action.needs_review or action.kind in LOSSY else ():
        fact.reviewed_at = now
    return {"changes": [{"id": fact.id, "before": was, "after": decisions.snapshot(fact)} for fact, was in changed]}


def undo(db: Session, receipt: Receipt, now: datetime) -> None:
    for change in receipt["changes"]:
        if db.get(FactRow, change["id"]):
            decisions.revert(db, change, now)
    if fact := db.get(FactRow, receipt.get("fact_id", 0)):
        for row in facts.evidence_rows(db, fact.id):
            if row.id in receipt["evidence"]:
                db.delete(row)
        remaining = facts.evidence_rows(db, fact.id)
        if not remaining and fact.reviewed_at is None:
            db.delete(fact)
        elif receipt["weighed"] and all(row.id < min(receipt["evidence"], default=0) for row in remaining):
            earlier = FactRow.model_validate(fact.model_dump() | receipt["weighed"])
            fact.sqlmodel_update(earlier.model_dump(include=set(_WEIGHED)))
    db.flush()


def _add(db: Session, project_id: int | None, statement: Statement, onto: tuple[int, ...], now: datetime) -> Receipt:
    same = facts.with_identity(db, project_id, ledger.fact_identity(statement.text, statement.heading))
    if (known := next(iter([*facts.by_id(db, onto), *same]), None)) is None:
        fact = ledger.create(db, project_id, statement, now)
        return {"changes": [], "fact_id": fact.id, "evidence": _ids(facts.evidence_rows(db, fact.id)), "weighed": {}}
    before, weighed = decisions.snapshot(known), known.model_dump(mode="json", include=set(_WEIGHED))
    cited = _ids(facts.evidence_rows(db, known.id))
    ledger.restate(db, known, statement)
    return {
        "changes": [{"id": known.id, "before": before, "after": decisions.snapshot(known)}],
        "fact_id": known.id,
        "evidence": [row_id for row_id in _ids(facts.evidence_rows(db, known.id)) if row_id not in cited],
        "weighed": weighed,
    }


def _ids(rows: list[EvidenceRow]) -> list[int]:
    return [row.id for row in rows]


def _checksum(db: Session, fact_id: int) -> str:
    row = db.get(FactRow, fact_id)
    return text_hash(row.model_dump_json(include=_CHECKSUMMED)) if row else ""
