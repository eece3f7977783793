"""Looks after memory folders unasked: a snapshot of each change, and the nightly dream where it is on."""

import logging
from datetime import datetime, time, timedelta
from pathlib import Path

from sqlmodel import select

from app.agents.memory import folder as memory_folder
from app.agents.memory import tidying_lock
from app.domain.actions import Approval
from app.domain.errors import DormouseError
from app.domain.projects import project_name
from app.services.base.context import Context
from app.services.curation.memory.dream import MemoryDream
from app.services.curation.memory_files import MemoryFiles
from app.services.privacy.note_files import reads_claude
from app.services.privacy.pause import Pause
from app.store import projects
from app.store.tables import MilestoneRow, ProjectRow

log = logging.getLogger(__name__)

NIGHTLY_AT = time(2)
SAFE = Approval(confirm=True, safe_only=True)


def last_night(now: datetime) -> datetime:
    """Returns the latest 02:00 by the local clock."""
    local = now.astimezone()
    day = local.date() - timedelta(days=local.time() < NIGHTLY_AT)
    return datetime.combine(day, NIGHTLY_AT).astimezone()


class MemoryUpkeep:
    """Takes the snapshots and runs the nightly dreams, for the projects that are not excluded."""

    def __init__(self, context: Context, pause: Pause, files: MemoryFiles, dream: MemoryDream) -> None:
        self._context = context
        self._pause = pause
        self._files = files
        self._dream = dream
        self._seen: dict[Path, int] = {}
        self._night = last_night(context.now())
        # The folders whose nightly dream waits for Claude Code's own.
        self._put_off: frozenset[Path] = frozenset()

    def night_has_come(self) -> bool:
        """Returns True once after each 02:00, and when a dream that was put off can run.

        It is cheap enough to ask every few seconds.
        """
        earlier, self._night = self._night, last_night(self._context.now())
        freed = {folder for folder in self._put_off if not tidying_lock.reason_to_wait(folder)}
        if freed:
            self._put_off -= freed
        return self._night > earlier or bool(freed)

    def catch_up(self) -> None:
        """Takes the snapshots, and runs each nightly dream that is due."""
        self.take_snapshots()
        for project in self._due():
            fault = ""
            try:
                self._dream.run(project.root, SAFE, unattended=True)
            except tidying_lock.BeingTidied as error:
                log.info("The nightly dream of %s waits. %s", project.root, error.title)
                self._put_off |= {self._context.claude.memory_of(project.root)}
                continue
            except Exception as error:
                log.exception("The nightly dream of %s failed", project.root)
                cause = str(error) if isinstance(error, DormouseError) else "See dormouse.log."
                fault = f"The nightly dream of {project_name(project.root)} failed. {cause}"
            self._context.activity.set_fault(f"nightly-{project.id}", fault)
            if not self._context.activity.stopping.is_set():
                with self._context.database.write() as db:
                    db.merge(MilestoneRow(name=_milestone(project), at=self._context.now()))

    def take_snapshots(self) -> None:
        for folder in {self._context.claude.memory_of(row.root) for row in self._projects()}:
            state = hash(tuple((name, info.st_size, info.st_mtime_ns) for name, info in memory_folder.files_in(folder)))
            if self._seen.get(folder) != state and (state != hash(()) or self._files.has_history(folder)):
                try:
                    with self._files.history(folder):
                        pass
                except (DormouseError, OSError) as error:
                    log.warning("No snapshot of %s: %s", folder, error)
            self._seen[folder] = state

    def _projects(self) -> list[ProjectRow]:
        with self._context.database.read() as db:
            is_off = self._pause.is_on or not reads_claude(self._context)
            return [] if is_off else [row for row in projects.list_all(db) if row.capture]

    def _due(self) -> list[ProjectRow]:
        """Returns the projects whose nightly dream is due.

        A night that was slept through is made up for once. The day it is switched on is not.
        """
        now, due = self._context.now(), []
        with self._context.database.read() as db:
            reached = dict(db.exec(select(MilestoneRow.name, MilestoneRow.at)).all())
        for project in self._projects():
            ran_at = reached.get(_milestone(project))
            if project.nightly != (ran_at is not None) or (ran_at and ran_at > now):
                with self._context.database.write() as db:
                    row = db.merge(MilestoneRow(name=_milestone(project), at=now))
                    if not project.nightly:
                        db.delete(row)
            elif ran_at is not None and ran_at < last_night(now):
                due.append(project)
        return due


def _milestone(project: ProjectRow) -> str:
    return f"nightly dream {project.id}"
