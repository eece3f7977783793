"""Checks that the hooks and the MCP server are registered, and work.

A command found in a settings file is never run.
"""

import asyncio
import json
import subprocess
from typing import Any

from app.agents.claude import hooks
from app.agents.config_file import read_document
from app.agents.mcp_hosts import server_list
from app.domain.agents import Host
from app.domain.errors import DormouseError
from app.domain.health import Check, Health
from app.services.admin.setup import Setup
from app.system.paths import Paths
from app.system.program import NO_CONSOLE

HOOK_SECONDS = 5
SERVER_SECONDS = 15
SET_UP = "Run `dormouse setup claude-code`."


def check_hooks(paths: Paths, *, app_running: bool) -> Check:
    setup = Setup(paths)
    try:
        settings = read_document(setup.settings_file)
        installed = hooks.installed_commands(settings)
    except (DormouseError, OSError, AttributeError, TypeError) as error:
        return Check("hooks", Health.FAULT, _unreadable(setup.settings_file, error), "Correct the file.")
    if not installed:
        return Check("hooks", Health.OFF, "Not set up, so nothing is injected.", SET_UP)
    older = hooks.are_older(settings, setup.hook_command)
    if not (older or hooks.are_installed(settings, setup.hook_command)):
        return Check("hooks", Health.FAULT, "One is missing, or they point to another installation.", SET_UP)
    if settings.get("disableAllHooks"):
        return Check(
            "hooks", Health.FAULT, "Claude Code runs no hooks.", f"Remove disableAllHooks from {setup.settings_file}."
        )
    if app_running and not _hook_answers(setup.hook_command):
        return Check("hooks", Health.FAULT, "The hook got no answer.", "Unset DORMOUSE_DISABLE, or restart `dormouse`.")
    detail = "Installed, and the app answers them." if app_running else "Installed."
    if older:
        return Check("hooks", Health.OK, f"{detail} An upgrade is due: failed commands get no earlier fixes.", SET_UP)
    return Check("hooks", Health.OK, detail)


def check_mcp(paths: Paths) -> Check:
    launch, registered = Setup(paths).launch, []
    for host in Host:
        servers = server_list(host, paths)
        try:
            entry = servers.entry(read_document(servers.file))
        except (DormouseError, OSError, AttributeError) as error:
            # Other agents' files may hold comments, and then ours is not in them.
            if host is Host.CLAUDE_CODE:
                return Check("mcp", Health.FAULT, _unreadable(servers.file, error), "Correct the file.")
            continue
        if entry is not None and not _starts_this_installation(entry, launch):
            return Check(
                "mcp", Health.FAULT, f"{servers.file} points to another installation.", f"Run `dormouse setup {host}`."
            )
        registered += [host] if entry else []
    if not registered:
        return Check("mcp", Health.OFF, "No agent has it registered.", "Run `dormouse setup AGENT`.")
    try:
        tools = asyncio.run(asyncio.wait_for(_count_tools(launch), SERVER_SECONDS))
    except TimeoutError:
        remedy = "The machine may be busy. Otherwise run `dormouse mcp` to see why."
        return Check("mcp", Health.FAULT, f"The server did not start within {SERVER_SECONDS} seconds.", remedy)
    except Exception as error:  # noqa: BLE001 - whatever the SDK raises, the server did not work
        return Check(
            "mcp",
            Health.FAULT,
            f"The server does not start ({type(error).__name__}).",
            "Run `dormouse mcp` to see why.",
        )
    return Check("mcp", Health.OK, f"{tools} tools, registered for {', '.join(registered)}.")


def _starts_this_installation(entry: object, launch: dict[str, Any]) -> bool:
    """Says whether a registered MCP server is this installation's.

    Python's own options differ between versions of Dormouse, and do not matter.
    """
    match entry:
        case {"command": command, "args": [*_, "-m", "app.cli", "mcp"]}:
            return bool(command == launch["command"])
    return False


def _unreadable(file: object, error: Exception) -> str:
    return error.title if isinstance(error, DormouseError) else f"{file} cannot be read as settings."


def _hook_answers(command: str) -> bool:
    probe = json.dumps({"hook_event_name": hooks.PROBE, "session_id": "doctor", "cwd": ""}).encode()
    try:
        done = subprocess.run(
            hooks.without_shell(command),
            input=probe,
            capture_output=True,
            check=False,
            timeout=HOOK_SECONDS,
            creationflags=NO_CONSOLE,
        )
    except subprocess.TimeoutExpired:
        return False
    return hooks.PROBE.encode() in done.stdout


async def _count_tools(launch: dict[str, Any]) -> int:
    from mcp import Client, StdioServerParameters

    async with Client(StdioServerParameters(**launch)) as client:
        return len((await client.list_tools()).tools)
