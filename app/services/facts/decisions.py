"""The changes that can be made to a fact, and the record by which each is undone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session

from app.domain.errors import Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind
from app.engines.strength import reinforced
from app.engines.text import shorten
from app.services.facts.fact_entry import checked_text
from app.services.facts.ledger import fact_identity
from app.store import facts, findings
from app.store.tables import DecisionRow, FactRow, ProjectRow

_UNDOABLE = {"status", "text", "superseded_by", "strength", "strength_at", "reviewed_at", "pinned", "project_id"}


@dataclass(frozen=True, slots=True)
class DecisionView:
    id: int
    action: str
    # What changed, a line for each fact.
    changes: list[str]


def prefer(db: Session, winner: FactRow, loser: FactRow, kind: FindingKind, now: datetime) -> None:
    # The loser held until the winner was said, unless it came later and so never replaced it.
    ended_at = winner.stated_at if loser.stated_at < winner.stated_at else now
    confirm(db, winner, now)
    verb = "merged into" if kind is FindingKind.DUPLICATE else "superseded by"
    facts.set_status(db, loser, Status.SUPERSEDED, ended_at, f"{verb} fact {winner.id}")
    loser.superseded_by = winner.id


def confirm(db: Session, fact: FactRow, now: datetime) -> None:
    fact.strength, fact.strength_at = reinforced(fact.strength, fact.strength_at, now)
    if fact.status is not Status.ACTIVE:
        facts.set_status(db, fact, Status.ACTIVE, now, "accepted")


def reword(db: Session, fact: FactRow, text: str, now: datetime, reason: str = "edited") -> None:
    _refuse_if_in_file(db, fact)
    fact.text = checked_text(text)
    facts.set_status(db, fact, fact.status, now, reason)
    _read_anew(db, fact)


def move_under(db: Session, fact: FactRow, heading: str) -> None:
    fact.heading = heading
    _read_anew(db, fact)


def rescope(db: Session, fact: FactRow, project_id: int | None, now: datetime) -> None:
    """To one project or, with None, to all of the person's."""
    _refuse_if_in_file(db, fact)
    if fact.org:
        raise Refused(f"Fact {fact.id} is your team's.", "Add one of your own instead.")
    if project_id is not None and db.get(ProjectRow, project_id) is None:
        raise Refused(f"The project that fact {fact.id} came from is gone.")
    if same := facts.with_identity(db, project_id, fact.identity):
        raise Refused(f"Fact {same[0].id} ({same[0].status}) already says that there.")
    fact.project_id, fact.judged = project_id, False
    facts.set_status(db, fact, fact.status, now, "moved to one project" if project_id else "moved to every project")
    _drop_open_findings(db, fact)


def pin(db: Session, fact: FactRow, now: datetime, *, pinned: bool) -> None:
    # It did not fade while it was pinned, so it starts to now.
    fact.pinned, fact.strength, fact.strength_at = pinned, 1.0, now
    facts.set_status(db, fact, fact.status, now, "pinned" if pinned else "unpinned")


def _refuse_if_in_file(db: Session, fact: FactRow) -> None:
    if fact.in_file:
        raise Refused(f"Fact {fact.id} is kept in {_file_of(db, fact)}.", "Edit it there; Dormouse follows the file.")


def _read_anew(db: Session, fact: FactRow) -> None:
    fact.identity, fact.judged = fact_identity(fact.text, fact.heading), False
    _drop_open_findings(db, fact)


def _drop_open_findings(db: Session, fact: FactRow) -> None:
    """They were about the fact as it was. The next dream finds again whatever still holds."""
    for finding in findings.involving(db, fact.id):
        if finding.resolution is None:
            db.delete(finding)


def _file_of(db: Session, fact: FactRow) -> str:
    kept = next(row for row in facts.evidence_rows(db, fact.id) if row.path and not row.removed_from_file)
    return f"{kept.path}, line {kept.line}"


def snapshot(fact: FactRow) -> dict[str, Any]:
    return fact.model_dump(mode="json", include=_UNDOABLE)


def record(
    db: Session, action: str, finding_id: int | None, involved: list[FactRow], before: dict[int, Any], now: datetime
) -> DecisionView:
    changed = [fact for fact in involved if snapshot(fact) != before[fact.id]]
    for fact in changed:
        fact.reviewed_at = now
    changes = [{"id": fact.id, "before": before[fact.id], "after": snapshot(fact)} for fact in changed]
    decision = DecisionRow(at=now, action=action, finding_id=finding_id, changes=changes)
    db.add(decision)
    db.flush()
    return DecisionView(decision.id, action, [_described(db, fact) for fact in changed])


def revert(db: Session, change: dict[str, Any], now: datetime) -> str:
    fact = facts.get(db, change["id"])
    # An older record lacks some of the fields, and did not change those.
    current = snapshot(fact)
    before, after = current | change["before"], current | change["after"]
    if (fact.status, fact.text) != (after["status"], after["text"]):
        raise Refused(f"Fact {fact.id} has changed since that decision.", "Undo the later decision first.")
    if fact.text != before["text"]:
        reword(db, fact, before["text"], now, "edit undone")
    if fact.status != before["status"]:
        facts.set_status(db, fact, Status(before["status"]), now, "decision undone")
    if before["project_id"] != after["project_id"]:
        rescope(db, fact, before["project_id"], now)
    if before["pinned"] != after["pinned"]:
        pin(db, fact, now, pinned=before["pinned"])
    if current["strength_at"] == after["strength_at"]:
        fact.strength, fact.strength_at = before["strength"], datetime.fromisoformat(before["strength_at"])
    fact.superseded_by = before["superseded_by"]
    fact.reviewed_at = before["reviewed_at"] and datetime.fromisoformat(before["reviewed_at"])
    return _described(db, fact)


def _described(db: Session, fact: FactRow) -> str:
    line = f"Fact {fact.id} is {fact.status}{' and pinned' * fact.pinned}: {shorten(fact.text, 120)}"
    if fact.in_file and fact.status is not Status.ACTIVE:
        return f"{line} (It is still in {_file_of(db, fact)}, where the agent reads it.)"
    return line
