from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class TurnKind(StrEnum):
    PROMPT = "prompt"
    INTERJECTION = "interjection"
    ANSWER = "answer"
    REFUSAL = "refusal"
    ARGUMENTS = "arguments"
    REPLY = "reply"
    RECAP = "recap"
    COMMAND = "command"
    FAILED_COMMAND = "failed_command"


PERSON_KINDS = (TurnKind.PROMPT, TurnKind.INTERJECTION, TurnKind.ANSWER, TurnKind.REFUSAL, TurnKind.ARGUMENTS)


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
    # The question behind an answer, or the start of a failed command's output.
    context: str = ""
    # Shared by the pieces of one reply, and by a prompt and its edited version.
    thread: str = ""


@dataclass(frozen=True, slots=True)
class Retraction:
    """An earlier turn that was only a stand-in for the one that follows."""

    message_id: str


@dataclass(frozen=True, slots=True)
class Title:
    session_id: str
    text: str


@dataclass(frozen=True, slots=True)
class MemoryWrite:
    """The agent wrote to this memory folder, which names the main checkout of a worktree."""

    folder: str
    memory_slug: str


TranscriptEvent = Turn | Retraction | Title | MemoryWrite
