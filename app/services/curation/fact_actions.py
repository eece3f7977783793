"""Applies one staged action to the facts."""

from dataclasses import replace
from datetime import datetime

from sqlmodel import Session

from app.domain.actions import LOSSY, Action, ActionKind
from app.domain.facts import Status
from app.domain.findings import FindingKind
from app.engines.text import text_hash
from app.services.facts import edits
from app.services.facts.decisions import Recorder
from app.store import facts
from app.store.tables import FactRow

_CHECKSUMMED = {"text", "status", "project_id", "pinned", "in_file", "stated_at"}


def resting_on_facts(db: Session, action: Action) -> Action:
    """Returns the action with a checksum of each of its facts, so that a later change to one is noticed."""
    checksums = {f"fact {fact_id}": _checksum(db, fact_id) for fact_id in action.fact_ids}
    return replace(action, rests_on=checksums | action.rests_on)


def changed_fact(db: Session, action: Action) -> str:
    """Returns why the action can no longer be trusted, or nothing."""
    for fact_id in action.fact_ids:
        if (checksum := _checksum(db, fact_id)) != action.rests_on[f"fact {fact_id}"]:
            return f"Fact {fact_id} has {'changed' if checksum else 'gone'} since the plan was made."
    return ""


def apply(db: Session, recorder: Recorder, project_id: int | None, action: Action, now: datetime) -> None:
    involved = [facts.get(db, fact_id) for fact_id in action.fact_ids]
    if action.statement:
        recorder.add(project_id, action.statement, *involved[:1])
        return
    first, *others = involved
    # A promotion that needs no review is a language model's doing, and no ruling of the person's.
    with recorder.watching(involved, reviewed=action.needs_review or action.kind in LOSSY):
        match action.kind:
            case ActionKind.PROMOTE:
                edits.confirm(db, first, now)
            case ActionKind.IMPROVE:
                edits.reword(db, first, action.text, now)
            case ActionKind.MERGE_DUPLICATES:
                for other in others:
                    edits.prefer(db, first, other, FindingKind.DUPLICATE, now)
            case ActionKind.PROPOSE_FORGET:
                # Any others are the facts that outdate it.
                facts.set_status(db, first, Status.RETIRED, now, "retired by a dream")


def _checksum(db: Session, fact_id: int) -> str:
    row = db.get(FactRow, fact_id)
    return text_hash(row.model_dump_json(include=_CHECKSUMMED)) if row else ""
