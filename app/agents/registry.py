"""The agents whose transcripts are read, and their files on this disk."""

import glob
import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from app.agents.claude.rows import ClaudeReader
from app.agents.codex import CodexReader
from app.agents.copilot import CopilotReader
from app.agents.reader import Reader
from app.system.paths import Paths

READERS: tuple[type[Reader[Any]], ...] = (ClaudeReader, CodexReader, CopilotReader)


class TranscriptFile(NamedTuple):
    """A transcript on disk, with its session and the reader for it."""

    path: str
    size: int
    modified: float
    session: str
    reader: type[Reader[Any]]


@dataclass(frozen=True, slots=True)
class Agent:
    """An agent's reader, and its folder on this disk."""

    reader: type[Reader[Any]]
    folder: Path

    @property
    def is_installed(self) -> bool:
        return os.path.isdir(self.folder)  # noqa: PTH112 - Path.is_dir can raise

    @property
    def roots(self) -> list[Path]:
        """Returns the folders to watch. The rest of an agent's folder changes all the time, and holds its keys."""
        return [self.folder / name for name in dict.fromkeys(one.partition("/")[0] for one in self.reader.patterns)]

    def transcripts(self) -> Iterator[TranscriptFile]:
        root = glob.escape(str(self.folder))
        for pattern in self.reader.patterns:
            yield from self._described(glob.iglob(str(Path(root, pattern))))  # noqa: PTH207 - far quicker

    def transcripts_among(self, paths: Iterable[str]) -> Iterator[TranscriptFile]:
        own = (path for path in paths if path.startswith(f"{self.folder}{os.sep}"))
        return self._described(path for path in own if any(map(PurePath(path).match, self.reader.patterns)))

    def _described(self, paths: Iterable[str]) -> Iterator[TranscriptFile]:
        inside = len(str(self.folder))
        for path in paths:
            try:
                info = os.stat(path)  # noqa: PTH116
            except OSError:
                continue
            # No client writes a name that is not text, and the store could not hold one.
            if stat.S_ISREG(info.st_mode) and path[inside:].isprintable() and (session := self.reader.session_of(path)):
                yield TranscriptFile(path, info.st_size, info.st_mtime, session, self.reader)


def find_agents(paths: Paths) -> list[Agent]:
    """Returns every agent that has a reader, installed or not."""
    return [Agent(reader, reader.folder(paths)) for reader in READERS]
