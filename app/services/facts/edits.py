"""Makes changes to a stored fact."""

from datetime import datetime

from sqlmodel import Session

from app.domain.errors import Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind
from app.engines.strength import reinforced
from app.services.facts.fact_entry import checked_text
from app.services.facts.ledger import fact_identity
from app.store import facts, findings
from app.store.tables import FactRow, ProjectRow


def prefer(db: Session, winner: FactRow, loser: FactRow, kind: FindingKind, now: datetime) -> None:
    """Confirms the winner, and marks the loser as superseded by it.

    In a merge the winner takes over the loser's pin and its wider scope. If a file ties it to its project, both stay.
    """
    # The loser held until the winner was said, unless it came later and so never replaced it.
    ended_at = winner.stated_at if loser.stated_at < winner.stated_at else now
    confirm(db, winner, now)
    if kind is FindingKind.DUPLICATE and loser.project_id is None and winner.project_id is not None:
        if winner.in_file:
            return
        _move(db, winner, None, now)
    if kind is FindingKind.DUPLICATE and loser.pinned and not winner.pinned:
        pin(db, winner, now, pinned=True)
    verb = "merged into" if kind is FindingKind.DUPLICATE else "superseded by"
    facts.set_status(db, loser, Status.SUPERSEDED, ended_at, f"{verb} fact {winner.id}")
    loser.superseded_by = winner.id


def confirm(db: Session, fact: FactRow, now: datetime) -> None:
    """Strengthens a fact and makes it active."""
    fact.strength, fact.strength_at = reinforced(fact.strength, fact.strength_at, now)
    if fact.status is not Status.ACTIVE:
        facts.set_status(db, fact, Status.ACTIVE, now, "accepted")


def reword(db: Session, fact: FactRow, text: str, now: datetime, reason: str = "edited") -> None:
    _refuse_if_in_file(db, fact)
    fact.text = checked_text(text)
    facts.set_status(db, fact, fact.status, now, reason)
    _reset_after_rewording(db, fact)


def move_under(db: Session, fact: FactRow, heading: str) -> None:
    fact.heading = heading
    _reset_after_rewording(db, fact)


def rescope(db: Session, fact: FactRow, project_id: int | None, now: datetime) -> None:
    """Moves a fact to one project or, with None, to all of the person's."""
    _refuse_if_in_file(db, fact)
    if fact.org:
        raise Refused(f"Fact {fact.id} is your team's.", "Add one of your own instead.")
    if project_id is not None and db.get(ProjectRow, project_id) is None:
        raise Refused(f"The project that fact {fact.id} came from is gone.")
    if same := facts.with_identity(db, project_id, fact.identity):
        raise Refused(f"Fact {same[0].id} ({same[0].status}) already says that there.")
    _move(db, fact, project_id, now)


def _move(db: Session, fact: FactRow, project_id: int | None, now: datetime) -> None:
    fact.project_id, fact.judged = project_id, False
    facts.set_status(db, fact, fact.status, now, "moved to one project" if project_id else "moved to every project")
    drop_open_findings(db, fact)


def pin(db: Session, fact: FactRow, now: datetime, *, pinned: bool) -> None:
    # It did not fade while it was pinned, so it starts to now.
    fact.pinned, fact.strength, fact.strength_at = pinned, 1.0, now
    facts.set_status(db, fact, fact.status, now, "pinned" if pinned else "unpinned")


def _refuse_if_in_file(db: Session, fact: FactRow) -> None:
    if fact.in_file:
        raise Refused(f"Fact {fact.id} is kept in {file_of(db, fact)}.", "Edit it there; Dormouse follows the file.")


def _reset_after_rewording(db: Session, fact: FactRow) -> None:
    fact.identity, fact.judged = fact_identity(fact.text, fact.heading), False
    drop_open_findings(db, fact)


def drop_open_findings(db: Session, fact: FactRow) -> None:
    """Deletes a fact's open findings, which were about it as it was.

    The next dream finds again whatever still holds.
    """
    for finding in findings.involving(db, fact.id):
        if finding.resolution is None:
            db.delete(finding)


def file_of(db: Session, fact: FactRow) -> str:
    """Returns the path and line at which a file holds a fact."""
    kept = next(row for row in facts.evidence_rows(db, fact.id) if row.path and not row.removed_from_file)
    return f"{kept.path}, line {kept.line}"
