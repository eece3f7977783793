"""Works out what Claude Code puts before the model by itself, and so need not be told again."""

import os
import re
import sys
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from app.agents.claude.layout import ClaudeFolder
from app.domain.memory import INDEX_FILE
from app.system import files

INDEX_LINES = 200
INDEX_CHARACTERS = 25_000

_OWN_FILES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
_IMPORT = re.compile(r"(?<!\S)@([\w./~-]+\.md)\b")
_UNCOUNTED = re.compile(r"\A---\n.*?\n---\n|^<!--(?:(?!\n<!--).)*?-->\n", re.DOTALL | re.MULTILINE)


def loaded_lines(claude: ClaudeFolder, root: str) -> dict[str, int]:
    """Returns the last line that the client loads of each file, by the file's real path."""
    loaded: dict[str, int] = {}
    for file in (claude.root / "CLAUDE.md", *(Path(root, name) for name in _OWN_FILES if root)):
        with suppress(OSError, ValueError, RuntimeError):
            imported = (file.parent / Path(name).expanduser() for name in _IMPORT.findall(_read(file)))
            loaded |= {os.path.realpath(path): sys.maxsize for path in (file, *imported)}
    index = claude.memory_of(root) / INDEX_FILE
    with suppress(OSError, ValueError):
        loaded[os.path.realpath(index)] = last_loaded_index_line(_read(index))
    return loaded


def last_loaded_index_line(text: str) -> int:
    """Returns the number of the last line of MEMORY.md that the client loads.

    Front matter and comments are dropped first, and count towards neither limit.
    """
    lines = _UNCOUNTED.sub(lambda dropped: "\0\n" * dropped[0].count("\n"), text).split("\n")
    counted = [(number, line) for number, line in enumerate(lines, 1) if line != "\0"][:INDEX_LINES]
    sizes = accumulate(len(line) + 1 for _, line in counted)
    return max(
        (number for (number, _), size in zip(counted, sizes, strict=True) if size <= INDEX_CHARACTERS + 1), default=0
    )


def unloaded_lines(text: str) -> int:
    """Counts the lines of MEMORY.md that lie past the load limit."""
    return max(len(text.rstrip().split("\n")) - last_loaded_index_line(text), 0)


def _read(file: Path) -> str:
    return files.read_text(file, errors="replace")
