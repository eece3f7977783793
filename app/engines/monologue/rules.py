"""The monologue's seven rules. Each looks at the working memory before and after a turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.monologue import NearMiss, Remark, Rule, Suggestion, WorkingMemory
from app.domain.turns import Turn, TurnKind
from app.engines.commands import command_key, failure_is_an_answer
from app.engines.monologue import prompts
from app.engines.monologue.memory import remember
from app.engines.monologue.replies import HEAVY_HEDGING
from app.engines.monologue.topics import overlap
from app.engines.text import shorten

GOAL_TIMES = 4
TOPIC_GAP = 4
FAILURES = 3
LONG_WAIT = timedelta(minutes=5)
SAME_CORRECTION = 0.5
SAME_TOPIC = 0.5

Thought = Suggestion | NearMiss


@dataclass(frozen=True, slots=True)
class Moment:
    """What a rule looks at: one turn, and the working memory before and after it."""

    before: WorkingMemory
    turn: Turn
    after: WorkingMemory
    # From this project's other sessions, the latest first.
    corrections: Sequence[Remark]

    @property
    def opens_exchange(self) -> bool:
        return self.after.now.number > self.before.now.number


def think(memory: WorkingMemory, turn: Turn, corrections: Sequence[Remark]) -> tuple[WorkingMemory, list[Thought]]:
    """Returns the working memory after a turn, and what the rules made of that turn."""
    moment = Moment(memory, turn, remember(memory, turn), corrections)
    return moment.after, [thought for rule in RULES for thought in rule(moment)]


def unanswered_question(moment: Moment) -> Iterator[Thought]:
    """Notices a question of the person's that two exchanges have left unanswered."""

    def overdue(memory: WorkingMemory) -> list[Remark]:
        over = memory.now.number - (0 if memory.now.finished else 1)
        return [question.said for question in memory.questions if question.exchange < over]

    for said in [said for said in overdue(moment.after) if said not in overdue(moment.before)][:1]:
        reason = "You asked this two turns ago, and no reply has taken it up."
        yield Suggestion(Rule.UNANSWERED_QUESTION, reason, said.text, said.message_id, moment.turn.at)
    if moment.turn.kind is TurnKind.REPLY:
        for question in moment.before.questions:
            if question not in moment.after.questions:
                yield NearMiss(Rule.UNANSWERED_QUESTION, "This reply seems to answer it.", question.said.text)


def restated_goal(moment: Moment) -> Iterator[Thought]:
    """Notices a goal that the person has had to bring up GOAL_TIMES times."""
    turn, times_before = moment.turn, {goal.said: goal.times for goal in moment.before.goals}
    for goal in moment.after.goals:
        if goal.times > times_before.get(goal.said, 1):
            if goal.times == GOAL_TIMES:
                reason = f"This has come up {GOAL_TIMES} times and is not resolved. Another approach may help."
                yield Suggestion(Rule.RESTATED_GOAL, reason, goal.said.text, turn.message_id, turn.at)
            else:
                why = f"It has come up {goal.times} times; the rule speaks at {GOAL_TIMES}."
                yield NearMiss(Rule.RESTATED_GOAL, why, goal.said.text)


def ask_for_clarification(moment: Moment) -> Iterator[Thought]:
    """Notices a heavily hedged reply to a short prompt."""
    after, turn = moment.after, moment.turn
    if turn.kind is not TurnKind.REPLY or after.hedging < HEAVY_HEDGING or after.now.prompt is None:
        return
    hedged, prompt = after.hedged_remarks[-1].text, after.now.prompt
    if after.now.is_short:
        reason = f"This short prompt left the assistant guessing: “{hedged}” More detail would help."
        yield Suggestion(Rule.ASK_FOR_CLARIFICATION, reason, prompt.text, prompt.message_id, turn.at)
    else:
        yield NearMiss(Rule.ASK_FOR_CLARIFICATION, "The reply hedges, but the prompt was not short.", hedged)


def topic_returns(moment: Moment) -> Iterator[Thought]:
    """Notices a prompt that goes back to a topic from several exchanges ago."""
    exchanges, prompt = moment.after.exchanges, moment.after.now.prompt
    if not moment.opens_exchange or prompt is None:
        return
    lately = " ".join(exchange.words for exchange in exchanges[-TOPIC_GAP:-1])
    revived = frozenset(term for term in prompt.terms if term not in lately)
    announced = prompts.returns_to_something(prompt.text)
    for exchange in reversed(exchanges[:-TOPIC_GAP]):
        if (earlier := exchange.prompt) is None:
            continue
        shared = len(revived & earlier.terms)
        if (announced and shared) or (shared >= 2 and overlap(prompt.terms, earlier.terms) >= SAME_TOPIC):
            reason = f"This came up {moment.after.now.number - exchange.number} turns ago: “{earlier.text}”"
            yield Suggestion(Rule.TOPIC_RETURNS, reason, prompt.text, prompt.message_id, prompt.at, earlier)
            return


def repeated_correction(moment: Moment) -> Iterator[Thought]:
    """Notices a correction that the person also made in an earlier session."""
    said = moment.after.correction
    if said is None or said is moment.before.correction:
        return
    for earlier in moment.corrections:
        if earlier.at <= said.at and _same_correction(said, earlier):
            reason = f"You corrected this in an earlier session too: “{earlier.text}” Save it as a rule?"
            yield Suggestion(Rule.REPEATED_CORRECTION, reason, said.text, said.message_id, said.at, earlier)
            return
    yield NearMiss(Rule.REPEATED_CORRECTION, "No earlier session has this correction.", said.text)


def _same_correction(first: Remark, second: Remark) -> bool:
    shared = len(first.terms & second.terms)
    enough = shared >= 2 or (shared and 2 * shared >= len(first.terms | second.terms))
    alike = enough and overlap(first.terms, second.terms) >= SAME_CORRECTION
    return bool(alike) and not prompts.are_opposed(first.text, second.text)


def stuck(moment: Moment) -> Iterator[Thought]:
    """Notices a command that has failed FAILURES times in a row."""
    turn = moment.turn
    if turn.kind is not TurnKind.FAILED_COMMAND:
        return
    count, command = moment.after.failures[command_key(turn)], shorten(turn.text, 200)
    if failure_is_an_answer(turn):
        yield NearMiss(Rule.STUCK, "For this command, failing only means “no”.", command)
    elif count == FAILURES:
        reason = f"This command has failed {FAILURES} times in a row: {shorten(turn.context, 160)}"
        yield Suggestion(Rule.STUCK, reason, command, turn.message_id, turn.at)
    else:
        yield NearMiss(Rule.STUCK, f"Failure number {count}; the rule speaks at {FAILURES}.", command)


def waiting_on_you(moment: Moment) -> Iterator[Thought]:
    """Notices that the agent has waited long for the person, or has stopped on an error."""
    turn = moment.turn
    if turn.kind is TurnKind.WAIT:
        yield blocked(turn.text, turn.thread, datetime.fromisoformat(turn.context), turn.at)
    elif turn.kind is TurnKind.ERROR and moment.before.after_error:
        yield NearMiss(Rule.WAITING_ON_YOU, "Nothing has worked since the last error.", shorten(turn.text, 200))
    elif turn.kind is TurnKind.ERROR:
        reason = "The agent's turn ended on an error, and it will not go on by itself."
        yield Suggestion(Rule.WAITING_ON_YOU, reason, shorten(turn.text, 200), turn.message_id, turn.at)


def blocked(request: str, message_id: str, since: datetime, until: datetime) -> Thought:
    """Returns a suggestion if the agent's wait was long, or else a near miss.

    No row is written while an agent waits, so a timer asks this too.
    """
    if until - since < LONG_WAIT:
        return NearMiss(Rule.WAITING_ON_YOU, "The wait was short.", shorten(request, 200))
    reason = f"The agent has been waiting for you for {LONG_WAIT.seconds // 60} minutes or more."
    return Suggestion(Rule.WAITING_ON_YOU, reason, shorten(request, 200), message_id, since + LONG_WAIT)


RULES = (
    unanswered_question,
    restated_goal,
    ask_for_clarification,
    topic_returns,
    repeated_correction,
    stuck,
    waiting_on_you,
)
