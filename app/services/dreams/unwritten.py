"""Finds the decided findings whose losing words are still in a file, where the agent reads them."""

from sqlmodel import Session, col, or_, select

from app.domain.facts import Status
from app.domain.findings import Resolution
from app.store.tables import DecisionRow, FactRow, FindingRow

# The actions of the decisions that can follow the one on a finding.
EDIT_FILE, LEAVE_FILE = "edit-file", "leave-file"

_LEFT = select(DecisionRow.id).where(
    DecisionRow.finding_id == FindingRow.id, DecisionRow.action == LEAVE_FILE, ~col(DecisionRow.undone)
)
_LOSER = select(FactRow.id).where(
    or_(FactRow.id == FindingRow.first_id, FactRow.id == FindingRow.second_id),
    col(FactRow.status).in_((Status.SUPERSEDED, Status.RETIRED)),
    col(FactRow.in_file),
    ~col(FactRow.org),
)
_UNWRITTEN = select(FindingRow).where(
    col(FindingRow.resolution).in_((Resolution.KEEP_NEWER, Resolution.KEEP_OLDER, Resolution.RETIRE)),
    _LOSER.exists(),
    ~_LEFT.exists(),
)


def list_unwritten(db: Session, project_id: int | None) -> list[FindingRow]:
    """Returns them, the latest first. The team's file is not the person's to mend, and does not count."""
    query = _UNWRITTEN.order_by(col(FindingRow.id).desc())
    if project_id is not None:
        query = query.where(or_(FindingRow.project_id == project_id, col(FindingRow.project_id).is_(None)))
    return list(db.exec(query))


def is_unwritten(db: Session, finding: FindingRow) -> bool:
    return db.exec(_UNWRITTEN.where(FindingRow.id == finding.id)).first() is not None
