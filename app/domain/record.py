"""The record of conversations as it is searched: passages, and what a search may be narrowed to."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from app.domain.facts import Speaker
from app.domain.turns import TurnKind

MAX_QUOTE_CHARACTERS = 1000


class Passage(NamedTuple):
    """A piece of one turn, small enough to have one meaning. `start` and `end` are places in the turn's words."""

    id: int
    turn_id: int
    session_id: str
    kind: TurnKind
    start: int
    end: int
    turn_length: int
    text: str
    text_hash: str
    terms: Collection[str]
    # Nothing has been said in its session since.
    is_latest: bool = False


@dataclass(frozen=True, slots=True)
class Narrowing:
    """The part of the record to search. Dates are local, and both count."""

    project_id: int | None = None
    agent: str | None = None
    speaker: Speaker | None = None
    since: date | None = None
    until: date | None = None


# Words from the record, verbatim, with who said them, when and where.
@dataclass(frozen=True, slots=True)
class Quote:
    session_id: str
    message_id: str
    speaker: Speaker
    kind: TurnKind
    at: datetime
    text: str
    # The question that a terse reply answers.
    asked: str
    project: str
    branch: str
    agent: str
    # The session's.
    title: str
