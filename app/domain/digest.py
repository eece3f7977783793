"""What a week's digest quotes from the record."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


# What a line of the digest was taken from.
class LineSource(StrEnum):
    TITLE = "title"
    REQUEST = "request"
    RECAP = "recap"
    BRANCH = "branch"
    FILES = "files"
    COMMIT = "commit"
    ANSWER = "answer"
    CHOICE = "choice"
    PLAN = "plan"
    FACT = "fact"
    REPLY = "reply"


@dataclass(frozen=True, slots=True)
class DigestLine:
    """Words from the record, with the turn that they come from."""

    source: LineSource
    text: str
    at: datetime
    session_id: str
    message_id: str
    # What the agent had asked, if the words answer it.
    question: str = ""
    fact_id: int | None = None


@dataclass(frozen=True, slots=True)
class DigestLines:
    """Some lines in order of time, and how many there are in all."""

    lines: list[DigestLine]
    count: int


@dataclass(frozen=True, slots=True)
class Work:
    """What one session was about, with those of its commits that are not fixes."""

    subject: DigestLine
    files_edited: int
    commits: DigestLines


@dataclass(frozen=True, slots=True)
class ProjectWeek:
    """What was worked on, decided and fixed in one project."""

    project: str
    sessions: int
    worked_on: list[Work]
    worked_on_count: int
    decided: DigestLines
    fixed: DigestLines
