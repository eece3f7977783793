"""Finds neighbours, keeping Chroma in step with SQLite and rebuilding it when it breaks."""

import logging
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from app.domain.recall import Space
from app.models.adapters import judge_version, recall_version
from app.services.base.activity import Progress
from app.services.base.context import Context
from app.services.inference.index_worker import IndexWorker
from app.store import judgements
from app.store.batches import in_batches
from app.system.child import Child, ChildDied

log = logging.getLogger(__name__)

BATCH = 200
# A prompt's query waits behind one batch at most.
EMBEDDED_AT_ONCE = 16
INDEXING, DOWNLOADING = "index", "embedder"

Result = TypeVar("Result")
Texts = Mapping[str, str]


class Index:
    """The owner's side of the index process. Texts go by their hashes."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._folder = context.paths.index
        self._working = threading.Lock()
        self._held_by: dict[str, int | None] = {}
        # How many times it has been discarded, and whether the work in hand was asked for before the last of them.
        self.generation = 0
        self._work_is_stale = False
        self.child: Child[IndexWorker] = Child(
            IndexWorker.__module__, context.paths.log, context.activity.reporter(DOWNLOADING), "index"
        )

    def neighbours(self, collection: str, pool: Texts, wanted: Texts, count: int) -> dict[str, dict[str, float]]:
        """Returns, for each wanted text, the others in `pool` that are nearest in topic, with their cosines."""
        name = f"{collection}-{judge_version()}"

        def search() -> dict[str, dict[str, float]]:
            self._hold(name, pool, Space.TOPICS)
            found: dict[str, dict[str, float]] = {}
            for batch in in_batches(wanted, BATCH):
                vectors = self._vectors(batch, wanted, Space.TOPICS)
                found |= self.child.call(IndexWorker.nearest, self._folder, name, vectors, count)
            return found

        return self._with_rebuild(search)

    def hold_for_recall(self, collection: str, pool: Texts) -> None:
        """Makes a recall collection hold exactly these texts.

        It loads the retriever too, so that the first prompt does not wait for it.
        """
        name = f"{collection}-{recall_version()}"

        def hold() -> None:
            self._hold(name, pool, Space.RECALL)
            self.child.call(IndexWorker.relevant, self._folder, name, "ready", 1)
            self._held_by[collection] = self.child.process_id

        self._with_rebuild(hold)

    def is_in_step(self, collection: str) -> bool:
        """Says whether the running process has checked a collection. No other process is trusted with it."""
        return self.child.process_id is not None and self._held_by.get(collection) == self.child.process_id

    def relevant(self, collection: str, prompt: str, count: int) -> tuple[float, dict[str, float]]:
        """Returns the log-odds that the prompt needs anything, and the cosines of the nearest texts."""
        return self.child.call(IndexWorker.relevant, self._folder, f"{collection}-{recall_version()}", prompt, count)

    def progress(self) -> list[Progress]:
        """Returns how far any long work has come that other callers have to wait for."""
        return [one for one in self._context.activity.progress() if one.task in (INDEXING, DOWNLOADING)]

    @contextmanager
    def discarded(self) -> Iterator[None]:
        """Deletes the index, and lets nothing be indexed while the block runs.

        Afterwards it is rebuilt from SQLite, as and when it is needed. Work that was asked for before the block ended
        may hold texts that it erased, so that work is answered and leaves nothing behind.
        """
        with self._working:
            self._delete()
            try:
                yield
            finally:
                self.generation += 1

    def _with_rebuild(self, work: Callable[[], Result]) -> Result:
        asked_in = self.generation
        with self._working:
            self._work_is_stale = asked_in != self.generation
            try:
                return work()
            except ChildDied:
                log.warning("The index process failed; rebuilding the index from the database")
                self._delete()
                return work()
            finally:
                if self._work_is_stale:
                    self._delete()

    def _delete(self) -> None:
        self.child.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _hold(self, name: str, pool: Texts, space: Space) -> None:
        with self._context.activity.task(INDEXING) as report:
            missing = self.child.call(IndexWorker.keep_only, self._folder, name, space, list(pool))
            for number, batch in enumerate(in_batches(missing, BATCH)):
                if len(missing) > BATCH:
                    report("Indexing facts", number * BATCH, len(missing))
                self.child.call(IndexWorker.add, self._folder, name, self._vectors(batch, pool, space), space)

    def _vectors(self, hashes: list[str], texts: Texts, space: Space) -> dict[str, bytes]:
        stored_as = {key: f"{recall_version()}:{key}" if space is Space.RECALL else key for key in hashes}
        with self._context.database.read() as db:
            stored = judgements.vectors(db, stored_as.values())
        embedded: dict[str, bytes] = {}
        for batch in in_batches((key for key in hashes if stored_as[key] not in stored), EMBEDDED_AT_ONCE):
            vectors = self.child.call(IndexWorker.embed, [texts[key] for key in batch], space)
            embedded |= zip((stored_as[key] for key in batch), vectors, strict=True)
        if embedded and not self._work_is_stale:
            with self._context.database.write_cache() as db:
                judgements.save_vectors(db, embedded)
        return {key: stored.get(name) or embedded[name] for key, name in stored_as.items()}
