"""Embeds the record's passages, newest first, and finds those that are near a question in meaning."""

import logging
import shutil
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from app.domain.errors import Unavailable
from app.engines.record.cutting import for_embedding
from app.services.base.activity import Progress
from app.services.base.context import Context
from app.services.record.index_worker import RecordWorker
from app.store import record
from app.store.batches import in_batches
from app.system.child import Child, ChildDied
from app.system.paths import write_private
from app.system.threads import finishes, in_background

log = logging.getLogger(__name__)

INDEXING, DOWNLOADING = "record-index", "record-embedder"
# A search waits behind one step at most.
EMBEDDED_AT_ONCE = 16
ADDED_AT_ONCE = 200
# How far behind each stage may be left for the next search to catch up on, in a second or two.
EMBEDDED_BY_SEARCH = 150
ADDED_BY_SEARCH = 2000
LISTED_AT_ONCE = 2000
PATIENCE_SECONDS = 30
IDLE_SECONDS = 2
# One search is often followed by another.
IDLE_AFTER_SEARCH_SECONDS = 90
# Locks do not take turns by themselves.
GIVE_WAY_SECONDS = 0.001

Result = TypeVar("Result")


class RecordIndex:
    """The owner's side of the record's index process.

    That is not the process that serves the hooks, so a first indexing never holds up a prompt, and the passages'
    vectors leave memory soon after a search.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._folder = context.paths.record_index
        # How many passages SQLite had when Chroma last lacked none, which is known without opening it.
        self._count_file = self._folder / "passages"
        # Held from reading a text to storing what was made of it, so that forgetting cannot come between.
        self._working = threading.Lock()
        self._opened_by: int | None = None
        self._searched_by: int | None = None
        self._lacking: list[str] = []
        self.child: Child[RecordWorker] = Child(
            RecordWorker.__module__, context.paths.log, context.activity.reporter(DOWNLOADING), "search"
        )

    @property
    def _is_open(self) -> bool:
        return self._opened_by is not None and self._opened_by == self.child.process_id

    def is_behind(self) -> bool:
        """Says whether there is more to do than should be left to the next search.

        A live session's latest passages are left, so that no model stays in memory for them.
        """
        with self._context.database.read() as db:
            unembedded = record.count_unembedded(db)
            if unembedded > EMBEDDED_BY_SEARCH or (unembedded and record.count_unembedded(db, ended_only=True)):
                return True
        return self._chroma_is_behind()

    def catch_up(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Embeds every passage, and then has Chroma take them in unless they are few."""
        with self._context.activity.task(INDEXING) as report:
            done = 0
            while not should_stop() and (waiting := self._unembedded(LISTED_AT_ONCE)):
                total = done + self.unsearchable()
                for batch in in_batches(waiting, EMBEDDED_AT_ONCE):
                    if total > EMBEDDED_BY_SEARCH:
                        report("Indexing conversations", done, total)
                    if should_stop():
                        return
                    self._step(partial(self._embed, batch))
                    done += len(batch)
            if not should_stop() and self._chroma_is_behind():
                lacking = self._step(self._add_some)
                total = lacking + ADDED_AT_ONCE
                while lacking and not should_stop():
                    report("Ordering conversations by meaning", total - lacking, total)
                    lacking = self._step(self._add_some)

    def nearest(self, text: str, count: int, among: Collection[str] | None = None) -> dict[str, float]:
        """Returns the cosines of the nearest passages by their hashes, nearest first.

        It waits for a small backlog, and while a download advances. Otherwise it raises Unavailable.
        """
        asking = in_background(lambda: self._step(partial(self._nearest, for_embedding(text), count, among)))
        if not finishes(asking, PATIENCE_SECONDS, self._downloads):
            raise Unavailable(f"The index did not answer within {PATIENCE_SECONDS} seconds.", "Try again.")
        return asking.result()

    def unsearchable(self) -> int:
        """Counts the passages that cannot be found by their meaning yet."""
        with self._context.database.read() as db:
            return record.count_unembedded(db) + (len(self._lacking) if self._is_open else 0)

    def awaits_model(self) -> bool:
        """Says whether this is a first run: there are turns, none is embedded, and their model is still to come."""
        with self._context.database.read() as db:
            if record.has_vectors(db) or not (record.count_uncut(db) or record.count(db)):
                return False
        # Imported here, to keep the hub's client out of the resident app.
        from app.models.hub import RETRIEVER, missing_models

        return bool(missing_models([RETRIEVER]))

    def stop_if_idle(self) -> None:
        if self._working.acquire(blocking=False):
            self.child.stop_if_idle(
                IDLE_AFTER_SEARCH_SECONDS if self._searched_by == self.child.process_id else IDLE_SECONDS
            )
            self._working.release()

    @contextmanager
    def discarded(self) -> Iterator[None]:
        """Deletes the index, and lets nothing be indexed while the block runs. It is then rebuilt from SQLite."""
        with self._working:
            self._delete()
            yield

    def _step(self, work: Callable[[], Result]) -> Result:
        self._context.activity.stopping.wait(GIVE_WAY_SECONDS)
        with self._working:
            try:
                return work()
            except ChildDied:
                log.warning("The search process failed; rebuilding its index from the database")
                self._delete()
                return work()

    def _nearest(self, text: str, count: int, among: Collection[str] | None) -> dict[str, float]:
        with self._context.database.read() as db:
            few = record.count_unembedded(db) <= EMBEDDED_BY_SEARCH
        for batch in in_batches(self._unembedded(EMBEDDED_BY_SEARCH) if few else (), EMBEDDED_AT_ONCE):
            self._embed(batch)
        for _ in range(0, ADDED_BY_SEARCH, ADDED_AT_ONCE):
            self._add_some()
        self._searched_by = self.child.process_id
        return self.child.call(RecordWorker.nearest, text, count, among)

    def _embed(self, passage_ids: list[int]) -> None:
        with self._context.database.read() as db:
            texts = record.to_embed(db, passage_ids)
            vectors = record.vectors(db, texts)
        if new := [key for key in texts if key not in vectors]:
            made = self.child.call(RecordWorker.embed, [for_embedding(texts[key]) for key in new])
            vectors.update(zip(new, made, strict=True))
        with self._context.database.write_cache() as db:
            record.save_vectors(db, vectors)
        if self._is_open:
            self._lacking += new

    def _add_some(self) -> int:
        """Opens Chroma if need be, adds some of what it lacks, and returns how many are left."""
        if not self._is_open:
            with self._context.database.read() as db:
                hashes = record.embedded_hashes(db)
            self._lacking = self.child.call(RecordWorker.open, self._folder, hashes)
            self._opened_by = self.child.process_id
        elif not self._lacking:
            return 0
        with self._context.database.read() as db:
            vectors, total = record.vectors(db, self._lacking[-ADDED_AT_ONCE:]), record.count(db)
            embedded = total - record.count_unembedded(db)
        self.child.call(RecordWorker.add, vectors)
        del self._lacking[-ADDED_AT_ONCE:]
        if not self._lacking:
            write_private(self._count_file, str(embedded))
        return len(self._lacking)

    def _chroma_is_behind(self) -> bool:
        held = 0
        with suppress(OSError, ValueError):
            held = int(self._count_file.read_text())
        with self._context.database.read() as db:
            return record.count(db) - held > ADDED_BY_SEARCH

    def _unembedded(self, limit: int) -> list[int]:
        with self._context.database.read() as db:
            return record.unembedded(db, limit)

    def _downloads(self) -> list[Progress]:
        return [one for one in self._context.activity.progress() if one.task == DOWNLOADING]

    def _delete(self) -> None:
        self.child.stop()
        shutil.rmtree(self._folder, ignore_errors=True)
