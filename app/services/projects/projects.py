"""Decides which project a folder belongs to."""

import os
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import PureWindowsPath

from sqlalchemy import func
from sqlmodel import Session, select

from app.agents.claude.layout import slug
from app.agents.git import main_checkout, without_worktree
from app.domain.errors import NotFound
from app.domain.facts import Status
from app.domain.projects import Switch
from app.services.base.context import Context
from app.services.projects import checkouts
from app.store import findings, projects
from app.store.tables import FactRow, FolderRow, ProjectRow, SessionRow

_HOME_OR_ABOVE = re.compile(r"(?:[A-Za-z]:)?(?:[/\\](?:root|(?:Users|home)(?:[/\\][^/\\]+)?))?[/\\]?")


@dataclass(frozen=True, slots=True)
class ProjectView:
    root: str
    name: str
    active_facts: int
    open_findings: int
    switches: dict[Switch, bool]


def project_name(root: str) -> str:
    # This flavour of path splits on both kinds of slash, whichever system wrote the transcript.
    return PureWindowsPath(root).name or root


def is_inside(folder: str, root: str) -> bool:
    return folder.startswith((f"{root}/", f"{root}\\"))


def lies_within(part: ProjectRow, whole: ProjectRow) -> bool:
    """A folder that is gone, inside what was a repository."""
    if part.is_checkout or not (whole.has_branches or whole.is_checkout) or _HOME_OR_ABOVE.fullmatch(whole.root):
        return False
    return is_inside(part.root, whole.root) and not os.path.isdir(part.root)  # noqa: PTH112


def known_project(db: Session, folder: str) -> ProjectRow | None:
    """The project that a folder was found to be in, unless another repository has taken its place since."""
    known = projects.holding(db, folder)
    if known and known.is_checkout and os.path.isdir(folder) and (checkout := main_checkout(folder)):  # noqa: PTH112
        return known if checkout == known.root and checkouts.is_in_place(known) else None
    return known


def project_for(db: Session, folder: str, now: datetime, session_project: ProjectRow | None = None) -> ProjectRow:
    if known := known_project(db, folder):
        return known
    root, project = without_worktree(folder), None
    if checkout := main_checkout(folder):
        project = checkouts.project_at(db, checkout, now)
    elif session_project and is_inside(root, session_project.root):
        return session_project
    elif (project := projects.holding(db, root)) is None:
        project = ProjectRow(root=root, first_seen_at=now)
        db.add(project)
        db.flush()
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
    return next((other for other in projects.list_all(db) if lies_within(project, other)), None)


class Projects:
    def __init__(self, context: Context) -> None:
        self._context = context

    def identify(self, folder: str) -> int:
        # A hook asks this, and should not queue behind a writer.
        with self._context.database.read() as db:
            if known := known_project(db, folder):
                return known.id
        with self._context.database.write() as db:
            is_folder = os.path.isabs(folder) and os.path.isdir(folder)  # noqa: PTH112, PTH117
            if not (is_folder or projects.holding(db, folder)):
                raise NotFound(f"{folder} is neither a folder nor a known project.", "See `dormouse projects`.")
            return project_for(db, folder, self._context.now()).id

    def scope(self, folder: str | None) -> int | None:
        """For lists, which cover all projects unless given one."""
        return self.identify(folder) if folder else None

    def overview(self) -> list[ProjectView]:
        """The project that was last worked in comes first."""
        with self._context.database.read() as db:
            active = select(FactRow.project_id, func.count()).where(FactRow.status == Status.ACTIVE)
            counts = dict(db.exec(active.group_by("project_id")).all())
            latest = select(SessionRow.project_id, func.max(SessionRow.last_turn_at)).group_by("project_id")
            worked = dict(db.exec(latest).all())
            waiting = [row.project_id for row in findings.list_open(db, None)]
            rows = sorted(projects.list_all(db), key=lambda row: worked.get(row.id, row.first_seen_at), reverse=True)
        rows.sort(key=lambda row: (row.id not in worked, row.id not in worked and row.id not in counts))
        return [
            ProjectView(
                row.root,
                project_name(row.root),
                counts.get(row.id, 0),
                waiting.count(row.id),
                {switch: getattr(row, switch) for switch in Switch},
            )
            for row in rows
        ]

    def set_switch(self, project_id: int, switch: Switch, *, on: bool) -> None:
        with self._context.database.write() as db:
            row = db.get_one(ProjectRow, project_id)
            if switch is Switch.CAPTURE and on != row.capture:
                row.gaps = _gaps_after(row.gaps, self._context.now().timestamp(), on=on)
            setattr(row, switch, on)
        self._context.activity.changed()


def _gaps_after(gaps: list[list[float | None]], now: float, *, on: bool) -> list[list[float | None]]:
    return [[start, end or now] for start, end in gaps] if on else [*gaps, [now, None]]
