"""Claude Code's hooks: what they are sent, what they answer, and how ours are entered in its settings."""

import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.agents import calls
from app.agents.claude import tools, words
from app.agents.reader import storable

SESSION_START = "SessionStart"
PROMPT = "UserPromptSubmit"
BEFORE_TOOL = "PreToolUse"
# A call that succeeds fires PostToolUse instead, and one that is refused fires neither.
TOOL_FAILED = "PostToolUseFailure"
# Not one of the client's: `dormouse doctor` sends it to see that the hook reaches the app.
PROBE = "DormouseProbe"
PROGRAM_NAME = "dormouse_hook"
TIMEOUT_SECONDS = 5
LINES_BESIDE_OUTLINE = 3

_NEVER_FAIL = " 2>/dev/null || true"
_OUR_PROGRAM = re.compile(rf"/{PROGRAM_NAME}(\.py|\.exe)?['\"]? ")
_MATCHERS: dict[str, dict[str, str]] = {
    SESSION_START: {},
    PROMPT: {},
    BEFORE_TOOL: {"matcher": "Read"},
    TOOL_FAILED: {"matcher": "Bash|PowerShell"},
}
# What the first release set up. These work without the rest.
_FIRST_EVENTS = (SESSION_START, PROMPT, BEFORE_TOOL)

Settings = dict[str, Any]


@dataclass(frozen=True, slots=True)
class HookEvent:
    """What Claude Code sent to a hook, as far as we use it."""

    name: str
    session_id: str
    folder: str
    # Empty unless a person typed it.
    prompt: str
    # The model's context starts afresh: a new session, /clear or a compaction.
    fresh_context: bool
    # The file of a Read that asks for all of it.
    whole_read: str
    # The output of a command that ran and failed.
    error: str


def parse_event(content: bytes) -> HookEvent | None:
    """Parses a hook's input, or returns None if it is not Claude Code's.

    Other clients run Claude's hooks too, with input of their own.
    """
    try:
        event = json.loads(content.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    match event:
        case {"hook_event_name": str(name), "session_id": str(session_id), "cwd": str(folder)} if session_id.isascii():
            prompt = words.typed_text(event.get("prompt")).encode(errors="replace").decode()
            fresh = event.get("source") not in ("resume", "fork")
            return HookEvent(name, session_id, folder, prompt, fresh, _whole_read(event), _error(event))
    return None


def _whole_read(event: dict[str, Any]) -> str:
    match event:
        case {"tool_name": "Read", "tool_input": {"file_path": str(path), **rest}} if not any(rest.values()):
            return path
    return ""


def _error(event: dict[str, Any]) -> str:
    match event:
        case {"tool_name": str(tool), "tool_input": {"command": str(ran)}, "error": str(error)}:
            stopped = event.get("is_interrupt") or tools.never_ran(error) or error.startswith(words.REFUSAL_OPENING)
            if tools.runs_commands(tool) and not stopped and not calls.runs_dormouse(ran):
                return storable(error)
    return ""


def answer(event: HookEvent, context: str) -> bytes:
    """Returns the hook's reply, which adds `context` and, before a Read, shortens that Read.

    A shortened Read carries no permission decision, so the client asks whatever it would have asked.
    """
    output: dict[str, Any] = {"hookEventName": event.name, "additionalContext": context}
    if event.name == BEFORE_TOOL:
        output["updatedInput"] = {"file_path": event.whole_read, "limit": LINES_BESIDE_OUTLINE}
    return json.dumps({"hookSpecificOutput": output}, separators=(",", ":")).encode()


def command(*arguments: Path | str) -> str:
    """Returns the hook's shell command, made so that it never fails.

    Python exits 2 if the script is gone, and the client takes exit 2 as an order to block the prompt.
    """
    return shlex.join(one.as_posix() if isinstance(one, Path) else one for one in arguments) + _NEVER_FAIL


def without_shell(hook_command: str) -> list[str]:
    """Returns the arguments that `command` made a hook's shell command from."""
    return shlex.split(hook_command.removesuffix(_NEVER_FAIL))


def are_installed(settings: Settings, hook_command: str) -> bool:
    return installed_commands(settings) == dict.fromkeys(_MATCHERS, hook_command)


def are_older(settings: Settings, hook_command: str) -> bool:
    """Says whether the hooks are this installation's, as an earlier release set them up."""
    return installed_commands(settings) == dict.fromkeys(_FIRST_EVENTS, hook_command)


def add_hooks(settings: Settings, hook_command: str, *, older: bool = False) -> None:
    """Enters our hooks, or with `older` those of the first release. An upgrade leaves the entries that are there."""
    if not (are_installed(settings, hook_command) or are_older(settings, hook_command)):
        remove_hooks(settings)
    present = installed_commands(settings)
    handler = {"type": "command", "command": hook_command, "timeout": TIMEOUT_SECONDS}
    for event in _FIRST_EVENTS if older else _MATCHERS:
        if event not in present:
            settings.setdefault("hooks", {}).setdefault(event, []).append({**_MATCHERS[event], "hooks": [handler]})


def remove_hooks(settings: Settings) -> None:
    """Takes our hooks out of the settings, with any group or event that held nothing else."""
    events = settings.get("hooks", {})
    for event in installed_commands(settings):
        emptied = []
        for group in events[event]:
            if any(map(_is_ours, group.get("hooks", []))):
                group["hooks"] = [handler for handler in group["hooks"] if not _is_ours(handler)]
                emptied += [] if group["hooks"] else [group]
        events[event] = [group for group in events[event] if not any(group is gone for gone in emptied)]
        if not events[event]:
            del events[event]
        if not events:
            del settings["hooks"]


def installed_commands(settings: Settings) -> dict[str, str]:
    """Returns the command of our hook for each event that has one."""
    return {
        event: handler["command"]
        for event, groups in settings.get("hooks", {}).items()
        for group in groups
        for handler in group.get("hooks", [])
        if _is_ours(handler)
    }


def _is_ours(handler: dict[str, Any]) -> bool:
    return bool(_OUR_PROGRAM.search(str(handler.get("command"))))
