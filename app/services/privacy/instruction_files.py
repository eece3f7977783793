"""Lists the instruction files that may be read: not an excluded project's, nor an agent's that is off."""

import os
from pathlib import Path

from sqlmodel import Session

from app.agents.instructions.consent import Consent
from app.agents.instructions.disk import Disk
from app.agents.instructions.machine import Listing, Waiting, machine
from app.agents.instructions.walk import is_within
from app.domain.instructions import InstructionFile
from app.domain.projects import is_home_or_above
from app.services.base.context import Context
from app.services.privacy import exclusion
from app.store import projects
from app.store.tables import ProjectRow

CONSENT_SETTING = "capture.outside_paths"


class InstructionFiles:
    """The instruction files as they stand, for one piece of work."""

    def __init__(self, context: Context, db: Session) -> None:
        self._db = db
        self._machine = machine(context.paths)
        self._settings = context.settings.current().capture
        self._user = self._machine.of_user(self._settings.agents_off)
        excluded = [one.root for one in projects.list_all(db) if not one.capture] if exclusion.any_ever(db) else []
        self._excluded = [
            os.path.realpath(root) for root in filter(os.path.isdir, excluded) if not is_home_or_above(root)
        ]

    def of_user(self) -> list[InstructionFile]:
        """Returns the user's files and the managed ones, which hold in every project."""
        return list(self._user.files)

    def of_project(self, project: ProjectRow, *, afresh: bool | None = None) -> list[InstructionFile]:
        """Returns a project's own files and those above it.

        New nested files are looked for if `afresh`, if it is time when that is False, and not at all when it is None.
        """
        return [file for file in self._listing(project, afresh).files if not self._is_excluded(file.path, project)]

    def all_for(self, project: ProjectRow) -> list[InstructionFile]:
        """Returns every file that some agent loads in a project, with no more than a glance at the disk."""
        return self.of_user() + self.of_project(project)

    def waiting(self) -> list[Waiting]:
        """Returns what the projects' links and imports lead to outside them, and is not read for want of consent."""
        return [one for project in projects.list_all(self._db) for one in self._listing(project, None).waiting]

    def _listing(self, project: ProjectRow, afresh: bool | None) -> Listing:
        if not project.capture:
            return Listing()
        nested = self._machine.nested
        folders = nested.last_known if afresh is None else nested.afresh if afresh else nested.recent
        return self._machine.of_project(project.root, folders, self._settings.outside_paths, self._user)

    def _is_excluded(self, path: Path, reader: ProjectRow) -> bool:
        """Says whether a file that one project's agents load belongs to another, which is excluded."""
        if not (around := [root for root in self._excluded if is_within(str(path), root)]):
            return False
        own = os.path.realpath(reader.root)
        return not (is_within(str(path), own) and all(is_within(own, root) for root in around))


def may_follow(context: Context, root: str, path: Path | str) -> bool:
    """Says whether a path in a project may be read or written: it stays inside, or the person has consented.

    The path need not exist. The user's own files need no consent, so do not ask about those.
    """
    named = context.settings.current().capture.outside_paths
    return Consent(Disk(), machine(context.paths).homes, os.path.realpath(root), named).allows(os.path.realpath(path))
