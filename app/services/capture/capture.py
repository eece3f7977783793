"""Runs one pass over everything on disk."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import col, select

from app.domain.errors import Refused, Unavailable
from app.domain.facts import Status
from app.services.base.context import Context
from app.services.capture.clock_jumps import ClockJumps
from app.services.capture.focus import Focus
from app.services.capture.ingest import Ingest
from app.services.capture.notes import Notes
from app.services.facts.learn import Learn
from app.services.monologue.monologue import Monologue
from app.services.privacy.pause import Pause
from app.services.projects import checkouts
from app.services.projects.folders import reconcile
from app.services.projects.sessions import Sessions
from app.services.record.cutting import cut_new_turns
from app.services.record.index import RecordIndex
from app.store import facts, projects, turns
from app.store.tables import CursorRow, FactRow, MilestoneRow, SessionRow

CAPTURING, MODELS = "Capture", "models"


@dataclass(frozen=True, slots=True)
class Totals:
    sessions: int
    prompts: int
    # All that are not retired, candidates too.
    facts: int
    unreadable_lines: int
    unknown_rows: int
    # Prompts that the classifier has not seen yet, and why not.
    prompts_waiting: int
    waiting_for: str
    active_facts: int
    candidates: int
    # The classifier reads English only.
    prompts_in_other_languages: int


class Capture:
    """Runs the steps of a pass in order: transcripts, projects, sessions, the monologue, facts, notes and passages."""

    def __init__(
        self,
        context: Context,
        pause: Pause,
        ingest: Ingest,
        sessions: Sessions,
        notes: Notes,
        learn: Learn,
        monologue: Monologue,
        record_index: RecordIndex,
    ) -> None:
        self._context = context
        self._pause = pause
        self._ingest = ingest
        self._sessions = sessions
        self._notes = notes
        self._learn = learn
        self._monologue = monologue
        self._record_index = record_index
        self.clock_jumps = ClockJumps(context)
        self._focus = Focus(context)
        self._passing = threading.Lock()
        self._backfilled = False

    def catch_up(self, touched: Collection[str] | None = None) -> bool:
        """Does all that needs no model, and returns whether the classifier should run soon.

        `touched` holds the paths that file events have named; without it, every transcript and project is looked at.
        """
        with self._passing:
            self.clock_jumps.follow()
            if self._pause.is_on:
                return False
            read_any = self._ingest.read_new(touched)
            if (in_focus := self._focus.choose(touched)) is None:
                self._notes.adopt_memory_folders()
            if read_any or not self._backfilled:
                with self._context.database.write() as db:
                    reconcile(db, self._context.now(), in_focus)
            checkouts.follow(self._context, in_focus)
            self._sessions.end_finished()
            self._monologue.catch_up()
            pressing = self._learn.explicit()
            self._notes.refresh(in_focus, afresh=touched is None)
            cut_new_turns(self._context)
            return self._finish_backfill() or pressing

    @property
    def notes_changed(self) -> int:
        """Counts the note files that have been found changed."""
        return self._notes.changes

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps any pass from running while the block does."""
        with self._passing:
            yield

    def scan(self) -> Totals:
        """Runs a pass, then the classifier and the embedder, and returns the store's totals."""
        if self._pause.is_on:
            raise Refused("Dormouse is paused.", "Run `dormouse resume` first.")
        self.catch_up()
        waiting_for = ""
        try:
            self._learn.inferred()
            self._record_index.catch_up(self._context.activity.stopping.is_set)
        except Unavailable as error:
            waiting_for = str(error)
        self._context.activity.set_fault(MODELS, waiting_for)
        with self._context.database.read() as db:
            faults = select(func.total(CursorRow.unreadable_lines), func.total(CursorRow.unknown_rows))
            unreadable, unknown = db.exec(faults).one()
            return Totals(
                db.exec(select(func.count()).select_from(SessionRow)).one(),
                turns.count_prompts(db),
                db.exec(select(func.count()).where(col(FactRow.status) != Status.RETIRED)).one(),
                int(unreadable),
                int(unknown),
                turns.count_waiting(db),
                waiting_for,
                facts.count(db, Status.ACTIVE),
                facts.count(db, Status.CANDIDATE),
                turns.count_in_other_languages(db),
            )

    def _finish_backfill(self) -> bool:
        if self._backfilled or self._context.activity.stopping.is_set():
            return False
        with self._context.database.write() as db:
            if not projects.is_history_read(db):
                db.add(MilestoneRow(name=projects.FIRST_BACKFILL, at=self._context.now()))
        self._backfilled = True
        return True
