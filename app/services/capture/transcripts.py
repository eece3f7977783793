"""Finds the transcripts that have changed, at a cost that stays small however many there are."""

import time
from collections.abc import Collection
from heapq import nlargest

from app.agents.registry import TranscriptFile
from app.services.base.context import Context
from app.store import cursors

# Checked at every pass, in case the system reports no file events.
RECENT_FILES = 50
# Looking at every file may take this share of a core.
SWEEP_SHARE = 0.0005
LONGEST_BETWEEN_SWEEPS = 600


class Transcripts:
    """Remembers which transcripts have been read, and at what size and time."""

    def __init__(self, context: Context) -> None:
        self._context = context
        # Hashes of path, size and time, which take a tenth of the memory.
        self._read: set[int] | None = None
        self._recent: set[str] = set()
        self._next_sweep = 0.0

    def changed(self, touched: Collection[str] | None) -> list[TranscriptFile]:
        """Returns the files that have changed: the latest session first, and its own files in order.

        With `touched`, the paths that file events have named, only those and the recent files are looked at, unless a
        sweep of them all is due.
        """
        if self._read is None:
            with self._context.database.read() as db:
                self._read = set(map(hash, cursors.read_files(db)))
        if touched is None or time.monotonic() >= self._next_sweep:
            files = self._sweep(self._read)
        else:
            paths = self._recent.union(touched)
            files = [file for agent in self._context.agents_on() for file in agent.transcripts_among(paths)]
        changed = sorted((file for file in files if hash(file[:3]) not in self._read), key=lambda file: file.modified)
        # A file that cannot be read this time is tried again the next.
        self._recent = {file.path for file in changed + nlargest(RECENT_FILES, files, key=lambda file: file.modified)}
        latest = {file.session: file.modified for file in changed}
        return sorted(changed, key=lambda file: (-latest[file.session], file.session))

    def mark_read(self, file: TranscriptFile) -> None:
        if self._read is not None:
            self._read.add(hash(file[:3]))

    def _sweep(self, read: set[int]) -> list[TranscriptFile]:
        started = time.thread_time()
        files = [file for agent in self._context.agents_on() for file in agent.transcripts()]
        read.intersection_update(hash(file[:3]) for file in files)
        rest = min((time.thread_time() - started) / SWEEP_SHARE, LONGEST_BETWEEN_SWEEPS)
        self._next_sweep = time.monotonic() + rest
        return files
