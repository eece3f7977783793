"""The one preview, apply and undo, for the plans of memory dreams, topic dreams and distilled sessions."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlmodel import Session, col, select

from app.domain.actions import Action, ActionKind, ActionState, Approval, Origin
from app.domain.errors import Refused
from app.services.base.context import Context
from app.services.curation import fact_actions
from app.services.curation.memory_files import MemoryFiles, Written
from app.store import staged
from app.store.tables import ProjectRow, StagedRow


@dataclass(frozen=True, slots=True)
class ActionView:
    number: int
    kind: ActionKind
    reason: str
    fact_ids: list[int]
    files: list[str]
    text: str
    needs_review: bool
    state: ActionState
    # Why this request left it alone: for want of approval, or because what it rests on has changed.
    skipped: str = ""
    refused: str = ""


@dataclass(frozen=True, slots=True)
class StagedView:
    id: int
    project: str | None
    origin: Origin
    subject: str
    at: datetime
    actions: list[ActionView]
    report: dict[str, Any]
    # In the memory folder's history, if this request changed a file.
    commit: str | None = None


def view_actions(actions: Sequence[Action]) -> list[ActionView]:
    return [
        ActionView(
            number,
            action.kind,
            action.reason,
            list(action.fact_ids),
            list(dict.fromkeys(entry.file for entry in action.entries)),
            action.statement.text if action.statement else action.text,
            action.needs_review,
            action.state,
        )
        for number, action in enumerate(actions, 1)
    ]


class Staging:
    def __init__(self, context: Context, files: MemoryFiles) -> None:
        self._context = context
        self._files = files
        self._applying = threading.Lock()

    def stage(
        self, project_id: int | None, origin: Origin, subject: str, actions: Sequence[Action], report: dict[str, Any]
    ) -> int:
        with self._context.database.write() as db:
            row = StagedRow(
                id=staged.next_id(db),
                project_id=project_id,
                origin=origin,
                subject=subject,
                at=self._context.now(),
                actions=[],
                report=report,
            )
            staged.set_actions(row, [fact_actions.resting_on_facts(db, action) for action in actions])
            db.add(row)
        return row.id

    def one(self, dream_id: int) -> StagedView:
        with self._context.database.read() as db:
            return _view(db, staged.get(db, dream_id))

    def recent(self, project_id: int | None, limit: int) -> list[StagedView]:
        query = select(StagedRow).order_by(col(StagedRow.id).desc()).limit(limit)
        with self._context.database.read() as db:
            rows = db.exec(query if project_id is None else query.where(StagedRow.project_id == project_id)).all()
            return [_view(db, row) for row in rows]

    def apply(self, dream_id: int, approval: Approval) -> StagedView:
        if not approval.confirm:
            self.one(dream_id)
            raise Refused("Nothing was changed.", "Confirm it to apply this dream's actions.")
        with self._applying, self._context.database.write() as db:
            row = staged.get(db, dream_id)
            actions = staged.actions_of(row)
            waiting = {place: one for place, one in enumerate(actions) if one.state is not ActionState.APPLIED}
            skipped = {place: why for place, one in waiting.items() if (why := approval.lacks(one))}
            approved = {place: one for place, one in waiting.items() if place not in skipped}
            refused = {place: why for place, one in approved.items() if (why := fact_actions.changed_fact(db, one))}
            sound = {place: one for place, one in approved.items() if place not in refused}
            commit = None
            if row.origin is Origin.MEMORY:
                done = self._files.apply(Path(row.subject), f"Dream {dream_id} of {row.at.isoformat()}", sound)
                refused, commit = refused | done.refused, done.commit
                receipts = {place: {"commit": commit} for place in sound if place not in refused}
                # Our own change is no reason to refuse what is still waiting for approval.
                actions = [one if place in receipts else done.rebased(one) for place, one in enumerate(actions)]
            else:
                now = self._context.now()
                receipts = {place: fact_actions.apply(db, row.project_id, one, now) for place, one in sound.items()}
            for place, receipt in receipts.items():
                actions[place] = replace(actions[place], state=ActionState.APPLIED, receipt=receipt)
            staged.set_actions(row, actions)
            view = _view(db, row)
        told = [
            replace(one, skipped=skipped.get(place, ""), refused=refused.get(place, ""))
            for place, one in enumerate(view.actions)
        ]
        return replace(view, actions=told, commit=commit)

    def undo(self, dream_id: int) -> StagedView:
        """All that was applied or, if something has changed since, none of it."""
        with self._applying, self._context.database.write() as db:
            row = staged.get(db, dream_id)
            actions = staged.actions_of(row)
            applied = [one for one in actions if one.state is ActionState.APPLIED]
            if not applied:
                raise Refused(f"Dream {dream_id} has applied nothing that could be undone.")
            commit = None
            if row.origin is Origin.MEMORY:
                commits = {one.receipt["commit"] for one in applied} - {None}
                commit = self._files.roll_back(Path(row.subject), commits).commit
            else:
                for one in reversed(applied):
                    fact_actions.undo(db, one.receipt, self._context.now())
            staged.set_actions(row, [_undone(one) if one.receipt else one for one in actions])
            view = _view(db, row)
        return replace(view, commit=commit)

    def roll_back(self, folder: Path, commit: str, *, force: bool) -> Written:
        """Any commit of a folder. If it was a plan's, that plan's actions count as undone."""
        with self._applying, self._context.database.write() as db:
            done = self._files.roll_back(folder, [commit], force=force)
            for row in db.exec(select(StagedRow).where(StagedRow.subject == str(folder))):
                actions = staged.actions_of(row)
                own = [one for one in actions if str(one.receipt.get("commit")).startswith(commit.lower())]
                staged.set_actions(row, [_undone(one) if one in own else one for one in actions])
        return done


def _undone(action: Action) -> Action:
    return replace(action, state=ActionState.UNDONE, receipt={})


def _view(db: Session, row: StagedRow) -> StagedView:
    project = None if row.project_id is None else db.get_one(ProjectRow, row.project_id).root
    return StagedView(
        row.id, project, row.origin, row.subject, row.at, view_actions(staged.actions_of(row)), row.report
    )
