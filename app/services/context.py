from dataclasses import dataclass
from pathlib import Path

from app.agents.claude.layout import ClaudeFolder
from app.services.activity import Activity
from app.store.database import Database
from app.system.clock import Clock
from app.system.settings import SettingsFile


@dataclass(frozen=True)
class Context:
    """What every service needs."""

    database: Database
    claude: ClaudeFolder
    settings: SettingsFile
    activity: Activity
    now: Clock
    excluded: Path

    def is_excluded(self, session_id: str) -> bool:
        return session_id.replace("-", "").isalnum() and (self.excluded / session_id[:200]).exists()
