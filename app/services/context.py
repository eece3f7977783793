from dataclasses import dataclass

from app.agents.claude.layout import ClaudeFolder
from app.services.activity import Activity
from app.store.database import Database
from app.system.clock import Clock
from app.system.paths import Paths
from app.system.settings import SettingsFile


@dataclass(frozen=True)
class Context:
    """What every service needs."""

    database: Database
    paths: Paths
    settings: SettingsFile
    activity: Activity
    now: Clock

    @property
    def claude(self) -> ClaudeFolder:
        return ClaudeFolder(self.paths.claude)

    def is_excluded(self, session_id: str) -> bool:
        return session_id.replace("-", "").isalnum() and (self.paths.excluded / session_id[:200]).exists()
