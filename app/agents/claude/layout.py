"""Where Claude Code keeps things under its configuration folder."""

import os
import re
import string
import struct
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agents.claude import moved_memory
from app.agents.instructions import places
from app.agents.instructions.disk import MAX_FOLDERS, stamp
from app.domain.memory import INDEX_FILE

INSTRUCTION_FILES = places.FILES
MAX_SLUG_CHARACTERS = 200
MAX_SEARCHED_FOLDERS = 10_000

_UNSAFE = re.compile(r"[^A-Za-z0-9-]")
_BEYOND_ONE_UNIT = re.compile("[\U00010000-\U0010ffff]")


@dataclass(frozen=True, slots=True)
class NoteFile:
    """A memory or instruction file. A topic file is any memory file but the index."""

    path: Path
    is_topic: bool = False
    is_memory: bool = False


def slug(folder: str) -> str:
    """Returns the name that Claude Code gives a folder under projects/. A name that is one already stays as it is."""
    name = _spelled(folder)
    if len(name) <= MAX_SLUG_CHARACTERS or name == folder:
        return name
    return f"{name[:MAX_SLUG_CHARACTERS]}-{_hash(folder)}"


def slugs(folder: str) -> list[str]:
    """Returns a folder's slug and, if that differs, the name that its notes may have been kept under before."""
    return list(dict.fromkeys([slug(folder), _UNSAFE.sub("-", folder)[:255]]))


class ClaudeFolder:
    """Claude Code's configuration folder, and the memory files in it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.projects = root / "projects"

    def project_slugs(self) -> list[str]:
        return [entry.name for entry in _entries(self.projects)]

    def memory_slugs(self) -> list[str]:
        return sorted(folder.parent.name for folder in self.projects.glob("*/memory"))

    def loaded_memory_of(self, root: str) -> Path:
        """Returns the folder in which the client keeps this project's memory today."""
        return self._moved_memory(root) or self.projects / slug(root)[:255] / "memory"

    def memory_of(self, root: str) -> Path:
        """Returns the same or, while there is none, one that has the project's earlier name."""
        earlier = [self.projects / name / "memory" for name in slugs(root)[1:] if not self._moved_memory(root)]
        candidates = [self.loaded_memory_of(root), *earlier]
        return next(filter(os.path.isdir, candidates), candidates[0])

    def shared_memory(self) -> Path | None:
        """Returns the memory folder that the user's settings give all projects, if any. It belongs to none of them."""
        return self._moved_memory("")

    def memory_notes(self, root: str, folders: Iterable[str]) -> list[NoteFile]:
        """Returns a project's memory files.

        Older clients kept a memory folder for each worktree, so all of a project's folders are tried.
        """
        kept_in = {self.projects / name / "memory" for folder in (root, *folders) for name in slugs(folder)}
        if (moved := self._moved_memory(root)) and moved != self.shared_memory():
            kept_in.add(moved)
        memory = sorted(path for place in kept_in for path in _notes_under(place))
        return [NoteFile(path, path.name != INDEX_FILE, is_memory=True) for path in memory]

    def _moved_memory(self, root: str) -> Path | None:
        own = [f"{root}/{name}" for name in places.PROJECT_SETTINGS] if Path(root).is_absolute() else []
        return moved_memory.named_in([*own, f"{self.root}/settings.json"])


def folder_with_slug(name: str) -> str | None:
    """Searches the disk for a folder that has this slug, since a slug cannot be reversed."""

    def leads_there(path: str) -> bool:
        is_past_the_cut = len(name) > MAX_SLUG_CHARACTERS and _spelled(path).startswith(name[:MAX_SLUG_CHARACTERS])
        return is_past_the_cut or any(f"{name}-".startswith(f"{one}-") for one in slugs(path))

    drive = re.match(r"([A-Za-z])--", name)
    trail, searched = deque([f"{drive[1]}:\\" if drive else "/"]), 0
    while trail and (searched := searched + 1) <= MAX_SEARCHED_FOLDERS:
        folder = trail.popleft()
        if name in slugs(folder):
            return folder
        trail += [entry.path for entry in _entries(folder) if leads_there(entry.path)]
    return None


def _spelled(folder: str) -> str:
    """Puts a dash for each UTF-16 unit that is no letter or digit, as JavaScript does."""
    return _UNSAFE.sub("-", folder if folder.isascii() else _BEYOND_ONE_UNIT.sub("--", folder))


def _hash(folder: str) -> str:
    """Returns the size of Java's hash of a string, in base 36."""
    number, digits = 0, ""
    for (unit,) in struct.iter_unpack("<H", folder.encode("utf-16-le", "surrogatepass")):
        number = (31 * number + unit) % 2**32
    number = min(number, 2**32 - number)
    while number:
        number, digit = divmod(number, 36)
        digits = (string.digits + string.ascii_lowercase)[digit] + digits
    return digits or "0"


def _notes_under(folder: Path) -> Iterator[Path]:
    """Yields the notes in a folder, through its links. Hidden folders hold other tools' old versions."""
    seen = set[object]()
    for parent, folders, names in os.walk(folder, followlinks=True):
        is_new = (place := stamp(parent)) not in seen and len(seen) < MAX_FOLDERS
        seen.add(place)
        folders[:] = sorted(name for name in folders if is_new and not name.startswith("."))
        yield from (Path(parent, name) for name in names if is_new and name.endswith(".md"))


def _entries(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries
