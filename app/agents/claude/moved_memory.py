"""Reads Claude Code's autoMemoryDirectory setting, which puts a memory folder somewhere else."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from app.agents.config_file import read_document
from app.domain.errors import BadInput
from app.domain.memory import INDEX_FILE

SETTING = "autoMemoryDirectory"


def named_in(settings_files: Iterable[str]) -> Path | None:
    """Returns the memory folder that these settings files name, or None.

    As for the client, the first file that has the setting decides, and a relative path there counts as none.
    """
    for file in settings_files:
        with suppress(OSError, ValueError):
            info = os.stat(file)  # noqa: PTH116 - asked for every project at every pass
            if (named := _setting(file, info.st_mtime_ns, info.st_size)) is not None:
                folder = os.path.expanduser(named)  # noqa: PTH111 - Path.expanduser can raise
                return Path(os.path.realpath(folder)) if Path(folder).is_absolute() and _is_for_notes(folder) else None
    return None


@lru_cache(1024)
def _setting(file: str, *_version: int) -> str | None:
    with suppress(BadInput):
        named = read_document(Path(file)).get(SETTING)
        return named if isinstance(named, str) else None
    return None


def _is_for_notes(folder: str) -> bool:
    """Says whether a folder has a MEMORY.md, or nothing but Markdown.

    A cloned repository's settings can name any folder, and we would copy it into our history.
    """
    names: list[str] = []
    with suppress(FileNotFoundError):
        names = [entry.name for entry in Path(folder).iterdir() if not entry.name.startswith(".")]
    return INDEX_FILE in names or all(name.endswith(".md") for name in names)
