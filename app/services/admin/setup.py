"""Connects an agent: our MCP server for each of them, and hooks and /dream for Claude Code. It needs no store."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from app.agents import config_file
from app.agents.claude import hooks
from app.agents.claude.skill import Skill
from app.agents.config_file import FileChange
from app.agents.mcp_hosts import server_list
from app.domain.agents import Host
from app.engines.patches import diff
from app.system.clock import utc_now
from app.system.paths import Paths, bundled
from app.system.program import FROZEN, executable, running_module

HOOK_SCRIPT = Path(__file__).parents[2] / "cli" / f"{hooks.PROGRAM_NAME}.py"
SKILL_TEXT = bundled("resources") / "skills" / "dream" / "SKILL.md"
# Some hosts start a server with next to no environment.
MODEL_VARIABLES = ("HF_HOME", "HF_HUB_CACHE")


@dataclass(frozen=True, slots=True)
class ChangedFile:
    path: str
    diff: str
    backup: str | None


@dataclass(frozen=True, slots=True)
class SetupView:
    agent: Host
    applied: bool
    # Empty if there is nothing to do.
    changes: list[ChangedFile]
    # What is left as it is, and why.
    notes: list[str]
    # An earlier release connected it. That still works, and the changes add what is new.
    upgrade: bool


class _Edits(NamedTuple):
    add: config_file.Edit
    remove: config_file.Edit


class Setup:
    """Adds Dormouse to an agent's configuration files, or takes it out."""

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self.settings_file = paths.claude / "settings.json"
        self.hook_command = hooks.command(*_hook_program(), paths.home)
        self._skill = Skill(paths.claude)

    @property
    def launch(self) -> dict[str, Any]:
        """The command, arguments and environment with which an agent starts our MCP server."""
        command, *arguments = running_module("app.cli")
        folders = {"DORMOUSE_HOME": str(self._paths.home), "CLAUDE_CONFIG_DIR": str(self._paths.claude)}
        models = {name: os.environ[name] for name in MODEL_VARIABLES if name in os.environ}
        return {"command": command, "args": [*arguments, "mcp"], "env": folders | models}

    def preview(self, host: Host, *, remove: bool = False) -> SetupView:
        changes = [_described(change, None) for change in self._plan(host, remove=remove)]
        return SetupView(host, False, changes, self._notes(host, remove=remove), not remove and self._is_older(host))

    def apply(self, host: Host, *, remove: bool = False) -> SetupView:
        """Makes the changes.

        They are planned afresh, and for every file before any is written, since the agent writes to them too.
        """
        done, edits, upgrade = [], self._edits(host), not remove and self._is_older(host)
        for change in self._plan(host, remove=remove):
            backup = None
            if change.path in edits and not remove:
                backup = config_file.back_up(change, edits[change.path].remove, utc_now())
            config_file.apply(change)
            done.append(_described(change, backup))
            if change.path == self._skill.file:
                self._skill.remove_empty_folders()
        return SetupView(host, True, done, self._notes(host, remove=remove), upgrade)

    def _notes(self, host: Host, *, remove: bool) -> list[str]:
        theirs = host is Host.CLAUDE_CODE and not remove and self._skill.theirs()
        return [f"You have a /dream of your own, so Dormouse's is not added: {theirs}"] if theirs else []

    def _is_older(self, host: Host) -> bool:
        # A file that is laid out wrongly is reported when the change is planned.
        with suppress(AttributeError, TypeError):
            if host is Host.CLAUDE_CODE:
                return hooks.are_older(config_file.read_document(self.settings_file), self.hook_command)
        return False

    def _edits(self, host: Host, *, older: bool = False) -> dict[Path, _Edits]:
        servers, edits = server_list(host, self._paths), {}
        if host is Host.CLAUDE_CODE:
            add_hooks = partial(hooks.add_hooks, hook_command=self.hook_command, older=older)
            edits[self.settings_file] = _Edits(add_hooks, hooks.remove_hooks)
        return edits | {servers.file: _Edits(partial(servers.add, launch=self.launch), servers.remove)}

    def _plan(self, host: Host, *, remove: bool) -> list[FileChange]:
        # Removal gives a file its old bytes only if it can tell that they, with what we added, make the present ones.
        older = remove and self._is_older(host)
        changes = [
            config_file.plan_removal(file, *edits) if remove else config_file.plan_edit(file, edits.add)
            for file, edits in self._edits(host, older=older).items()
        ]
        if host is Host.CLAUDE_CODE:
            changes += self._skill.plan(None if remove else SKILL_TEXT.read_text("utf-8"))
        return [change for change in changes if change.after != change.before]


def _hook_program() -> list[Path | str]:
    """Returns the program that runs the hook, with its arguments.

    The packaged app takes too long to start before every prompt, so the hook is a small program beside it.
    """
    if FROZEN:
        return [executable().with_stem(hooks.PROGRAM_NAME)]
    return [executable(), "-I", "-S", HOOK_SCRIPT]


def _described(change: FileChange, backup: Path | None) -> ChangedFile:
    return ChangedFile(str(change.path), diff(change.before, change.after), str(backup) if backup else None)
