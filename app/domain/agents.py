"""Names the agents that Dormouse can be connected to."""

from enum import StrEnum


class Host(StrEnum):
    """An agent that `dormouse setup` can connect."""

    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    COPILOT = "copilot"
    CURSOR = "cursor"
    VSCODE = "vscode"
