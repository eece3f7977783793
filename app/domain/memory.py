"""A memory folder as curation sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from app.domain.actions import Entry
from app.domain.findings import Finding
from app.domain.notes import Note

INDEX_FILE = "MEMORY.md"

# Markdown by path within the folder, with \n for every line end.
Texts = Mapping[str, str]
# Every file, byte for byte.
Contents = Mapping[str, bytes]


# What a memory dream does with an entry.
class Treatment(StrEnum):
    NOOP = "NOOP"
    ADD = "ADD"
    UPDATE = "UPDATE"
    DELETE = "DELETE"


@dataclass(frozen=True, slots=True)
class Memory:
    """One entry, with what it says."""

    entry: Entry
    title: str
    note: Note


@dataclass(frozen=True, slots=True)
class Link:
    """A reference from one memory file to another."""

    file: str
    # As it stands in the text.
    written: str
    target: str
    # False for a bare mention of a file's name, which may as well mean one in the repository.
    is_explicit: bool


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong in a memory folder, as `memory check` lists it."""

    # A finding's kind, or overflow, orphan or dangling.
    kind: str
    file: str
    detail: str


@dataclass(frozen=True, slots=True)
class Decision:
    """What a memory dream plans for one entry or file, and why."""

    file: str
    title: str
    decision: Treatment
    reason: str
    # Nothing is wrong with the entry, and nothing happens to it.
    is_sound: bool = False


@dataclass(frozen=True, slots=True)
class Survey:
    """All that is known of a folder before anything is planned. Findings name an entry by its place in `memories`."""

    memories: list[Memory]
    findings: list[Finding]
    # The entries that the person has ruled out in Dormouse, each with how.
    ruled_out: dict[int, str]
    orphans: list[str]
    # For a topic file with no front matter, the others that are the same to the letter.
    copies: dict[str, list[str]]
    repeated_lines: list[str]
    dangling: list[Link]
    # How far the index goes past the load limit, in words; empty if it does not.
    overflow: str
    # Why entries were compared by their words alone, if they were.
    warning: str
