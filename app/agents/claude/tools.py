"""What Claude Code's tool calls and their results mean."""

import re
from typing import Any

from app.agents.claude.words import REFUSAL_OPENING
from app.domain.turns import TurnKind

# The tool, the turn that a call to it makes, and the argument that holds the text.
_TOOLS = {
    "Bash": (TurnKind.COMMAND, "command"),
    "PowerShell": (TurnKind.COMMAND, "command"),
    "Edit": (TurnKind.EDIT, "file_path"),
    "MultiEdit": (TurnKind.EDIT, "file_path"),
    "Write": (TurnKind.EDIT, "file_path"),
    "NotebookEdit": (TurnKind.EDIT, "notebook_path"),
    "ExitPlanMode": (TurnKind.PLAN, "plan"),
}
_MEMORY_PATH = re.compile(r"[/\\]projects[/\\]([\w-]+)[/\\]memory[/\\]")
_NEVER_RAN = re.compile(
    r"\[Request interrupted|<tool_use_error>|Hook \S+ denied|\w+:\w+ hook|Permission (?:to use|for this)|Interrupted"
    r"|This (?:Bash )?command (?:requires approval|contains multiple)|Claude requested permissions|Cancell?ed"
    r"|(?:Tool (?:use|call|execution)|Command) (?:was )?(?:rejected|cancell?ed|interrupted|aborted)|User rejected"
    r"|[^\n]* was blocked\. For security|Exit code 130\b|Exit code \d+\n\[Request interrupted"
)
_RANGE = " (in part)"
_NUMBERED_LINE = re.compile(r"^ *\d+[→\t](.*)", re.MULTILINE)
_REMINDER = re.compile(r"<system-reminder>.*?</system-reminder>", re.DOTALL)
_COMMIT = re.compile(r"^\[[^\]\n]*? ([0-9a-f]{7,40})\] (.+)", re.MULTILINE)


def meaning(name: str, arguments: dict[str, Any]) -> tuple[TurnKind | None, str]:
    """The kind of turn that a call stands for and its text; for any other tool, no kind and the tool's name."""
    if name == "AskUserQuestion":
        asked = arguments["questions"] if isinstance(arguments.get("questions"), list) else []
        return TurnKind.QUESTION, "\n".join(str(one.get("question", "")) for one in asked if isinstance(one, dict))
    kind, argument = _TOOLS.get(name, (None, ""))
    text = arguments.get(argument, "")
    return (kind, text) if kind and isinstance(text, str) else (None, name)


def memory_slug(path: str) -> str | None:
    return match[1] if (match := _MEMORY_PATH.search(path)) else None


def never_ran(error: str) -> bool:
    """Refused, blocked or cancelled, which says nothing about the command."""
    return bool(_NEVER_RAN.match(error))


def commits(command: str, output: str) -> list[tuple[str, str]]:
    """The hash and subject of each commit that git reported."""
    return _COMMIT.findall(output) if "git" in command else []


def file_read(name: str, arguments: dict[str, Any]) -> str:
    if name != "Read":
        return ""
    return str(arguments.get("file_path", "")) + _RANGE * bool(arguments.get("offset") or arguments.get("limit"))


def returned(call: dict[str, Any], details: object, output: str, *, failed: bool) -> tuple[str, str, bool] | None:
    """For a command or a read: its subject, what came back, and whether that is a whole file."""
    if call["kind"] == TurnKind.COMMAND:
        # Our own answers must not come back as something new.
        ran = (
            not (failed and (never_ran(output) or output.startswith(REFUSAL_OPENING)))
            and "dormouse " not in call["text"]
        )
        return (f"$ {call['text']}", _REMINDER.sub("", output), False) if ran else None
    if failed or not (path := call["reads"]):
        return None
    match details:
        case {"file": {"content": str(content), "numLines": int(shown), "totalLines": int(total)}}:
            whole = shown >= total
        case _:
            content, whole = "\n".join(_NUMBERED_LINE.findall(output)), not path.endswith(_RANGE)
    return path.removesuffix(_RANGE) + _RANGE * (not whole), content, whole
