"""Excludes a project, together with the projects nested in it."""

import os
from datetime import datetime

from sqlmodel import Session, col, or_, select

from app.agents.git import main_checkout
from app.domain.projects import is_home_or_above, is_inside
from app.store import projects
from app.store.tables import ProjectRow


def any_ever(db: Session) -> bool:
    """Says whether any project is excluded, or once was."""
    excluded = select(ProjectRow.id).where(or_(~col(ProjectRow.capture), col(ProjectRow.gaps) != []))
    return db.exec(excluded.limit(1)).first() is not None


def set_capture(db: Session, project: ProjectRow, now: datetime, *, on: bool) -> None:
    """Switches a project's capture, and that of those nested in it. One that the person switched off stays off."""
    project.excluded_with_parent = False
    _switch(project, now, on=on)
    folders = _enclosing_folders(db)
    parent_ids = [(row, _parent_id(row, folders)) for row in projects.list_all(db) if row.id != project.id]
    reached = [project]
    for parent in reached:
        for nested in (row for row, parent_id in parent_ids if parent_id == parent.id):
            if nested.excluded_with_parent if on else nested.capture:
                nested.excluded_with_parent = not on
                _switch(nested, now, on=on)
            if nested.capture == on:
                reached.append(nested)


def inherit(db: Session, project: ProjectRow) -> None:
    """Gives a project that is new, or has just moved, the exclusions of the project that it lies in."""
    if project.capture and any_ever(db) and (parent_id := _parent_id(project, _enclosing_folders(db))):
        parent = db.get_one(ProjectRow, parent_id)
        project.capture, project.excluded_with_parent = parent.capture, not parent.capture
        project.gaps = project.gaps + parent.gaps


def excluded_around(db: Session, folder: str) -> ProjectRow | None:
    """Returns the nearest project that a folder lies in, if that one is excluded or once was."""
    around = (owner for path, owner in (_enclosing_folders(db) if any_ever(db) else ()) if is_inside(folder, path))
    nearest = next((db.get_one(ProjectRow, owner) for owner in around), None)
    return nearest if nearest and (nearest.gaps or not nearest.capture) else None


def _switch(project: ProjectRow, now: datetime, *, on: bool) -> None:
    if on != project.capture:
        moment, gaps = now.timestamp(), project.gaps
        project.gaps = [[start, end or moment] for start, end in gaps] if on else [*gaps, [moment, None]]
        project.capture = on


def _enclosing_folders(db: Session) -> list[tuple[str, int]]:
    """Returns each known folder that others can be nested in, with its project, the deepest first.

    A folder is listed by its real path too.
    """
    known = {path: owner for path, owner in projects.folders(db).items() if not is_home_or_above(path)}
    real = {os.path.realpath(path): owner for path, owner in known.items() if os.path.isdir(path)}  # noqa: PTH112
    return sorted((real | known).items(), key=lambda item: -len(item[0]))


def _parent_id(project: ProjectRow, folders: list[tuple[str, int]]) -> int | None:
    """Returns the id of the nearest project that this one lies in.

    A submodule may lie in a worktree that no session has been in.
    """
    checkout = main_checkout(os.path.dirname(project.root))  # noqa: PTH120
    around = (owner for path, owner in folders if is_inside(project.root, path) or path == checkout)
    return next((owner for owner in around if owner != project.id), None)
