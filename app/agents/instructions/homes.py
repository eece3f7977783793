"""The folders in which the agents keep what is the user's own, or an administrator's."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from app.agents.codex import CodexReader
from app.agents.copilot import CopilotReader
from app.agents.instructions.places import PROJECT_SETTINGS
from app.system.paths import Paths

MANAGED_VARIABLE = "DORMOUSE_CLAUDE_MANAGED_DIR"
_MANAGED = {"darwin": "/Library/Application Support/ClaudeCode", "win32": r"C:\Program Files\ClaudeCode"}


@dataclass(frozen=True, slots=True)
class Homes:
    """Each agent's folder, Claude Code's managed one, and the file in which Claude Code records approvals."""

    claude: Path
    managed: Path
    codex: Path
    copilot: Path
    claude_state: Path

    @classmethod
    def of(cls, paths: Paths) -> "Homes":
        managed = os.environ.get(MANAGED_VARIABLE) or _MANAGED.get(sys.platform, "/etc/claude-code")
        is_moved = paths.sandbox or os.environ.get("CLAUDE_CONFIG_DIR")
        return cls(
            paths.claude,
            paths.sandbox / "managed" if paths.sandbox else Path(managed),
            CodexReader.folder(paths),
            CopilotReader.folder(paths),
            (paths.claude if is_moved else paths.claude.parent) / ".claude.json",
        )

    def claude_settings(self, root: str = "", started_in: str = "") -> list[str]:
        """Returns the settings files that hold for a session in a project, the one that wins first."""
        local, shared = PROJECT_SETTINGS
        own = [f"{root}/{local}", f"{started_in or root}/{shared}"] if root else []
        return [str(self.managed / "managed-settings.json"), *own, str(self.claude / "settings.json")]
