"""Decides what is off the record. Whatever reads a transcript or a note, or sends to a language model, asks here."""

from datetime import datetime

from sqlmodel import Session, select

from app.domain.projects import project_name
from app.store.tables import PauseRow, ProjectRow


class OffTheRecord:
    """The pauses and exclusions, as one transaction sees them. No project stands for the person's own files."""

    def __init__(self, db: Session) -> None:
        self._pauses = list(db.exec(select(PauseRow.started_at, PauseRow.ended_at)))

    @property
    def was_ever_paused(self) -> bool:
        return bool(self._pauses)

    @property
    def is_paused(self) -> bool:
        return any(end is None for _, end in self._pauses)

    def hides(self, project: ProjectRow | None, at: datetime) -> bool:
        """Says whether what was said there at this time is left out. While a project is excluded, its past is too."""
        if any(start <= at <= (end or at) for start, end in self._pauses):
            return True
        if project is None:
            return False
        moment = at.timestamp()
        return not project.capture or any((start or 0) <= moment <= (end or moment) for start, end in project.gaps)

    def reason_not_to_send(self, project: ProjectRow | None) -> str:
        """Returns why nothing of a project may go to a language model now, or an empty string."""
        return "Dormouse is paused." if self.is_paused else reason_if_excluded(project)


def reason_if_excluded(project: ProjectRow | None) -> str:
    return f"{project_name(project.root)} is excluded." if project and not project.capture else ""
