"""Says which of the files that one project's agents read may be written, and which are read together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlmodel import Session, select

from app.agents.config_file import UNTOUCHED
from app.agents.text_file import real
from app.domain import reach as reaches
from app.domain.agents import Host
from app.domain.errors import Refused
from app.domain.instructions import InstructionFile, Owner, Reach
from app.domain.memory import INDEX_FILE
from app.services.base.context import Context
from app.services.privacy import note_files
from app.services.privacy.instruction_files import CONSENT_SETTING, InstructionFiles
from app.store.tables import ProjectRow, SessionRow

NO_CONSENT = f"If it lies outside the project, add it to the setting {CONSENT_SETTING}. {UNTOUCHED}"


@dataclass(frozen=True, slots=True)
class KnownFiles:
    """One project's instruction and memory files and the user's own, by their real paths."""

    root: Path | None
    loaded: dict[Path, InstructionFile]
    # Whether each is a topic file.
    memory: dict[Path, bool]
    # The agents that have had a session in the project.
    used: frozenset[str] = frozenset()

    def is_topic(self, path: Path) -> bool:
        return self.memory.get(path, False)

    def memory_folder(self, path: Path) -> Path | None:
        indexed = (folder for folder in path.parents if folder / INDEX_FILE in self.memory)
        return next(indexed, path.parent) if path in self.memory else None

    def owner(self, path: Path) -> Owner | None:
        return self.loaded[path].owner if path in self.loaded else None

    def require_own(self, path: Path) -> None:
        """Refuses a file that is not the person's to change, or that Dormouse may not read."""
        if self.owner(path) is Owner.MANAGED:
            raise Refused(f"{path} is your administrator's.", UNTOUCHED)
        if path not in self.loaded and path not in self.memory:
            raise Refused(f"{path} is not among the files that Dormouse reads now.", NO_CONSENT)

    def is_for_other_projects(self, path: Path) -> bool:
        return self.owner(path) in (Owner.USER, Owner.PARENT)

    def widest_first(self, paths: Iterable[Path]) -> list[Path]:
        """Sorts files so that one which is read wherever another is comes before it."""
        return sorted(paths, key=lambda path: (self._reach(path) != Reach(), -len(self._readers(path)), path))

    def are_read_with(self, others: Collection[Path], path: Path) -> bool:
        """Says whether each agent in use that reads a file has one of the others before it too."""
        around = [other for other in others if other == path or self._covers(other, path)]
        readers = self._readers(path) & self.used or self._readers(path)
        return all(any(agent in self._readers(other) for other in around) for agent in readers)

    def narrower(self, others: Collection[Path], path: Path) -> list[str]:
        """Warns that words from these files would hold more widely in this one."""
        if not others or any(other not in self.loaded or self._covers(other, path) for other in others):
            return []
        return [f"In {next(iter(others))} those words hold for only a part of the project. In {path.name}, for more."]

    def _readers(self, path: Path) -> frozenset[Host]:
        agents = self.loaded[path].agents if path in self.loaded else frozenset({Host.CLAUDE_CODE})
        # Copilot borrows the others' files, so only its own are taken to be for it.
        return agents - {Host.COPILOT} or agents

    def _reach(self, path: Path) -> Reach:
        return self.loaded[path].reach if path in self.loaded else Reach()

    def _covers(self, outer: Path, inner: Path) -> bool:
        if outer not in self.loaded or (self.is_for_other_projects(inner) and not self.is_for_other_projects(outer)):
            return False
        wide, narrow = self._reach(outer), self._reach(inner)
        return wide in (narrow, Reach()) or reaches.covers(wide, reaches.fixed_folder(narrow))


def known_files(context: Context, db: Session, project_id: int | None) -> KnownFiles:
    instructions = InstructionFiles(context, db)
    if project_id is None:
        return KnownFiles(None, {file.path: file for file in instructions.of_user()}, {})
    project = db.get_one(ProjectRow, project_id)
    read = note_files.of_projects(context, db, [project] if project.capture else [], afresh=False)
    return KnownFiles(
        real(project.root) if Path(project.root).is_absolute() else None,
        {file.path: file for file in instructions.all_for(project)},
        {Path(file.path): file.is_topic for file in read if file.is_memory},
        frozenset(db.exec(select(SessionRow.agent).where(SessionRow.project_id == project_id).distinct())),
    )
