"""Takes decisions back, whether they were about facts, findings, suggestions, staged actions or files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.domain.actions import ActionState
from app.domain.errors import NotFound, Refused
from app.domain.findings import Resolution
from app.services.base.context import Context
from app.services.curation.instructions.editing import editing
from app.services.curation.memory_files import MemoryFiles, Written
from app.services.curation.staging import StagedView, view_plan
from app.services.dreams.reopening import reopen
from app.services.dreams.unwritten import EDIT_FILE, LEAVE_FILE
from app.services.facts import decisions
from app.services.facts.decisions import DecisionView, Recorder
from app.store import findings, staged, suggestions
from app.store.tables import DecisionRow

_NOT_UNDONE = select(DecisionRow).where(~col(DecisionRow.undone)).order_by(col(DecisionRow.id).desc())
_THE_PERSONS = _NOT_UNDONE.where(~col(DecisionRow.unattended))


class Undo:
    """Undoes a decision, a dream's applied actions or a memory folder's commit."""

    def __init__(self, context: Context, files: MemoryFiles) -> None:
        self._context = context
        self._files = files

    def decision(self, decision_id: int | None = None) -> DecisionView:
        """Takes back one decision: by default the person's latest that still stands."""
        with editing(self._context) as change:
            db = change.db
            row = db.exec(_NOT_UNDONE.where(DecisionRow.id == decision_id) if decision_id else _THE_PERSONS).first()
            if row is None:
                raise NotFound(f"There is no {'such ' if decision_id else ''}decision to undo.")
            subject = decisions.subject_of(row)
            try:
                restored = change.take_back(row)
                written = self._take_back(db, [row])
            except Refused as error:
                title = f"Decision {row.id}, “{row.action}” on {subject}, cannot be undone. {error.title}"
                raise Refused(title, error.remedy) from error
            lines = [*restored, *decisions.described(db, row.changes), *written.described()]
            return DecisionView(row.id, f"undo {row.action}", subject, True, lines)

    def plan(self, dream_id: int) -> StagedView:
        """Takes back all that a dream's actions changed or, if something has changed since, none of it."""
        with self._context.database.write() as db:
            row = staged.get(db, dream_id)
            if not (applied := db.exec(_NOT_UNDONE.where(DecisionRow.staged_id == dream_id)).all()):
                raise Refused(f"Dream {dream_id} has applied nothing that could be undone.")
            commit = self._take_back(db, applied).commit
            return replace(view_plan(db, row), commit=commit)

    def commit(self, folder: Path, commit: str, *, force: bool = False) -> Written:
        """Rolls back a memory folder's commit. That undoes the decision that made it, or else is a new decision."""
        made_it = col(DecisionRow.memory_commit).startswith(commit.lower(), autoescape=True)
        with self._context.database.write() as db:
            written = self._files.roll_back(folder, [commit], force=force)
            if row := db.exec(_NOT_UNDONE.where(DecisionRow.memory_folder == str(folder), made_it)).first():
                _mark_undone(db, row, written)
            elif written.commit:
                recorder = Recorder(db, self._context.now())
                recorder.record("rollback", memory_folder=str(folder), memory_commit=written.commit)
        return written

    def purge(self, folder: Path | None) -> int:
        """Deletes one memory folder's history, or that of all, with the decisions that it could undo."""
        purged = self._files.purge(folder)
        place = col(DecisionRow.memory_folder)
        with self._context.database.write() as db:
            db.exec(delete(DecisionRow).where(place == str(folder) if folder else place.is_not(None)))
        return purged

    def _take_back(self, db: Session, rows: Sequence[DecisionRow]) -> Written:
        """Undoes decisions, given newest first and about one folder at most."""
        for row in rows:
            if row.finding_id is not None and row.action == Resolution.EDIT:
                # An edit that did not help left it open, and rewording would drop an open finding.
                findings.get(db, row.finding_id).resolution = Resolution.EDIT
            decisions.revert(db, row.changes, self._context.now())
        # The files come after the facts, since a refusal rolls back the store but not them.
        commits = {row.memory_commit: row.memory_folder for row in rows if row.memory_commit and row.memory_folder}
        written = self._files.roll_back(Path(next(iter(commits.values()))), commits) if commits else Written()
        for row in rows:
            _mark_undone(db, row, written)
        return written


def _mark_undone(db: Session, row: DecisionRow, rollback: Written) -> None:
    """Leaves what the decision was about open to be decided again."""
    row.undone = True
    if row.finding_id is not None and row.action not in (EDIT_FILE, LEAVE_FILE):
        later = _NOT_UNDONE.where(DecisionRow.finding_id == row.finding_id, DecisionRow.id > row.id)
        if following := db.exec(later).first():
            raise Refused(f"Decision {following.id} rests on it.", "Undo that one first.")
        reopen(db, findings.get(db, row.finding_id))
    if row.suggestion_id is not None:
        suggestions.get(db, row.suggestion_id).saved_as = None
    if row.staged_id is not None:
        plan = staged.get(db, row.staged_id)
        staged.set_actions(plan, [rollback.rebased(action) for action in staged.actions_of(plan)])
        staged.set_state(plan, row.action_places, ActionState.UNDONE)
