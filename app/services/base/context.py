"""Holds the database, paths, settings, activity and clock that the services share."""

from dataclasses import dataclass
from functools import cached_property

from app.agents.claude.layout import ClaudeFolder
from app.agents.registry import Agent, find_agents
from app.services.base.activity import Activity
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

    @cached_property
    def agents(self) -> list[Agent]:
        return find_agents(self.paths)

    def agents_on(self) -> list[Agent]:
        off = self.settings.current().capture.agents_off
        return [agent for agent in self.agents if agent.reader.name not in off]

    def is_excluded(self, session_id: str) -> bool:
        """Says whether the hook has marked a session as one to leave alone, as it does under DORMOUSE_DISABLE."""
        return session_id.replace("-", "").isalnum() and (self.paths.excluded / session_id[:200]).exists()
