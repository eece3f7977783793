"""Where Claude Code keeps things under its configuration folder."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agents.claude import moved_memory
from app.domain.memory import INDEX_FILE

LOCAL_INSTRUCTIONS = "CLAUDE.local.md"
INSTRUCTION_FILES = ("CLAUDE.md", LOCAL_INSTRUCTIONS, ".claude/CLAUDE.md", "AGENTS.md")
PROJECT_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")


@dataclass(frozen=True, slots=True)
class NoteFile:
    """A memory or instruction file. A topic file is any memory file but the index."""

    path: Path
    is_topic: bool = False
    is_memory: bool = False


def slug(folder: str) -> str:
    """Returns the name that Claude Code gives a folder under projects/."""
    return re.sub(r"[^A-Za-z0-9]", "-", folder)


class ClaudeFolder:
    """Claude Code's configuration folder, and the memory and instruction files that go with it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.projects = root / "projects"

    def project_slugs(self) -> list[str]:
        return [entry.name for entry in _entries(self.projects)]

    def memory_slugs(self) -> list[str]:
        return sorted(folder.parent.name for folder in self.projects.glob("*/memory"))

    def memory_of(self, root: str) -> Path:
        """Returns the folder in which the client keeps this project's memory today."""
        return self._moved_memory(root) or self.projects / slug(root)[:255] / "memory"

    def shared_memory(self) -> Path | None:
        """Returns the memory folder that the user's settings give all projects, if any. It belongs to none of them."""
        return self._moved_memory("")

    def user_notes(self) -> list[NoteFile]:
        return [NoteFile(self.root / "CLAUDE.md")]

    def project_notes(self, root: str, folders: Iterable[str]) -> list[NoteFile]:
        """Returns a project's instruction files, whether or not they exist, and its memory files.

        Older clients kept a memory folder for each worktree, so all of a project's folders are tried.
        """
        candidates = [Path(root, name) for name in INSTRUCTION_FILES] if Path(root).is_absolute() else []
        # For a session started in the home folder, .claude/CLAUDE.md is the user's own file.
        instructions = [NoteFile(path) for path in candidates if path.parent != self.root]
        places = {self.projects / slug(folder)[:255] / "memory" for folder in (root, *folders)}
        if (moved := self._moved_memory(root)) and moved != self.shared_memory():
            places.add(moved)
        memory = sorted(path for place in places for path in _notes_under(place))
        return instructions + [NoteFile(path, path.name != INDEX_FILE, is_memory=True) for path in memory]

    def _moved_memory(self, root: str) -> Path | None:
        own = [f"{root}/{name}" for name in PROJECT_SETTINGS] if Path(root).is_absolute() else []
        return moved_memory.named_in([*own, f"{self.root}/settings.json"])


def folder_with_slug(name: str) -> str | None:
    """Searches the disk for a folder that has this slug, since a slug cannot be reversed."""
    drive = re.match(r"([A-Za-z])--", name)
    trail = [f"{drive[1]}:\\" if drive else "/"]
    while trail:
        folder = trail.pop()
        if slug(folder) == name:
            return folder
        trail += [entry.path for entry in _entries(folder) if f"{name}-".startswith(slug(entry.path) + "-")]
    return None


def _notes_under(folder: Path) -> Iterator[Path]:
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names if name.endswith(".md"))


def _entries(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries
