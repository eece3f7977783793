"""The files of instructions that agents load, and what can be wrong in them."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from app.domain.agents import Host


class Owner(StrEnum):
    """Whose an instruction file is."""

    # Shared through the repository.
    PROJECT = "project"
    # The person's own, for one project.
    LOCAL = "local"
    # In a folder above the repository.
    PARENT = "parent"
    USER = "user"
    # An administrator's, for the whole machine.
    MANAGED = "managed"


@dataclass(frozen=True, slots=True)
class Reach:
    """Where in a repository a file applies: under a folder and, if it has patterns, only to the paths that match."""

    # From the repository's root, with forward slashes. Empty for all of it.
    folder: str = ""
    # Globs, from that folder.
    patterns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class InstructionFile:
    """A file that some agent loads, by its real path."""

    path: Path
    agents: frozenset[Host]
    owner: Owner = Owner.PROJECT
    reach: Reach = Reach()
    imported_by: Path | None = None


@dataclass(frozen=True, slots=True)
class Mention:
    """An import or a path pattern, as it is written on a line."""

    line: int
    written: str


@dataclass(frozen=True, slots=True)
class Document:
    """An instruction file's text, with the imports and the path patterns that an agent finds in it."""

    # From the repository's root, with forward slashes.
    path: str
    text: str
    # The folder that it is about, which for a rule or an imported file is not the one that it is in.
    folder: str = ""
    imports: tuple[Mention, ...] = ()
    patterns: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class DeadReference:
    """Something that a line names and the repository does not have."""

    line: int
    # Where `written` starts in the line, from 0.
    column: int
    written: str
    detail: str
    # What to write in its place, if there is no doubt about it.
    replacement: str = ""
    # Otherwise what it probably is now, which a person has to see before it is written.
    guess: str = ""


class FaultKind(StrEnum):
    """What a check can find in an instruction file."""

    STALE = "stale"
    OVERFLOW = "overflow"
    DUPLICATE = "duplicate"
    CONTRADICTION = "contradiction"


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong on a line of an instruction file."""

    kind: FaultKind
    # From the folder that was checked, with forward slashes.
    file: str
    line: int
    detail: str
    # The dead references on the line.
    references: tuple[DeadReference, ...] = ()
    # In a duplicate or a contradiction, the file and line of the other side.
    other: tuple[str, int] | None = None
