"""Tells the `user` rows that a person typed from the rest, which are most of them."""

import re
from typing import Any

REFUSAL_OPENING = "The user doesn't want to"
INTERRUPTION = "[Request interrupted by user"

_BLOCKS = ("text", "tool_result", "image", "document")
_INJECTED_SPAN = re.compile(r"<(system-reminder|ide_\w+|user-prompt-submit-hook)>.*?(?:</\1>|\Z)", re.DOTALL)
_COMMAND_ARGUMENTS = re.compile(r"<command-args>(.*?)(?:</command-args>|\Z)", re.DOTALL)
# Wrappers keep being added (teammate-message, task-notification, bash-input), and all are compound names.
_WRAPPER = re.compile(r"<([a-z]+(?:[-_][a-z]+)+|channel|tick)[\s>]")
_KNOWN_WRAPPER = re.compile(r"<(?:command|local-command|bash|task|teammate|agent)-")
_CLIENT_TEXT = re.compile(
    r"\[Request interrupted by user|Implement the following plan:|This session is being continued from"
    r"|Caveat: The messages below|Operation stopped by hook:|\w+(?::\w+)? (?:hook (?:feedback|blocking error|error)"
    r"|operation blocked by hook)|Base directory for this skill:|Unknown (?:slash command|skill):|Warmup$"
    r"|Tool loaded\.$|\[Image[^\]]*\]$"
)
_API_ERROR = re.compile(r"API Error|You've hit your|Claude (?:AI )?usage limit|Credit balance|Prompt is too long")
_REFUSAL_REASON = re.compile(r"(?:the user said|following reason for the rejection):\s*(.*?)(?:\n\nNote: .*)?\Z", re.S)


def is_driven(row: dict[str, Any]) -> bool:
    """Says whether a row comes from a run that a program drives, through `claude -p` or the SDK."""
    entrypoint = str(row.get("entrypoint") or "")
    return entrypoint.startswith("sdk") or (row.get("promptSource") == "sdk" and not entrypoint.startswith("claude-"))


def is_machine_made(row: dict[str, Any]) -> bool:
    origin = row.get("origin")
    return _is_marked(row) or (isinstance(origin, dict) and origin.get("kind") != "human")


def is_clients_own(row: dict[str, Any], content: object) -> bool:
    """Says whether a row is of a kind that the client is known to write in a prompt's place."""
    text = text_of(content).lstrip()
    return (
        _is_marked(row) or bool(_KNOWN_WRAPPER.match(text) or _CLIENT_TEXT.match(text)) or "<teammate-message" in text
    )


def is_api_error(row: dict[str, Any]) -> bool:
    message = row["message"]
    synthetic = message.get("model") == "<synthetic>"
    return bool(row.get("isApiErrorMessage") or (synthetic and _API_ERROR.match(text_of(message["content"]))))


def has_known_block(content: str | list[Any]) -> bool:
    """Says whether a message's content is in a form that we know, or is empty."""
    blocks = content if isinstance(content, list) else []
    return not blocks or any(isinstance(block, dict) and block.get("type") in _BLOCKS for block in blocks)


def text_of(content: object) -> str:
    if isinstance(content, list):
        blocks = (block for block in content if isinstance(block, dict) and block.get("type") == "text")
        return "\n".join(text for block in blocks if isinstance(text := block.get("text"), str))
    return content if isinstance(content, str) else ""


def typed_text(content: object) -> str:
    """Returns what the person typed, or an empty string if the client or another agent wrote it."""
    text = _INJECTED_SPAN.sub("", text_of(content)).strip()
    wrapper = _WRAPPER.match(text)
    if wrapper and (_KNOWN_WRAPPER.match(text) or text.endswith(f"</{wrapper[1]}>")):
        return ""
    return "" if _CLIENT_TEXT.match(text) or "<teammate-message" in text else text


def command_arguments(content: object) -> str:
    """Returns the words after a slash command, unless they are a mere option such as a model's name."""
    text = text_of(content).lstrip()
    match = _COMMAND_ARGUMENTS.search(text) if text.startswith("<command-") else None
    arguments = match[1].strip() if match else ""
    if arguments and "<command-name>/remember<" in text:
        return f"remember: {arguments}"
    return arguments if len(arguments.split()) > 1 else ""


def refusal_reason(result_text: str) -> str:
    """Returns what the person typed when they refused a tool call, or an empty string."""
    match = _REFUSAL_REASON.search(result_text) if result_text.startswith(REFUSAL_OPENING) else None
    return typed_text(match[1]) if match else ""


def _is_marked(row: dict[str, Any]) -> bool:
    return any(map(row.get, ("isMeta", "isCompactSummary", "planContent"))) or row.get("promptSource") == "system"
