"""Works out how far a target reaches in one database, and takes rows out of it."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.engines.passages import passages
from app.engines.traces import Traces
from app.services.forgetting.target import Target, cited_in
from app.store import facts
from app.store.batches import in_batches
from app.store.tables import FactRow, TurnRow


def as_shown_to_models(text: str, heading: str) -> list[str]:
    """Returns each form in which a model may have been given a fact's text."""
    return [text, *passages(text), *passages(text, heading)]


class Extent:
    """The facts, evidence, sessions and texts that a target touches in one database."""

    def __init__(self, db: Session, target: Target) -> None:
        self.db = db
        self.target = target
        self.traces = Traces(target.wordings)
        found = (row for project_id, identity in target.facts for row in facts.with_identity(db, project_id, identity))
        # After a restore, an id alone may be another fact's.
        identities = {identity for _, identity in target.facts}
        moved = (row for row in self.rows(FactRow, FactRow.id, target.fact_ids) if row.identity in identities)
        own = self.rows(FactRow, FactRow.project_id, {target.project_id} - {None})
        self.facts = {row.id: row for row in (*found, *moved, *own)}
        self.evidence = cited_in(db, target.sessions, target.messages)
        # With those that stay, but lose a quote.
        self.touched_facts = {*self.facts, *(row.fact_id for row in self.evidence)}
        said = self.rows(TurnRow, TurnRow.message_id, target.sources | target.messages)
        self.sessions = target.sessions | {turn.session_id for turn in said}
        self.projects = {target.project_id, *(row.project_id for row in (*said, *self.facts.values()))} - {None}
        self.reworded_turns = 0
        # Whatever a model may have been given. The steps add to it.
        history = facts.history_of(db, self.facts)
        worded = {(step.text, row.heading) for row in self.facts.values() for step in (row, *history[row.id])}
        self.texts = [piece for text, heading in worded for piece in as_shown_to_models(text, heading)]

    def rows(self, table: Any, column: Any, values: Collection[object]) -> list[Any]:
        query = select(table).order_by(table.id)
        return [row for batch in in_batches(values) for row in self.db.exec(query.where(col(column).in_(batch)))]

    def delete(self, table: Any, column: Any, values: Iterable[object]) -> None:
        for batch in in_batches(values):
            self.db.exec(delete(table).where(col(column).in_(batch)))

    def drop(self, table: Any, should_delete: Callable[[Any], bool]) -> list[Any]:
        """Deletes the rows of a table that pass a test, and returns them."""
        deleted = list(filter(should_delete, self.db.exec(select(table)).all()))
        for row in deleted:
            self.db.delete(row)
        return deleted

    def is_traced_in(self, saved: object) -> bool:
        """Says whether the forgotten words are anywhere in a value that is kept as JSON."""
        if isinstance(saved, dict):
            saved = [*saved, *saved.values()]
        if isinstance(saved, list):
            return any(map(self.is_traced_in, saved))
        return isinstance(saved, str) and self.traces.are_in(saved)
