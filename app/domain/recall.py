"""The values that recall works with, from a prompt's nearest facts to the text that is injected."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from app.domain.facts import Fact

# Claude Code replaces anything longer with a short preview.
MAX_INJECTED_CHARACTERS = 10_000


class Space(Enum):
    """A vector space of the index. Vectors are near for sharing a topic, or for a prompt's need of a fact."""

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
    """A fact that recall picked, with its score and the reason."""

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
class Fix:
    """A quote of an earlier error with what cured it, and the turn that shows the error."""

    session_id: str
    message_id: str
    at: datetime
    text: str
    # The same for one cure, however it is quoted.
    key: str


@dataclass(frozen=True, slots=True)
class Injection:
    """The text that a hook adds to the agent's context, with its size and what it holds."""

    text: str = ""
    tokens: int = 0
    facts: tuple[Recalled, ...] = ()
    # The subject of the tool output or outline that it holds.
    output: str = ""
    fixes: tuple[Fix, ...] = ()
