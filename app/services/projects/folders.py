"""Decides which project a folder belongs to."""

import os
from datetime import datetime

from sqlmodel import Session

from app.agents.claude.layout import slug
from app.agents.git import main_checkout, without_worktree
from app.domain.projects import is_home_or_above, is_inside
from app.services.projects import checkouts, exclusion
from app.store import projects
from app.store.tables import FolderRow, ProjectRow


def _lies_within(part: ProjectRow, whole: ProjectRow) -> bool:
    """Says whether a project is a folder that is gone, inside what was the other's repository."""
    if part.is_checkout or not (whole.has_branches or whole.is_checkout) or is_home_or_above(whole.root):
        return False
    return is_inside(part.root, whole.root) and not os.path.isdir(part.root)  # noqa: PTH112


def known_project(db: Session, folder: str) -> ProjectRow | None:
    """Returns the project that a folder was found to be in, unless another repository has taken its place since."""
    known = projects.holding(db, folder)
    if known and known.is_checkout and os.path.isdir(folder) and (checkout := main_checkout(folder)):  # noqa: PTH112
        return known if checkout == known.root and checkouts.is_in_place(known) else None
    return known


def project_for(db: Session, folder: str, now: datetime, session_project: ProjectRow | None = None) -> ProjectRow:
    """Returns the project that a folder belongs to, and creates one if there is none."""
    if known := known_project(db, folder):
        return known
    root, project = without_worktree(folder), None
    if checkout := main_checkout(folder):
        project = checkouts.project_at(db, checkout, now)
    elif session_project and is_inside(root, session_project.root):
        return exclusion.excluded_around(db, root) or session_project
    elif (project := projects.holding(db, root)) is None:
        project = ProjectRow(root=root, first_seen_at=now)
        db.add(project)
        db.flush()
        exclusion.inherit(db, project)
        db.merge(FolderRow(path=root, project_id=project.id))
    db.merge(FolderRow(path=folder, project_id=project.id))
    return project


def reconcile(db: Session, now: datetime) -> None:
    """Joins projects that turn out to be one. History arrives in any order, and folders come and go."""
    for project in projects.list_all(db):
        whole = None if project.is_checkout else _larger_project(db, project, now)
        if whole is not None and whole.id != project.id:
            projects.merge(db, project, whole)
            db.flush()


def _larger_project(db: Session, project: ProjectRow, now: datetime) -> ProjectRow | None:
    if checkout := main_checkout(project.root):
        return checkouts.project_at(db, checkout, now)
    if os.path.isdir(project.root):  # noqa: PTH112 - unlike Path.is_dir, it raises for no path at all
        return None
    for folder, owner in projects.folders(db).items():
        # A project known only by its memory folder has that folder's slug for a root.
        if owner != project.id and slug(folder) in (project.memory_slug, project.root):
            return db.get_one(ProjectRow, owner)
    return next((other for other in projects.list_all(db) if _lies_within(project, other)), None)
