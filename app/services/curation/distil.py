"""Has the language model read each ended session, a stretch at a time, for lasting facts and a summary."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from pydantic import BaseModel
from sqlmodel import Session

from app.domain.actions import Approval, Origin
from app.domain.facts import Category, Statement
from app.engines.abridging import Abridged, abridged
from app.engines.grounding import grounded
from app.engines.redaction import redact
from app.engines.text import shorten
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.curation.distilled_facts import actions_for
from app.services.curation.staging import Staging
from app.services.facts.repetition import Repetition
from app.services.llm.language_model import LanguageModel
from app.services.llm.work_queue import WorkQueue
from app.store import turns, undistilled
from app.store.tables import SessionRow, TurnRow
from app.system.child import OnProgress

# With the instructions and a reply, it fits a context of 8,000 tokens.
STRETCH_CHARACTERS = 12_000
MAX_HALVINGS = 3
MAX_TURNS = 1000
MAX_FACTS = 10
SUMMARY_CHARACTERS = 600

INSTRUCTIONS = f"""\
You are shown part of a session between a person and a coding assistant. Note what someone working on this project \
months from now would need to know and could not read from the code: the person's preferences, conventions, \
constraints, decisions with their reasons, pitfalls, and methods that worked.

Most sessions hold one such fact or none, and never more than {MAX_FACTS}. Leave out the task itself, progress, \
feature wishes, guesses, whatever is reversed later, and permissions or workarounds meant for one occasion.

For each fact:
- quote: one unbroken passage copied exactly from a single turn. Use the person's words if they said it.
- text: one or two sentences that make sense alone, in the language of the quote, with the reason if one was given.

summary: at most three sentences on what the whole session set out to do and how it stands.
read_in_full: the numbers of up to three turns marked [cut] that seem to hide a lasting fact; usually none. Leave \
such a fact out until you have seen its turn."""


class Noted(BaseModel):
    quote: str
    text: str
    category: Category


class Distillate(BaseModel):
    facts: list[Noted]
    summary: str
    read_in_full: list[int] = []


@dataclass(frozen=True, slots=True)
class Stretch:
    """Turns of one project that are read together."""

    shown: Abridged
    last_turn: TurnRow
    # None where the session has strayed from its own project, which is all that its summary tells of.
    summary: str | None

    def key(self) -> Hashable:
        """Returns all that the model is shown of it."""
        return self.summary, *self.shown.lines


class Distiller:
    """Works through the ended sessions, and stages the facts that the language model finds in them."""

    def __init__(self, context: Context, model: LanguageModel, staging: Staging, repetition: Repetition) -> None:
        self._context = context
        self._model = model
        self._staging = staging
        self._repetition = repetition
        self._queue: WorkQueue[str] = WorkQueue(context, model, self._distil)

    def queued(self) -> list[str]:
        """Returns the ids of the sessions that wait to be distilled, newest first."""
        with self._context.database.read() as db:
            ended = undistilled.sessions(db, self._context.settings.current().capture.agents_off)
        return [session_id for session_id in ended if not self._context.is_excluded(session_id)]

    def fault(self) -> str:
        """Returns why a session that is still queued was set aside."""
        return self._queue.fault(self.queued())

    def catch_up(self, *, now: bool = False) -> None:
        """Distils what is new in the sessions that have ended."""
        queued = self.queued()
        with self._context.activity.task("distil") as report:
            self._queue.run(_counted(queued, report) if now else queued, now=now)

    def _distil(self, session_id: str, failures: int) -> bool:
        # A reply that was cut short or too slow, or a small context window, is cured by sending less.
        budget = STRETCH_CHARACTERS >> min(failures, MAX_HALVINGS)
        with self._context.database.read() as db:
            inputs = Inputs.read(db, partial(_next_stretch, session_id, budget), key=Stretch.key)
        if not inputs.asked:
            return False
        [asked] = inputs.asked
        reply = self._read(inputs, budget) if asked.shown.lines else Distillate(facts=[], summary="")
        statements = _grounded_in(asked, reply)
        repeats = self._repetition.repeats(asked.last_turn.project_id, [(one.text, 1.0) for one in statements], {})
        with self._context.database.write() as db:
            for stretch in inputs.intact(db):
                project_id, session = stretch.last_turn.project_id, db.get_one(SessionRow, session_id)
                if actions := actions_for(db, project_id, statements, repeats):
                    plan = self._staging.stage(db, project_id, Origin.SESSION, session_id, actions)
                    self._staging.apply_in(db, plan, Approval(confirm=True, safe_only=True), unattended=True)
                session.distilled_through = stretch.last_turn.id
                if stretch.summary is not None:
                    session.distilled_summary = shorten(redact(reply.summary), SUMMARY_CHARACTERS) or stretch.summary
        return True

    def _read(self, inputs: Inputs[Stretch], budget: int) -> Distillate:
        """Has the model read the stretch, and then any cut turns that it asks for."""
        [stretch] = inputs.asked
        reply = self._ask(stretch, stretch.summary, stretch.shown.text)
        detail = stretch.shown.detail(reply.read_in_full, budget)
        with self._context.database.read() as db:
            if not (detail and inputs.are_intact(db)):
                return reply
        closer = self._ask(stretch, reply.summary, detail)
        return Distillate(facts=closer.facts + reply.facts, summary=reply.summary)

    def _ask(self, stretch: Stretch, summary: str | None, shown: str) -> Distillate:
        text = f"The session so far: {summary}\n\n{shown}" if summary else shown
        return self._model.ask(stretch.last_turn.project_id, "distil", INSTRUCTIONS, text, Distillate)


def _next_stretch(session_id: str, budget: int, db: Session) -> list[Stretch]:
    """Reads the one stretch of a session that is next, or none if none is ready."""
    session = db.get(SessionRow, session_id)
    if not session or not session.ended_at or not (rows := undistilled.turns(db, session, MAX_TURNS)):
        return []
    project_id = rows[0].project_id
    rows = list(takewhile(lambda row: row.project_id == project_id, rows))
    # The local extractor goes first, or it would add its own wording of each fact afterwards.
    if any(row.awaits in turns.AWAITED for row in rows):
        return []
    shown = abridged([turns.as_turn(row) for row in rows], budget)
    last = rows[shown.covered - 1]
    return [Stretch(shown, last, session.distilled_summary if project_id == session.project_id else None)]


def _grounded_in(stretch: Stretch, reply: Distillate) -> list[Statement]:
    """Keeps the reply's facts whose quotes are really in the stretch."""
    shown = [line.turn for line in stretch.shown.lines]
    checked = (grounded(redact(fact.text), fact.quote, fact.category, shown) for fact in reply.facts[: 2 * MAX_FACTS])
    return list(filter(None, checked))


def _counted(session_ids: Sequence[str], report: OnProgress) -> Iterator[str]:
    for done, session_id in enumerate(session_ids):
        report("Distilling sessions", done, len(session_ids))
        yield session_id
