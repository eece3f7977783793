"""Keeps each project's active facts in the vector index, and finds those that are near a text in meaning."""

import threading
from collections import defaultdict
from dataclasses import dataclass

from app.domain.errors import Unavailable
from app.domain.recall import Meaning
from app.engines.passages import passages
from app.engines.recall.keywords import is_mostly_latin
from app.engines.recall.ranking import without_middle
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.inference.index import Index
from app.store import facts

FAULT = "recall"


@dataclass(frozen=True, slots=True)
class _Indexed:
    version: int
    # The fact ids of each passage.
    owners: dict[str, list[int]]


class MeaningIndex:
    """The passages of each project's active facts in the vector index, with the facts that they come from."""

    def __init__(self, context: Context, index: Index) -> None:
        self._context = context
        self._index = index
        self._indexed: dict[int, _Indexed] = {}
        self._updating = threading.Lock()

    def is_ready(self, project_id: int) -> bool:
        """Says whether a query would be answered at once, if perhaps without the latest facts."""
        return project_id in self._indexed and self._index.is_in_step(_collection(project_id))

    def is_up_to_date(self, project_id: int) -> bool:
        with self._context.database.read() as db:
            return self.is_ready(project_id) and self._indexed[project_id].version == facts.version(db)

    def update(self, project_id: int) -> bool:
        """Indexes the project's active facts. Returns False, and shows a fault, if the model cannot be had."""
        try:
            with self._updating:
                if not self.is_up_to_date(project_id):
                    self._indexed[project_id] = self._index_facts(project_id)
        except Unavailable as error:
            self._show_fault(error)
            return False
        self._context.activity.set_fault(FAULT, "")
        return True

    def nearest(self, project_id: int, text: str, count: int) -> Meaning | None:
        """Asks the index as it stands. None if it is empty, or if it fails, which the next update mends."""
        if not (owners := self._indexed[project_id].owners):
            return None
        try:
            need, nearest = self._index.relevant(_collection(project_id), without_middle(text), count)
        except Unavailable as error:
            self._show_fault(error)
            return None
        by_cosine = sorted(nearest.items(), key=lambda item: item[1])
        cosines = {fact_id: cosine for key, cosine in by_cosine for fact_id in owners.get(key, ())}
        return Meaning(need, cosines, len(owners))

    def _index_facts(self, project_id: int) -> _Indexed:
        with self._context.database.read() as db:
            version, wordings = facts.version(db), facts.active_wordings(db, project_id)
        pool, owners = {}, defaultdict(list)
        for fact_id, heading, text in wordings:
            for passage in filter(is_mostly_latin, passages(text, heading)):
                pool[text_hash(passage)] = passage
                owners[text_hash(passage)].append(fact_id)
        if pool:
            self._index.hold_for_recall(_collection(project_id), pool)
        return _Indexed(version, dict(owners))

    def _show_fault(self, error: Unavailable) -> None:
        self._context.activity.set_fault(FAULT, f"Recall is going by keywords alone. {error}")


def _collection(project_id: int) -> str:
    return f"recall-{project_id}"
