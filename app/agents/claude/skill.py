"""Adds and removes our /dream skill in Claude Code's folder.

A checksum in its last line shows whether it was edited, and an edited copy is the person's.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from app.agents.config_file import FileChange
from app.system import files

NAME = "dream"


class Skill:
    """The file of the /dream skill."""

    def __init__(self, claude: Path) -> None:
        self.file = claude / "skills" / NAME / "SKILL.md"
        # The older way to define /dream, which a skill of that name would hide.
        self._command = claude / "commands" / f"{NAME}.md"

    def theirs(self) -> Path | None:
        """Returns the file in which the person defines a /dream of their own, or None."""
        if self.file.exists():
            return None if self._is_ours() else self.file
        return self._command if self._command.exists() else None

    def plan(self, text: str | None) -> list[FileChange]:
        """Returns the change that writes the skill or, with no text, removes it. There is none for the person's own."""
        if self.theirs():
            return []
        before = files.read_bytes(self.file) if self.file.exists() else None
        return [FileChange(self.file, before, None if text is None else _signed(text).encode())]

    def remove_empty_folders(self) -> None:
        with suppress(OSError):
            self.file.parent.rmdir()
            self.file.parents[1].rmdir()

    def _is_ours(self) -> bool:
        content = files.read_text(self.file, errors="replace").rstrip()
        return _signed(content.rpartition("\n")[0]).rstrip() == content


def _signed(text: str) -> str:
    body = text.rstrip()
    checksum = hashlib.sha256(body.encode()).hexdigest()[:12]
    return f"{body}\n\n<!-- Written by `dormouse setup` ({checksum}), which leaves it alone once it is edited. -->\n"
