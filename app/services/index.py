"""Finds a passage's neighbours, keeping Chroma in step with SQLite and rebuilding it when it breaks."""

import logging
import shutil
import threading
from collections.abc import Mapping

from app.models.adapters import judge_version
from app.services.context import Context
from app.services.index_worker import IndexWorker
from app.store import judgements
from app.store.database import in_batches
from app.system.child import Child, ChildDied
from app.system.paths import Paths

log = logging.getLogger(__name__)

BATCH = 200


class Index:
    def __init__(self, context: Context, paths: Paths) -> None:
        self._context = context
        self._folder = paths.index
        self._searching = threading.Lock()
        self.child: Child[IndexWorker] = Child(IndexWorker.__module__, paths.log, context.activity.reporter("embedder"))

    def neighbours(
        self, collection: str, pool: Mapping[str, str], wanted: Mapping[str, str], count: int
    ) -> dict[str, dict[str, float]]:
        """For each wanted text, the nearest others in `pool`, with their cosines. Texts go by their digests."""
        collection = f"{collection}-{judge_version()}"
        with self._searching:
            try:
                return self._search(collection, pool, wanted, count)
            except ChildDied:
                log.warning("The index process failed; rebuilding the index from the database")
                shutil.rmtree(self._folder, ignore_errors=True)
                return self._search(collection, pool, wanted, count)

    def _search(
        self, collection: str, pool: Mapping[str, str], wanted: Mapping[str, str], count: int
    ) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = {}
        with self._context.activity.task("index") as report:
            missing = self.child.call(IndexWorker.keep_only, self._folder, collection, list(pool))
            for number, batch in enumerate(in_batches(missing, BATCH)):
                if len(missing) > BATCH:
                    report("Indexing facts", number * BATCH, len(missing))
                self.child.call(IndexWorker.add, self._folder, collection, self._vectors(batch, pool))
        for batch in in_batches(wanted, BATCH):
            found |= self.child.call(IndexWorker.nearest, self._folder, collection, self._vectors(batch, wanted), count)
        return found

    def _vectors(self, digests: list[str], pool: Mapping[str, str]) -> dict[str, bytes]:
        with self._context.database.read() as db:
            vectors = judgements.vectors(db, digests)
        if new := [digest for digest in digests if digest not in vectors]:
            embedded = dict(zip(new, self.child.call(IndexWorker.embed, [pool[key] for key in new]), strict=True))
            with self._context.database.write() as db:
                judgements.save_vectors(db, embedded)
            vectors |= embedded
        return vectors
