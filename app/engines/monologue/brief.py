"""Writes the brief: what the next session should know about the last ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.domain.monologue import Remark, WorkingMemory
from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.monologue import prompts
from app.engines.monologue.topics import overlap, terms
from app.engines.text import opening_sentences, shorten

REMEMBERED_FOR = timedelta(days=14)
MAX_LINES = 12
MAX_SESSIONS = 3
MAX_LINE = 260


@dataclass(frozen=True, slots=True)
class SessionMemory:
    """One session's part of a project's working memory."""

    session_id: str
    branch: str
    started_at: datetime
    last_turn_at: datetime
    ended: bool
    memory: WorkingMemory

    @property
    def goals(self) -> list[str]:
        return [goal.said.text for goal in reversed(self.memory.open_goals)]

    @property
    def open_questions(self) -> list[str]:
        return [*(question.said.text for question in self.memory.questions), *self.memory.assistant_questions]


def still_current(sessions: Sequence[SessionMemory]) -> list[SessionMemory]:
    """Returns the sessions that still have something to tell, latest first.

    What a later session settled or took over is left out. Parallel sessions settle nothing.
    """
    ordered = sorted(sessions, key=lambda session: session.last_turn_at, reverse=True)
    current: list[SessionMemory] = []
    for session in ordered:
        later = [other.memory for other in ordered if other is not session and other.started_at >= session.last_turn_at]
        memory = session.memory
        memory = replace(
            memory,
            goals=tuple(goal for goal in memory.goals if not any(_settles(other, goal.said) for other in later)),
            questions=tuple(q for q in memory.questions if not any(_takes_up(other, q.said.terms) for other in later)),
            assistant_questions=tuple(
                q for q in memory.assistant_questions if not any(_takes_up(other, terms(q)) for other in later)
            ),
        )
        candidate = replace(session, memory=memory)
        overtaken = any(
            other.started_at >= session.last_turn_at and other.branch == session.branch for other in current
        )
        if candidate.goals or candidate.open_questions or (not overtaken and any(_latest_events(candidate))):
            current.append(candidate)
    return current[:MAX_SESSIONS]


def brief(sessions: Sequence[SessionMemory]) -> str:
    """Returns the text of the brief.

    The sessions share the lines evenly, and what one does not need goes to the latest.
    """
    blocks = [
        [_heading(session), *(f"- {shorten(line, MAX_LINE)}" for line in _lines(session))] for session in sessions
    ]
    while sum(map(len, blocks)) > MAX_LINES:
        max(reversed(blocks), key=len).pop()
    return "\n".join(line for block in blocks for line in block)


def _heading(session: SessionMemory) -> str:
    branch = f" on branch {shorten(session.branch, 80)}" if session.branch not in ("", "HEAD") else ""
    state = "ended" if session.ended else "still open, last active"
    return f"Session {session.session_id[:8]}{branch}, {state} {session.last_turn_at.astimezone():%Y-%m-%d %H:%M}:"


def _lines(session: SessionMemory) -> Iterator[str]:
    """Yields a session's lines of the brief, the most useful first, since the last may be cut."""
    memory = session.memory
    yield from (f"Open goal: {goal}" for goal in session.goals[:1])
    yield from (f"The user's unanswered question: {question.said.text}" for question in memory.questions[-1:])
    yield from (f"The assistant's open question: {question}" for question in memory.assistant_questions[-1:])
    yield from _latest_events(session)
    last = memory.last_turn
    if last and last.kind is TurnKind.REPLY and not memory.recap:
        if opening := opening_sentences(last.text):
            yield f"The last reply began: {opening}"
    elif last and last.kind in PERSON_KINDS:
        yield f"The last prompt has no reply: {last.text}"
    yield from (f"Open goal: {goal}" for goal in session.goals[1:3])


def _latest_events(session: SessionMemory) -> Iterator[str]:
    memory, last = session.memory, session.memory.last_turn
    if memory.recap:
        yield f"The client's recap: {memory.recap.removesuffix('(disable recaps in /config)')}"
    if memory.commits:
        yield f"Committed: {'; '.join(reversed(memory.commits))}"
    if last and last.kind is TurnKind.ERROR:
        yield f"It stopped on an error: {last.text}"
    elif last and last.kind is TurnKind.FAILED_COMMAND:
        yield f"It stopped on a failing command: {last.text}"
    elif last and last.kind is TurnKind.PLAN:
        yield "It stopped on a plan that was waiting for approval."
    elif last and last.kind is TurnKind.INTERRUPTION:
        yield "The user interrupted the last turn."
    if memory.edited_since_commit:
        yield f"Edited, with no commit seen since: {', '.join(reversed(memory.edited_since_commit))}"


def _settles(later: WorkingMemory, goal: Remark) -> bool:
    said = [exchange.prompt for exchange in later.exchanges if exchange.prompt]
    confirmed = [prompt.terms for prompt in said if prompts.confirms(prompt.text)]
    closed = [*confirmed, *map(terms, later.commits), *(other.said.terms for other in later.goals)]
    return any(_same_matter(goal.terms, other) for other in closed)


def _takes_up(later: WorkingMemory, question: frozenset[str]) -> bool:
    return any(exchange.prompt and _same_matter(question, exchange.prompt.terms) for exchange in later.exchanges)


def _same_matter(first: frozenset[str], second: frozenset[str]) -> bool:
    return len(first & second) >= min(2, max(len(first), 1)) and overlap(first, second) >= 0.5
