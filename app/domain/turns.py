"""The events that a transcript is read into, whichever agent wrote it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from app.domain.facts import Speaker


class TurnKind(StrEnum):
    """What happened in a turn: something that the person or the agent said or did."""

    PROMPT = "prompt"
    INTERJECTION = "interjection"
    ANSWER = "answer"
    REFUSAL = "refusal"
    ARGUMENTS = "arguments"
    REPLY = "reply"
    RECAP = "recap"
    COMMAND = "command"
    FAILED_COMMAND = "failed_command"
    COMMIT = "commit"
    EDIT = "edit"
    # The agent put a question, or a plan for approval, and stopped for the answer.
    QUESTION = "question"
    PLAN = "plan"
    # The agent stood still for a while, until the person answered.
    WAIT = "wait"
    # The agent's turn died on an API or limit error.
    ERROR = "error"
    INTERRUPTION = "interruption"


PERSON_KINDS = (TurnKind.PROMPT, TurnKind.INTERJECTION, TurnKind.ANSWER, TurnKind.REFUSAL, TurnKind.ARGUMENTS)
# An edit takes no time, so one that stays open is waiting for permission. A command may simply be slow.
ASKING_KINDS = (TurnKind.QUESTION, TurnKind.PLAN, TurnKind.EDIT)
COMMAND_KINDS = (TurnKind.COMMAND, TurnKind.FAILED_COMMAND)
_PROSE_KINDS = (TurnKind.REPLY, TurnKind.RECAP, TurnKind.QUESTION, TurnKind.PLAN)


def speaker_of(kind: TurnKind) -> Speaker:
    if kind in PERSON_KINDS:
        return Speaker.USER
    return Speaker.ASSISTANT if kind in _PROSE_KINDS else Speaker.TOOL


@dataclass(frozen=True, slots=True)
class Turn:
    """Something said or run in a session, whichever agent logged it."""

    kind: TurnKind
    text: str
    session_id: str
    message_id: str
    at: datetime
    folder: str
    branch: str = ""
    # One row can hold the answers to several questions.
    part: int = 0
    # The question behind an answer, the errors that a command printed, a commit's hash, or when a wait began.
    context: str = ""
    # Shared by the pieces of one reply, by a prompt and its edited version, and by runs of one command.
    thread: str = ""
    # The agent is known to have stopped here. Older clients never say so.
    final: bool = False


@dataclass(frozen=True, slots=True)
class OpenCall:
    """A tool call that has no result yet."""

    kind: TurnKind | None
    text: str
    message_id: str
    at: datetime
    needs_person: bool

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> "OpenCall":
        kind = saved["kind"] and TurnKind(saved["kind"])
        at, asks = datetime.fromisoformat(saved["at"]), saved.get("asks", kind in ASKING_KINDS)
        return cls(kind, saved["text"], saved["message_id"], at, asks)

    @property
    def request(self) -> str:
        """Returns what the agent is waiting for, in words for the person."""
        match self.kind:
            case TurnKind.QUESTION:
                return self.text
            case TurnKind.PLAN:
                return "Approve the plan: " + self.text.lstrip("# \n").partition("\n")[0]
            case TurnKind.EDIT:
                return f"Permission to edit {self.text}"
        return f"Permission to run {self.text}"


@dataclass(frozen=True, slots=True)
class Retraction:
    """An event that takes back an earlier turn.

    That turn was only a stand-in for the one that follows, or no person typed it after all.
    """

    message_id: str


@dataclass(frozen=True, slots=True)
class Title:
    """The title that the client or the person gave a session."""

    session_id: str
    text: str


@dataclass(frozen=True, slots=True)
class MemoryWrite:
    """An event for the agent's writing to a memory folder, whose name gives away a worktree's main checkout."""

    folder: str
    memory_slug: str


@dataclass(frozen=True, slots=True)
class ToolOutput:
    """What a command or a read returned, whole and not yet redacted."""

    # The command, or the file's path with the lines read if those were not all.
    subject: str
    text: str
    at: datetime
    folder: str
    is_whole_file: bool = False


@dataclass(frozen=True, slots=True)
class Presence:
    """An event in which the client says that it has closed the session, or taken it up again."""

    closed: bool


TranscriptEvent = Turn | Retraction | Title | MemoryWrite | ToolOutput | Presence
