"""Where each agent lists its MCP servers, and in what form."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from app.domain.agents import Host
from app.system.paths import Paths

SERVER_NAME = "dormouse"


@dataclass(frozen=True, slots=True)
class ServerList:
    """An agent's list of MCP servers: the file, and the key that it is under."""

    file: Path
    key: str
    # What this host wants in an entry besides the command.
    extras: Mapping[str, Any] = field(default_factory=dict)

    def entry(self, document: dict[str, Any]) -> Any:
        """Returns our entry in the list, or None."""
        return document.get(self.key, {}).get(SERVER_NAME)

    def add(self, document: dict[str, Any], launch: Mapping[str, Any]) -> None:
        """Adds our entry to the list, or updates it. Keys that the person added to it stay."""
        entry = {**self.extras, **(self.entry(document) or {}), **launch}
        if entry != self.entry(document):
            if self.key in document:
                document[self.key][SERVER_NAME] = entry
            else:
                document[self.key] = {SERVER_NAME: entry}

    def remove(self, document: dict[str, Any]) -> None:
        if self.entry(document) is not None:
            del document[self.key][SERVER_NAME]
            if not document[self.key]:
                del document[self.key]


def server_list(host: Host, paths: Paths) -> ServerList:
    match host:
        case Host.CLAUDE_CODE:
            moved = paths.claude != Path.home() / ".claude" or os.environ.get("CLAUDE_CONFIG_DIR")
            return ServerList(
                (paths.claude if moved else Path.home()) / ".claude.json", "mcpServers", {"type": "stdio"}
            )
        case Host.CODEX:
            return ServerList(paths.agent_folder("CODEX_HOME", ".codex") / "config.toml", "mcp_servers")
        case Host.COPILOT:
            file = paths.agent_folder("COPILOT_HOME", ".copilot") / "mcp-config.json"
            return ServerList(file, "mcpServers", {"type": "local", "tools": ["*"]})
        case Host.CURSOR:
            return ServerList((paths.sandbox or Path.home()) / ".cursor" / "mcp.json", "mcpServers")
        case Host.VSCODE:
            profile = paths.sandbox or platformdirs.user_config_path("Code", appauthor=False, roaming=True)
            return ServerList(profile / "User" / "mcp.json", "servers", {"type": "stdio"})
