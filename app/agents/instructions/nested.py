"""Finds the folders of a project that have instructions of their own, without going through it at every pass."""

import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from app.agents.git import run_git
from app.agents.instructions import places
from app.agents.instructions.disk import Stamp, stamp
from app.domain.projects import is_home_or_above

# How long a listing is kept, as a multiple of the time that it took, after a sign of change and without one.
REST_AFTER_CHANGE = 200
REST = 5000
LEAST_REST_SECONDS = 300
MOST_REST_SECONDS = 3600
WATCHED_FOLDERS = 50
# Where there is no git to say what is ignored.
MAX_WALKED_FOLDERS = 2000
_NOT_WALKED = frozenset({places.FOREIGN, "venv", "site-packages", "vendor", "target", "build", "dist", "__pycache__"})

_WANTED = [f":(glob)**/{name}" for name in (*places.FILES, f"{places.RULES}/**", f"{places.COPILOT_RULES}/**")]
# People tell git to ignore their own instructions, and the agents read them all the same.
_UNIGNORED = [f"--exclude=!{name}" for name in (".claude", "**/.claude/rules", "**/.claude/rules/**/*.md")] + [
    f"--exclude=!{name}" for name in places.FILES if "/" not in name
]


@dataclass(frozen=True, slots=True)
class _Listing:
    folders: tuple[str, ...]
    # A new file shows in one of these, if git has taken it in or it is near the root.
    signs: dict[str, Stamp | None]
    at: float
    took: float


class Nested:
    """Keeps each project's listing, and makes it again the less often the more it costs."""

    def __init__(self) -> None:
        self._listings: dict[str, _Listing] = {}

    def last_known(self, root: str) -> tuple[str, ...]:
        return listing.folders if (listing := self._listings.get(root)) else self.afresh(root)

    def recent(self, root: str) -> tuple[str, ...]:
        if (listing := self._listings.get(root)) is None:
            return self.afresh(root)
        has_changed = any(stamp(path) != seen for path, seen in listing.signs.items())
        rest = REST_AFTER_CHANGE * listing.took if has_changed else REST * listing.took + LEAST_REST_SECONDS
        return listing.folders if time.monotonic() - listing.at < min(rest, MOST_REST_SECONDS) else self.afresh(root)

    def afresh(self, root: str) -> tuple[str, ...]:
        if is_home_or_above(root):
            return ()
        began, earlier = time.monotonic(), self._listings.get(root)
        watched = [".git/index", *(folder for folder, _ in islice(_nearest(root), WATCHED_FOLDERS))]
        signs = {path: stamp(path) for path in (f"{root}/{name}" for name in watched)}
        if (names := _names(root)) is None and earlier:
            # Or its facts would be retired because git once failed.
            folders = earlier.folders
        else:
            folders = tuple(filter(None, places.folders_among(_walked(root) if names is None else names)))
        self._listings[root] = _Listing(folders, signs, time.monotonic(), time.monotonic() - began)
        return folders


def _names(root: str) -> list[str] | None:
    """Returns names among which are those of the nested files, or None if git fails."""
    if not stamp(f"{root}/.git"):
        return _walked(root)
    untracked = ["--others", "--exclude-standard", f"--exclude={places.FOREIGN}", *_UNIGNORED]
    listed = run_git(root, "ls-files", "-z", "--cached", *untracked, "--", *_WANTED)
    return None if listed is None else listed.split("\0")


def _walked(root: str) -> list[str]:
    return [folder + name for folder, names in islice(_nearest(root), MAX_WALKED_FOLDERS) for name in names]


def _nearest(root: str) -> Iterator[tuple[str, list[str]]]:
    """Yields folders with their names, those nearest the root first. A checkout among them is a project of its own."""
    waiting = deque([""])
    while waiting:
        folder, entries = waiting.popleft(), {}
        with suppress(OSError), os.scandir(f"{root}/{folder}") as listing:
            entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
        if not (folder and ".git" in entries):
            yield folder, list(entries)
            inner = (name for name, is_folder in entries.items() if is_folder and name not in _NOT_WALKED)
            waiting += (f"{folder}{name}/" for name in sorted(inner) if name == ".github" or name[0] != ".")
