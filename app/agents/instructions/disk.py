"""Looks at the disk and remembers where it looked, so that an answer can be kept until something there changes."""

# Paths are plain strings here, since this runs for many projects at every pass.
# ruff: noqa: PTH116, PTH118, PTH120, PTH208

import json
import os
import stat
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from app.agents.instructions import documents
from app.system import files

MAX_FOLDERS = 1000
# A file's time moves in steps, so a change this soon after another may not show.
SETTLED_NANOSECONDS = 2_000_000_000


class Stamp(NamedTuple):
    mode: int
    inode: int
    size: int
    modified: int
    changed: int


def stamp(path: str) -> Stamp | None:
    try:
        info = os.stat(path)
    except (OSError, ValueError):
        return None
    return Stamp(info.st_mode, info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns)


class Disk:
    """One look at the disk."""

    def __init__(self) -> None:
        self._seen: dict[str, Stamp | None] = {}
        self._settled_before = time.time_ns() - SETTLED_NANOSECONDS

    def is_unchanged(self) -> bool:
        return all(
            stamp(path) == seen and not (seen and seen.changed > self._settled_before)
            for path, seen in self._seen.items()
        )

    def look(self, path: str) -> Stamp | None:
        if path not in self._seen:
            # One look at a missing .claude then stands for all that it could hold.
            folder = os.path.dirname(path)
            if folder.endswith((".claude", ".github")) and stamp(folder) is None:
                self._seen.setdefault(folder, None)
                return None
            self._seen[path] = stamp(path)
        return self._seen[path]

    def has_file(self, path: str) -> bool:
        """Says whether there is something other than a folder at a path."""
        return (seen := self.look(path)) is not None and not stat.S_ISDIR(seen.mode)

    def size(self, path: str) -> int:
        return seen.size if (seen := self.look(path)) else 0

    def children(self, folder: str) -> list[str]:
        with suppress(OSError):
            return [os.path.join(folder, name) for name in sorted(os.listdir(folder))] if self.look(folder) else []
        return []

    def imports(self, path: str) -> tuple[str, ...]:
        return _imports(path, self.version(path))

    def patterns(self, path: str, key: str) -> tuple[str, ...]:
        return _patterns(path, key, self.version(path))

    def settings(self, path: str, limit: int = files.MEGABYTE) -> dict[str, Any]:
        """Returns a JSON file's object, which is empty if the file is missing or wrong."""
        with suppress(OSError, ValueError, RecursionError):
            if self.look(path) and isinstance(found := json.loads(files.read_text(path, limit)), dict):
                return found
        return {}

    def version(self, path: str) -> object:
        """Returns a key under which what was made of a file may be kept."""
        seen = self.look(path)
        return self if seen and seen.changed > self._settled_before else seen


@lru_cache(4096)
def _imports(path: str, _version: object) -> tuple[str, ...]:
    with suppress(OSError):
        return tuple(dict.fromkeys(one.written for one in documents.imports_in(documents.read(path))))
    return ()


@lru_cache(4096)
def _patterns(path: str, key: str, _version: object) -> tuple[str, ...]:
    with suppress(OSError):
        return tuple(one.written for one in documents.patterns_in(documents.read(path), key))
    return ()
