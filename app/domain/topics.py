from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.domain.facts import Status

DEFAULT_LIMIT = 20
MAX_LIMIT = 200
MAX_TOPIC_CHARACTERS = 500


class Format(StrEnum):
    MD = "md"
    JSON = "json"
    HTML = "html"


@dataclass(frozen=True, slots=True)
class Cited:
    id: int
    text: str
    status: Status
    stated_at: datetime
    quote: str
    # Who said it and where, in words.
    source: str


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    fact_ids: list[int]


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    statements: list[Claim]


@dataclass(frozen=True, slots=True)
class TopicReport:
    topic: str
    # By a language model. Otherwise the facts are grouped and quoted.
    synthesised: bool
    # Says which of the two, and what was left out.
    notes: list[str]
    sections: list[Section]
    facts: list[Cited]
