"""Extracts facts from stored turns, in two steps: rules that need no model, then the classifier."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from sqlmodel import Session

from app.domain.facts import Category, Evidence, Speaker, Statement, Status
from app.domain.turns import TurnKind
from app.engines import extraction, signals
from app.engines.clauses import Clause, clauses
from app.engines.commands import corrected_command
from app.engines.explicit import explicit_clauses
from app.engines.recall.keywords import is_mostly_latin
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.facts import ledger
from app.services.facts.repetition import Repetition
from app.services.facts.said import Said, record_said
from app.services.inference.judging import Judging
from app.store import facts, turns
from app.store.tables import TurnRow

TURNS_PER_STEP = 60
EXPLICIT_SIGNIFICANCE = 0.8
COMMAND_CONFIDENCE = 0.5


class Learn:
    """Turns waiting turns into facts, and retires the candidates that have faded."""

    def __init__(self, context: Context, judging: Judging, repetition: Repetition) -> None:
        self._context = context
        self._judging = judging
        self._repetition = repetition
        self._inferring = threading.Lock()
        self._has_new_facts = False

    def explicit(self) -> bool:
        """Extracts the facts that need no model from the waiting turns.

        Returns whether something now waiting for the classifier sounds like a rule, and so should not wait long.
        """
        pressing = False
        while not self._context.activity.stopping.is_set():
            with self._context.database.write() as db:
                rows = turns.waiting(db, turns.AWAITS_RULES, TURNS_PER_STEP)
                for row in rows:
                    for statement in _by_rule(db, row):
                        ledger.record(db, row.project_id, statement, self._context.now())
                        self._has_new_facts = True
                    found = _unclaimed_clauses(db, row)
                    is_unreadable = row.kind is not TurnKind.COMMAND and not is_mostly_latin(row.text)
                    row.awaits = turns.AWAITS_MODEL if found else turns.OTHER_LANGUAGE if is_unreadable else None
                    pressing |= any(signals.is_emphatic(clause.text) for clause in found)
            if not rows:
                break
        return pressing

    def inferred(self, project_id: int | None = None) -> None:
        """Runs the classifier over the turns that wait for it.

        It goes newest first, a few turns at a time, so that results show while a long history is worked through.
        """
        with self._context.database.read() as db:
            total = turns.count_waiting(db, project_id)
        with self._context.activity.task(f"learn-{project_id}") as report:
            for done in range(0, total, TURNS_PER_STEP):
                report("Looking for lasting facts", done, total)
                with self._inferring:
                    self._infer_step(project_id)
        if total or self._has_new_facts:
            self._has_new_facts = False
            self._repetition.propose_for_user_scope()

    def let_candidates_fade(self) -> None:
        now = self._context.now()
        with self._context.database.write() as db:
            waiting = facts.visible_in(db, None, [Status.CANDIDATE])
            gone = [row for row in waiting if extraction.has_faded_away(ledger.as_fact(row, now), row.learned_at, now)]
            for row in gone:
                facts.set_status(db, row, Status.RETIRED, now, "faded away unconfirmed")

    def _infer_step(self, project_id: int | None) -> None:
        with self._context.database.read() as db:
            ids = [row.id for row in turns.waiting(db, turns.AWAITS_MODEL, TURNS_PER_STEP, project_id)]
            waiting = Inputs.read(db, partial(_still_waiting, ids), key=lambda one: (one[0].id, *one[1]))
        found = [(row, clause) for row, own in waiting.asked for clause in own]
        appraisals = self._judging.appraise(clause.text for _, clause in found)
        weighed = (
            Said(row, clause, extraction.confidence(appraisals[clause.text], clause, turns.as_turn(row)))
            for row, clause in found
            if clause.text in appraisals
        )
        # The surest first, so that of several wordings the best becomes the fact.
        said = sorted((s for s in weighed if s.confidence >= extraction.WORTH_NOTING), key=lambda s: -s.confidence)
        by_project = defaultdict(list)
        for one in said:
            by_project[one.turn.project_id].append((one.clause.text, one.confidence))
        repeats = {project: self._repetition.repeats(project, own, appraisals) for project, own in by_project.items()}
        with self._context.database.write() as db:
            intact = waiting.intact(db)
            current = {row.id: row for row, _ in intact}
            for one in said:
                if turn := current.get(one.turn.id):
                    now = self._context.now()
                    record_said(db, Said(turn, one.clause, one.confidence), repeats[one.turn.project_id], now)
            for turn, own in intact:
                is_skipped = 2 * sum(clause.text in appraisals for clause in own) < len(own)
                turn.awaits = turns.OTHER_LANGUAGE if is_skipped else None


def _by_rule(db: Session, row: TurnRow) -> Iterator[Statement]:
    turn = turns.as_turn(row)
    if row.kind is not TurnKind.COMMAND:
        for clause in explicit_clauses(turn):
            said = (Evidence(Speaker.USER, clause.quote, row.at, row.session_id, row.message_id),)
            weight = signals.significance(EXPLICIT_SIGNIFICANCE, clause.text, correction=extraction.is_correction(turn))
            yield Statement(clause.text, said, Status.ACTIVE, significance=weight)
    elif (failed := turns.command_before(db, row.session_id, row.id)) and (
        text := corrected_command(turns.as_turn(failed), turn)
    ):
        quote = f"$ {failed.text}\n{failed.context}\n$ {row.text}"
        seen = (Evidence(Speaker.TOOL, quote, row.at, row.session_id, row.message_id),)
        yield Statement(text, seen, Status.CANDIDATE, COMMAND_CONFIDENCE, category=Category.PITFALL)


def _still_waiting(turn_ids: Sequence[int], db: Session) -> list[tuple[TurnRow, list[Clause]]]:
    """Reads those of the turns that still wait for the classifier, each with its clauses."""
    rows = turns.waiting(db, turns.AWAITS_MODEL, len(turn_ids), among=turn_ids)
    return [(row, _unclaimed_clauses(db, row)) for row in rows]


def _unclaimed_clauses(db: Session, row: TurnRow) -> list[Clause]:
    if row.kind is TurnKind.COMMAND:
        return []
    turn = turns.as_turn(row)
    claimed = [clause.quote for clause in explicit_clauses(turn)]
    found = clauses(turn, turns.last_reply(db, row.session_id, row.id))
    return [clause for clause in found if not any(clause.quote in quote for quote in claimed)]
