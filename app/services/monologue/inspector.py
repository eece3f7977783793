"""Shows a session turn by turn, as the monologue saw it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from app.domain.errors import NotFound
from app.domain.monologue import TITLES, NearMiss, Rule, WorkingMemory
from app.domain.turns import TurnKind
from app.engines.monologue.rules import Thought, think
from app.engines.text import shorten
from app.services.base.context import Context
from app.services.monologue.replay import corrections_elsewhere
from app.services.monologue.suggestions import SuggestionView, view_suggestion
from app.store import suggestions, turns
from app.store.tables import SessionRow, TurnRow

TEXT_SHOWN = 400


@dataclass(frozen=True, slots=True)
class Passed:
    rule: Rule
    title: str
    quote: str
    held_back: str


@dataclass(frozen=True, slots=True)
class GoalView:
    text: str
    times: int
    done: bool


@dataclass(frozen=True, slots=True)
class MomentView:
    turn_id: int
    message_id: str
    kind: TurnKind
    text: str
    at: datetime
    goals: list[GoalView]
    questions: list[str]
    # The message that each of those goals and questions was said in.
    said_in: dict[str, str]
    assistant_questions: list[str]
    entities: list[str]
    hedging: float
    suggestions: list[SuggestionView]
    passed: list[Passed]


@dataclass(frozen=True, slots=True)
class Inspection:
    summary: str
    ended: bool
    earlier_turns: int
    moments: list[MomentView]


class Inspector:
    """Replays a session, with the working memory and the suggestions at each turn."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def inspect(self, session_id: str, limit: int, including: int | None = None) -> Inspection:
        """Returns the last `limit` turns, or more if that is what it takes to include a given one."""
        with self._context.database.read() as db:
            if (session := db.get(SessionRow, session_id)) is None:
                raise NotFound("There is no such session.", "See `dormouse sessions`.")
            rows, corrections = turns.not_rewound(db, session_id), corrections_elsewhere(db, session)
            spoken = defaultdict(list)
            for row, turn in db.exec(suggestions.with_turns().where(TurnRow.session_id == session_id)).all():
                spoken[turn.id].append(view_suggestion(db, row, turn))
        first = min([max(len(rows) - limit, 0), *(place for place, row in enumerate(rows) if row.id == including)])
        memory, moments = WorkingMemory(), []
        for place, turn in enumerate(rows):
            memory, thoughts = think(memory, turns.as_turn(turn), corrections)
            if place >= first:
                moments.append(_moment(turn, memory, thoughts, spoken[turn.id]))
        return Inspection(session.distilled_summary or session.summary, session.ended_at is not None, first, moments)


def _moment(turn: TurnRow, memory: WorkingMemory, thoughts: list[Thought], spoken: list[SuggestionView]) -> MomentView:
    said = {suggestion.rule for suggestion in spoken}
    remarks = [*(goal.said for goal in memory.goals), *(question.said for question in memory.questions)]
    passed = [
        Passed(t.rule, TITLES[t.rule], t.quote, t.reason if isinstance(t, NearMiss) else "It has been said already.")
        for t in thoughts
        if t.rule not in said
    ]
    return MomentView(
        turn.id,
        turn.message_id,
        turn.kind,
        shorten(turn.text[: 2 * TEXT_SHOWN], TEXT_SHOWN),
        turn.at,
        [GoalView(goal.said.text, goal.times, goal.done) for goal in reversed(memory.goals)],
        [question.said.text for question in memory.questions],
        {remark.text: remark.message_id for remark in remarks},
        list(memory.assistant_questions),
        list(reversed(memory.entities)),
        memory.hedging,
        spoken,
        passed,
    )
