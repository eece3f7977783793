"""The monologue's values: a session's working memory, its rules and what they suggest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from app.domain.repository import Commit
from app.domain.turns import Turn, TurnKind

URGENT = 7
MAX_SNOOZE_MINUTES = 525_600


class Rule(StrEnum):
    """A pattern in a session that the monologue watches for."""

    UNANSWERED_QUESTION = "unanswered_question"
    RESTATED_GOAL = "restated_goal"
    ASK_FOR_CLARIFICATION = "ask_for_clarification"
    TOPIC_RETURNS = "topic_returns"
    REPEATED_CORRECTION = "repeated_correction"
    STUCK = "stuck"
    WAITING_ON_YOU = "waiting_on_you"


PRIORITY = {
    Rule.UNANSWERED_QUESTION: 5,
    Rule.RESTATED_GOAL: 7,
    Rule.ASK_FOR_CLARIFICATION: 4,
    Rule.TOPIC_RETURNS: 3,
    Rule.REPEATED_CORRECTION: 8,
    Rule.STUCK: 8,
    Rule.WAITING_ON_YOU: 7,
}
TITLES = {
    Rule.UNANSWERED_QUESTION: "A question went unanswered",
    Rule.RESTATED_GOAL: "The same goal keeps coming up",
    Rule.ASK_FOR_CLARIFICATION: "The assistant is guessing",
    Rule.TOPIC_RETURNS: "A topic is back",
    Rule.REPEATED_CORRECTION: "You have corrected this before",
    Rule.STUCK: "The agent is stuck",
    Rule.WAITING_ON_YOU: "The agent is waiting on you",
}


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence, with the stems that say what it is about."""

    text: str
    terms: frozenset[str]
    message_id: str
    session_id: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Something that a rule noticed and that the person may want to know."""

    rule: Rule
    reason: str
    quote: str
    # The message that it is about. A rule speaks once about a message.
    message_id: str
    at: datetime
    earlier: Remark | None = None


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Something that a rule looked at and let pass."""

    rule: Rule
    reason: str
    quote: str


@dataclass(frozen=True, slots=True)
class Goal:
    """Something that the person wants done, with the exchange in which it last came up and how often it has."""

    said: Remark
    exchange: int
    times: int = 1
    # By the assistant's account. Only the person's word removes a goal.
    done: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """A question of the person's that no reply has answered yet."""

    said: Remark
    exchange: int
    # The prompt asked for nothing else, so whatever the reply states is about this.
    alone: bool


@dataclass(frozen=True, slots=True)
class Exchange:
    """A prompt and all that followed it."""

    number: int = 0
    prompt: Remark | None = None
    is_short: bool = False
    # In lower case, from both sides.
    words: str = ""
    replied: bool = False
    finished: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """Something that the person said, and what the agent did until they spoke again."""

    at: datetime
    kind: TurnKind
    # The first few that they typed.
    sentences: tuple[str, ...] = ()
    # Typed or pasted.
    first_line: str = ""
    # The agent's last reply, question or plan.
    reply: str = ""
    # The kind of the step's last turn, and whether that is known to have ended the agent's turn.
    stop: TurnKind = TurnKind.PROMPT
    final: bool = False
    ran: bool = False
    # Plans and notes do not count.
    edited: bool = False
    # It committed, pushed or published, and has edited nothing since.
    shipped: bool = False

    @property
    def said(self) -> str:
        return " ".join(self.sentences)

    @property
    def worked(self) -> bool:
        return self.edited or self.shipped


@dataclass(frozen=True, slots=True)
class OpenWork:
    """Work that a session left open, in words that need no other context."""

    text: str
    # The parts of the text that are a request and a question, if any.
    goal: str
    question: str
    terms: frozenset[str]


@dataclass(frozen=True, slots=True)
class WorkingMemory:
    """What the monologue knows of one session, as of one turn.

    Every part is bounded, so turn 2,000 costs what turn 20 did.
    """

    exchanges: tuple[Exchange, ...] = (Exchange(),)
    goals: tuple[Goal, ...] = ()
    questions: tuple[Question, ...] = ()
    assistant_questions: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    # Of the last reply, from 0 to 1.
    hedging: float = 0.0
    hedged_remarks: tuple[Remark, ...] = ()
    correction: Remark | None = None
    failures: Mapping[str, int] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    # In whichever repository or folder; only git can tell which are the project's.
    commits: tuple[Commit, ...] = ()
    edited: tuple[str, ...] = ()
    recap: str = ""
    # Recaps aside.
    last_turn: Turn | None = None
    # No reply has come since an error.
    after_error: bool = False

    @property
    def now(self) -> Exchange:
        return self.exchanges[-1]

    @property
    def open_goals(self) -> list[Goal]:
        return [goal for goal in self.goals if not goal.done]


@dataclass(frozen=True, slots=True)
class Seed:
    """Something left unsettled in a session, for the next dream to dwell on."""

    kind: str
    text: str
    session_id: str
    message_id: str
