"""Keeps each project's active facts in the vector index, and finds those that are near a text in meaning."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
from app.system.child import ChildDied
from app.system.threads import finishes, in_background

FAULT = "recall"
PATIENCE_SECONDS = 30


class KeywordsAlone(Unavailable):
    """Facts cannot be found by their meaning for now."""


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

    def update(self, project_id: int) -> None:
        """Indexes the project's active facts, or shows a fault if the model cannot be had."""
        with suppress(KeywordsAlone), self._showing_fault():
            self._update(project_id)

    def nearest(self, project_id: int, text: str, count: int) -> Meaning | None:
        """Asks the index as it stands. None if it is empty, or if it fails, which the next update mends."""
        with suppress(KeywordsAlone), self._showing_fault():
            return self._nearest(project_id, text, count)
        return None

    def nearest_when_up_to_date(self, project_id: int, text: str, count: int) -> Meaning | None:
        """Updates the index and asks it. None if it is empty.

        It waits while a download or the indexing advances. Otherwise it raises KeywordsAlone, and the work goes on.
        """

        def ask() -> Meaning | None:
            with self._showing_fault():
                self._update(project_id)
                try:
                    return self._nearest(project_id, text, count)
                except ChildDied:
                    # The index can break under the query, and the update then rebuilds it.
                    self._update(project_id)
                    return self._nearest(project_id, text, count)

        asking = in_background(ask)
        if finishes(asking, PATIENCE_SECONDS, self._index.progress):
            return asking.result()
        cause = next((f"{one.label} is taking long." for one in self._index.progress()), "The machine may be busy.")
        raise self._shown(Unavailable(f"The index did not answer within {PATIENCE_SECONDS} seconds.", cause))

    def _update(self, project_id: int) -> None:
        with self._updating:
            generation = None
            # Again if the index was discarded meanwhile, which leaves it empty.
            while generation != self._index.generation and not self.is_up_to_date(project_id):
                generation = self._index.generation
                self._indexed[project_id] = self._index_facts(project_id)

    def _nearest(self, project_id: int, text: str, count: int) -> Meaning | None:
        if not (owners := self._indexed[project_id].owners):
            return None
        need, nearest = self._index.relevant(_collection(project_id), without_middle(text), count)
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

    @contextmanager
    def _showing_fault(self) -> Iterator[None]:
        """Shows the block's failure as a fault, or clears that fault if it succeeds."""
        try:
            yield
        except Unavailable as error:
            raise self._shown(error) from error
        self._context.activity.set_fault(FAULT, "")

    def _shown(self, cause: Unavailable) -> KeywordsAlone:
        fault = KeywordsAlone(f"Search and recall are going by keywords alone. {cause.title}", cause.remedy)
        self._context.activity.set_fault(FAULT, str(fault))
        return fault


def _collection(project_id: int) -> str:
    return f"recall-{project_id}"
