"""Reads and writes projects, the folders that belong to them, and one-time milestones."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, delete, update
from sqlmodel import Session, col, select

from app.domain.projects import Identity, comparable, is_on_windows
from app.store import tables
from app.store.tables import FolderRow, MilestoneRow, ProjectRow

FIRST_BACKFILL = "first backfill"

_OWNED = (
    tables.FolderRow,
    tables.SessionRow,
    tables.TurnRow,
    tables.FactRow,
    tables.FindingRow,
    tables.DreamRow,
    tables.NoteFileRow,
    tables.OutputRow,
    tables.InjectionRow,
    tables.StagedRow,
)
# Built once, since each prompt asks it.
_HOLDING = select(ProjectRow).join(FolderRow).where(FolderRow.path == bindparam("folder"))


def list_all(db: Session, among: Collection[int] | None = None) -> list[ProjectRow]:
    """Returns every project, or those of these ids that still exist."""
    query = select(ProjectRow).order_by(col(ProjectRow.id))
    return list(db.exec(query if among is None else query.where(col(ProjectRow.id).in_(among))))


def holding(db: Session, folder: str) -> ProjectRow | None:
    """Returns the project that this very folder is recorded under, if any."""
    found = db.exec(_HOLDING, params={"folder": folder}).first()
    if found is None and is_on_windows(folder):
        wanted = comparable(folder)
        owner = next((owner for path, owner in folders(db).items() if comparable(path) == wanted), None)
        return db.get(ProjectRow, owner) if owner else None
    return found


def identity_of(project: ProjectRow) -> Identity:
    return Identity(project.first_commit, project.last_commit, project.origin)


def folders(db: Session) -> dict[str, int]:
    return dict(db.exec(select(FolderRow.path, FolderRow.project_id)).all())


def merge(db: Session, part: ProjectRow, whole: ProjectRow) -> None:
    """Moves all that belongs to the project `part` into `whole`, and deletes `part`."""
    for table in _OWNED:
        db.exec(update(table).where(col(table.project_id) == part.id).values(project_id=whole.id))
    # The two halves have never been compared with each other.
    db.exec(delete(tables.SearchedRow).where(col(tables.SearchedRow.project_id) == whole.id))
    whole.session_ended_at = max(filter(None, (whole.session_ended_at, part.session_ended_at)), default=None)
    whole.inject = whole.inject and part.inject
    # Where a lost worktree happened to lie says nothing about its repository.
    if not part.excluded_with_parent:
        whole.capture = whole.capture and part.capture
        whole.gaps = whole.gaps + [gap for gap in part.gaps if gap not in whole.gaps]
    db.delete(part)


def is_history_read(db: Session) -> bool:
    """Says whether the first pass over the transcripts has ended."""
    return milestone(db, FIRST_BACKFILL) is not None


def milestone(db: Session, name: str) -> datetime | None:
    """Returns when a milestone was reached, or None if it has not been."""
    row = db.get(MilestoneRow, name)
    return row.at if row else None
