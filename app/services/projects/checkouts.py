"""Ties a project to its repository and not its path: it follows a rename, and leaves a path that another takes."""

import re
from collections.abc import Collection
from datetime import datetime
from pathlib import PurePath

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from app.agents.checkouts import checkout_id, first_commit, has_files, holds_commit
from app.services.base.context import Context
from app.services.privacy import exclusion
from app.store import projects
from app.store.tables import FolderRow, ProjectRow

_FORMER = re.compile(r" \(former \d+\)$")


def project_at(db: Session, root: str, now: datetime) -> ProjectRow:
    """Returns the project of `root`, a main checkout on this disk.

    It is the one that was there, one that has moved there, or a new one.
    """
    mark = checkout_id(root)
    project = db.exec(select(ProjectRow).where(ProjectRow.root == root)).first()
    if project and project.checkout_id not in (None, mark) and not _is_copy(project, root):
        _free_path(db, project)
        project = None
    is_new_here = project is None
    project = project or _moved_to(db, root, mark) or ProjectRow(root=root, first_seen_at=now)
    project.root, project.checkout_id, project.is_checkout = root, mark, True
    db.add(project)
    db.flush()
    if is_new_here:
        exclusion.inherit(db, project)
    db.merge(FolderRow(path=root, project_id=project.id))
    return project


def follow(context: Context, among: Collection[int] | None = None) -> None:
    """Notices repositories that were replaced, even if no session has been in them yet."""
    with context.database.read() as db:
        on_disk = [one for one in projects.list_all(db, among) if one.is_checkout and checkout_id(one.root)]
    for project in on_disk:
        if not is_in_place(project):
            if has_files(project.root):
                with context.database.write() as db:
                    project_at(db, project.root, context.now())
        # Git may take a while over this, so it is asked outside any transaction.
        elif project.first_commit is None and (commit := first_commit(project.root)):
            with context.database.write() as db:
                db.exec(update(ProjectRow).where(col(ProjectRow.id) == project.id).values(first_commit=commit))


def is_in_place(project: ProjectRow) -> bool:
    """Says whether the checkout at a project's root is still its own."""
    return checkout_id(project.root) == project.checkout_id


def _moved_to(db: Session, root: str, mark: str | None) -> ProjectRow | None:
    lost = [one for one in projects.list_all(db) if one.checkout_id and not is_in_place(one)]
    renamed = (one for one in lost if one.checkout_id == mark)
    return next(renamed, None) or next((one for one in lost if _is_copy(one, root)), None)


def _is_copy(project: ProjectRow, root: str) -> bool:
    """Says whether `root` is the project's repository, cloned again or restored.

    The name has to match too, since projects made from one template share commits.
    """
    same_name = PurePath(_FORMER.sub("", project.root)).name == PurePath(root).name
    return bool(same_name and project.first_commit and holds_commit(root, project.first_commit))


def _free_path(db: Session, project: ProjectRow) -> None:
    """Frees a project's path. It keeps its facts under another name, until its repository turns up again."""
    db.exec(delete(FolderRow).where(col(FolderRow.project_id) == project.id, col(FolderRow.path) == project.root))
    project.root = f"{project.root} (former {project.id})"
    db.merge(FolderRow(path=project.root, project_id=project.id))
    db.flush()
