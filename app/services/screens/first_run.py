"""Shows how far the first look at the person's history has come, until they put it away."""

from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import select

from app.domain.facts import Status
from app.services.base.context import Context
from app.store import facts, projects, turns
from app.store.tables import MilestoneRow, SessionRow

WELCOMED = "welcomed"


@dataclass(frozen=True, slots=True)
class FirstRun:
    history_read: bool
    sessions: int
    prompts: int
    prompts_waiting: int
    facts: int
    models_missing: list[str]
    candidates: int
    prompts_in_other_languages: int


def first_run(context: Context) -> FirstRun | None:
    """Returns the progress of the first look, or None once the person has put it away."""
    with context.database.read() as db:
        if projects.milestone(db, WELCOMED):
            return None
        # Imported here, to keep the hub's client out of the resident app until someone asks.
        from app.models.hub import missing_models

        return FirstRun(
            projects.is_history_read(db),
            db.exec(select(func.count()).select_from(SessionRow)).one(),
            turns.count_prompts(db),
            turns.count_waiting(db),
            facts.count(db, Status.ACTIVE),
            missing_models(),
            facts.count(db, Status.CANDIDATE),
            turns.count_in_other_languages(db),
        )


def end_first_run(context: Context) -> None:
    with context.database.write() as db:
        db.merge(MilestoneRow(name=WELCOMED, at=context.now()))
