"""What Claude Code's tool calls and their results mean."""

import re
from typing import Any

from app.agents.calls import IN_PART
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
_NUMBERED_LINE = re.compile(r"^ *\d+[→\t](.*)", re.MULTILINE)
_REMINDER = re.compile(r"<system-reminder>.*?(?:</system-reminder>|\Z)", re.DOTALL)


def meaning(name: str, arguments: dict[str, Any]) -> tuple[TurnKind | None, str]:
    """Returns the kind of turn that a call stands for and its text; for any other tool, None and the tool's name."""
    if name == "AskUserQuestion":
        asked = arguments["questions"] if isinstance(arguments.get("questions"), list) else []
        return TurnKind.QUESTION, "\n".join(str(one.get("question", "")) for one in asked if isinstance(one, dict))
    kind, argument = _TOOLS.get(name, (None, ""))
    text = arguments.get(argument, "")
    return (kind, text) if kind and isinstance(text, str) else (None, name)


def memory_slug(path: str) -> str | None:
    """Returns the project's slug if the path lies in a memory folder, or None."""
    return match[1] if (match := _MEMORY_PATH.search(path)) else None


def runs_commands(name: str) -> bool:
    return name in _TOOLS and _TOOLS[name][0] is TurnKind.COMMAND


def never_ran(error: str) -> bool:
    """Says whether an error means that the command was refused, blocked or cancelled, and so did not itself fail."""
    return bool(_NEVER_RAN.match(error))


def file_read(name: str, arguments: dict[str, Any]) -> str:
    """Returns the path that a Read call reads, marked if it asks for only a part, or an empty string."""
    if name != "Read":
        return ""
    path = str(arguments.get("file_path", ""))
    return path + IN_PART if arguments.get("offset") or arguments.get("limit") else path


def without_reminders(output: str) -> str:
    return _REMINDER.sub("", output) if "<system-reminder>" in output else output


def file_content(path: str, details: object, output: str) -> tuple[str, bool]:
    """Returns what a read gave back, and whether that is the whole file."""
    match details:
        case {"file": {"content": str(content), "numLines": int(shown), "totalLines": int(total)}}:
            return content, shown >= total
    return "\n".join(_NUMBERED_LINE.findall(output)), not path.endswith(IN_PART)
