from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from app.domain.facts import Fact

# Claude Code replaces anything longer with a short preview.
MAX_INJECTED_CHARACTERS = 10_000


class Space(Enum):
    """What makes two vectors near: the same topic, or a prompt's need of a fact."""

    TOPICS = auto()
    RECALL = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    """What the models make of a prompt."""

    # The log-odds that it is the kind of prompt that any fact could help with.
    need: float
    # For the nearest facts, by id.
    cosines: dict[int, float]
    # How many passages they were the nearest of.
    searched: int


@dataclass(frozen=True, slots=True)
class Recalled:
    fact: Fact
    score: float
    why: str


@dataclass(frozen=True, slots=True)
class Output:
    """What a tool returned. Nobody vouches for it."""

    subject: str
    text: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Injection:
    text: str = ""
    tokens: int = 0
    facts: tuple[Recalled, ...] = ()
    # The subject of the tool output or outline that it holds.
    output: str = ""
