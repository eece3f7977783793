"""Runs dreams, one at a time. A report and its findings are stored together or not at all."""

import logging
import threading
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

from sqlalchemy import update
from sqlmodel import Session, col

from app.agents.git import is_ignored, read_repository
from app.domain.dreams import Depth, RunState, Trigger
from app.domain.errors import DormouseError, Refused
from app.domain.facts import Fact, Status
from app.domain.findings import Finding, FindingKind
from app.domain.monologue import Seed
from app.domain.projects import project_name
from app.engines.conflicts import find_conflicts, sides_by_hash
from app.engines.dream import is_comparable, select_inputs
from app.engines.monologue.seeds import related_facts
from app.engines.report import describe
from app.engines.stale import find_stale
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.capture.notes import Notes
from app.services.dreams.breaches import Breaches
from app.services.dreams.pair_search import PairSearch
from app.services.facts.learn import Learn
from app.services.facts.ledger import as_fact
from app.services.monologue.recent_work import RecentWork
from app.store import facts, findings, judgements
from app.store.batches import in_batches
from app.store.tables import DreamRow, FactRow, FindingRow, ProjectRow

log = logging.getLogger(__name__)


class _Cancelled(Exception):
    pass


class Dreamer:
    def __init__(
        self,
        context: Context,
        notes: Notes,
        learn: Learn,
        search: PairSearch,
        breaches: Breaches,
        recent_work: RecentWork,
    ) -> None:
        self._context = context
        self._notes = notes
        self._learn = learn
        self._search = search
        self._breaches = breaches
        self._recent_work = recent_work
        self._queue = ThreadPoolExecutor(1, "dream")
        self._manual = threading.Lock()
        self.is_dreaming = False
        with context.database.write() as db:
            left_running = update(DreamRow).where(col(DreamRow.state) == RunState.RUNNING)
            db.exec(left_running.values(state=RunState.FAILED, fault="Dormouse stopped before this dream ended."))

    def start(self, project_id: int, depth: Depth, trigger: Trigger = Trigger.MANUAL) -> Future[int]:
        """Queues a dream. The future gives its id."""
        with self._context.database.read() as db:
            project = db.get_one(ProjectRow, project_id)
        if trigger is Trigger.MANUAL and not project.capture:
            raise Refused(f"{project_name(project.root)} is excluded.", "Switch its capture on to dream about it.")
        if trigger is Trigger.MANUAL and not self._manual.acquire(blocking=False):
            raise Refused("A dream that you started is already running.", "Wait for it to finish, then try again.")
        return self._queue.submit(self._run, project_id, depth, trigger)

    def cancel(self, dream_id: int) -> None:
        """It stops after the step that it is in. The verdicts so far are kept for the next dream."""
        with self._context.database.write() as db:
            row = db.get(DreamRow, dream_id)
            if row is None or row.state is not RunState.RUNNING:
                raise Refused(f"Dream {dream_id} is not running.")
            row.state, row.finished_at = RunState.CANCELLED, self._context.now()

    def close(self) -> None:
        self._queue.shutdown(cancel_futures=True)

    def _run(self, project_id: int, depth: Depth, trigger: Trigger) -> int:
        context = self._context
        row = DreamRow(project_id=project_id, depth=depth, trigger=trigger, started_at=context.now())
        try:
            self.is_dreaming = True
            with context.database.write() as db:
                db.add(row)
            try:
                self._dream(row)
            except _Cancelled:
                pass
            except Exception as error:
                self._record_failure(row, error)
                raise
            return row.id
        finally:
            self.is_dreaming = False
            if trigger is Trigger.MANUAL:
                self._manual.release()
            context.activity.announce()

    def _dream(self, row: DreamRow) -> None:
        context = self._context
        self._notes.refresh()
        self._learn.explicit()
        self._learn.inferred(row.project_id)
        with context.database.read() as db:
            _still_running(db, row.id)
            root = db.get_one(ProjectRow, row.project_id).root
            visible = (as_fact(fact, context.now()) for fact in facts.visible_in(db, row.project_id))
            comparable = list(filter(is_comparable, visible))
        self._breaches.check(row.project_id)
        facts_by_seed = related_facts(self._recent_work.seeds(row.project_id), comparable)
        inputs = select_inputs(
            comparable, row.depth, context.now(), {fact for ids in facts_by_seed.values() for fact in ids}
        )
        sides = sides_by_hash(inputs)
        with context.activity.task("dream") as report:

            def step(label: str, done: int, total: int) -> None:
                with context.database.read() as db:
                    _still_running(db, row.id)
                report(f"{label} in {project_name(root)}", done, total)

            unreadable = self._search.run(row.project_id, comparable, sides, step)
        with context.database.read() as db:
            verdicts = judgements.verdicts_among(db, judge_version(), sides)
        judged = {side.fact.id for key, group in sides.items() if key not in unreadable for side in group}
        own = [fact for fact in inputs if fact.status is Status.ACTIVE and fact.project_id is not None]
        repository = read_repository(root)
        stale = find_stale(own, repository, partial(is_ignored, root)) if repository else []
        found = find_conflicts(sides, verdicts) + stale
        self._store(row.id, inputs, found, own if repository else [], len(inputs) - len(judged), facts_by_seed)

    def _store(
        self,
        dream_id: int,
        inputs: list[Fact],
        found: list[Finding],
        checked: list[Fact],
        unread: int,
        facts_by_seed: Mapping[Seed, list[int]],
    ) -> None:
        now = self._context.now()
        with self._context.database.write() as db:
            row = _still_running(db, dream_id)
            # A person may have edited a fact, or taken back its prompt, while the judge was busy.
            current = facts.texts_by_id(db, row.project_id)
            intact = {fact.id for fact in inputs if current.get(fact.id) == fact.text}
            valid = [finding for finding in found if intact.issuperset(finding.fact_ids)]
            findings.save(db, row.project_id, valid, {fact.id for fact in checked}, now)
            counted = ((seed, [fact for fact in ids if fact in intact]) for seed, ids in facts_by_seed.items())
            row.seeds = [{**asdict(seed), "fact_ids": ids} for seed, ids in counted if ids]
            among_inputs = _ranked(db, row, intact)
            report = describe(
                inputs, [Finding(f.kind, findings.fact_ids(f), f.score, ()) for f in among_inputs], unread
            )
            row.sqlmodel_update({"state": RunState.DONE, "finished_at": now, "not_judged": unread})
            row.inputs_considered, row.contradiction_count = report.inputs_considered, report.contradiction_count
            row.tone, row.shape, row.themes = report.tone, report.shape, list(report.themes)
            row.finding_ids = [finding.id for finding in among_inputs]
            for batch in in_batches(intact):
                db.exec(update(FactRow).where(col(FactRow.id).in_(batch)).values(judged=True))

    def _record_failure(self, row: DreamRow, error: Exception) -> None:
        expected = isinstance(error, DormouseError)
        if not expected:
            log.error("A dream failed", exc_info=error)
        with self._context.database.write() as db:
            stored = db.get(DreamRow, row.id)
            if stored is None or stored.state is RunState.CANCELLED:
                return
            if expected and row.trigger is not Trigger.MANUAL:
                # It is still due and will be tried again; a row for each try would bury the timeline.
                db.delete(stored)
            else:
                stored.state, stored.finished_at = RunState.FAILED, self._context.now()
                stored.fault = str(error) if expected else "An unexpected error; see dormouse.log."


def _still_running(db: Session, dream_id: int) -> DreamRow:
    row = db.get(DreamRow, dream_id)
    if row is None or row.state is not RunState.RUNNING:
        raise _Cancelled
    return row


def _ranked(db: Session, dream: DreamRow, inputs: set[int]) -> list[FindingRow]:
    """The open findings among a dream's inputs, and all breaches. Those that touch one of its seeds move up."""
    seeded = {fact_id for seed in dream.seeds for fact_id in seed["fact_ids"]}
    shown = []
    for row in findings.list_open(db, dream.project_id):
        if row.kind is FindingKind.BREACH or inputs.issuperset(findings.fact_ids(row)):
            shown.append(row)
            if seeded.intersection(findings.fact_ids(row)):
                findings.lift(row)
    return sorted(shown, key=lambda row: -row.score)
