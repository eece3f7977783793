"""Sums up the state of the app at a glance."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import col, select

from app.domain.facts import Status
from app.domain.monologue import Rule
from app.services.base.activity import Progress
from app.services.base.context import Context
from app.services.capture import ingest
from app.services.dreams.dream import Dreamer
from app.services.monologue.suggestions import SuggestionView, needing_attention
from app.services.privacy.pause import Pause
from app.store import findings, projects, suggestions, turns
from app.store.tables import FactRow, NoteFileRow, SessionRow


@dataclass(frozen=True, slots=True)
class Pulse:
    """The part that changes by the second, and costs no query."""

    revision: int
    paused: bool
    dreaming: bool
    progress: list[Progress]
    faults: list[str]


@dataclass(frozen=True, slots=True)
class StatusView:
    pulse: Pulse
    watching: str
    # When the latest turn that we hold was written.
    last_capture_at: datetime | None
    transcripts_waiting: int
    active_facts: int
    candidates: int
    # Active facts that no dream has considered yet. While there are any, no findings does not mean no conflicts.
    unjudged_facts: int
    prompts_waiting: int
    open_findings: int
    skipped_files: list[str]
    # Urgent suggestions that the person has not dealt with, newest first.
    attention: list[SuggestionView]
    snoozed_until: datetime | None
    muted_rules: list[Rule]
    # False until the first pass over the transcripts has ended.
    history_read: bool


class Overview:
    """Reports the app's status, progress and faults."""

    def __init__(self, context: Context, pause: Pause, dreamer: Dreamer) -> None:
        self._context = context
        self._pause = pause
        self._dreamer = dreamer

    def pulse(self) -> Pulse:
        activity = self._context.activity
        return Pulse(
            activity.revision, self._pause.is_on, self._dreamer.is_dreaming, activity.progress(), self.faults()
        )

    def faults(self, *, except_from: Collection[str] = ()) -> list[str]:
        """Returns what is in the app's way, a wrong settings file included."""
        context = self._context
        return [*context.activity.faults(except_from=except_from), *filter(None, [context.settings.fault])]

    def status(self, project_id: int | None = None) -> StatusView:
        is_active = col(FactRow.status) == Status.ACTIVE
        counts = select(
            func.count().filter(is_active),
            func.count().filter(col(FactRow.status) == Status.CANDIDATE),
            func.count().filter(is_active, ~col(FactRow.judged)),
        ).select_from(FactRow)
        if project_id is not None:
            counts = counts.where(FactRow.project_id == project_id)
        agents, pulse = self._context.agents_on(), self.pulse()
        with self._context.database.read() as db:
            active, candidates, unjudged = db.exec(counts).one()
            return StatusView(
                pulse,
                ", ".join(str(agent.folder) for agent in [one for one in agents if one.is_installed] or agents),
                db.exec(select(func.max(SessionRow.active_at))).one(),
                sum(one.total - one.done for one in pulse.progress if one.task == ingest.TASK),
                active,
                candidates,
                unjudged,
                turns.count_waiting(db, project_id),
                len(findings.list_open(db, project_id)),
                list(db.exec(select(NoteFileRow.fault).where(NoteFileRow.fault != ""))),
                needing_attention(db, self._context.now()),
                suggestions.snoozed_until(db, self._context.now()),
                suggestions.muted_rules(db),
                projects.is_history_read(db),
            )
