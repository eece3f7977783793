"""The Chroma index: a collection per project and purpose. SQLite holds the vectors, so it can be thrown away."""

from collections.abc import Collection
from pathlib import Path

import chromadb
import numpy as np
from chromadb.config import Settings
from numpy.typing import NDArray

from app.store.batches import in_batches
from app.system.paths import private_files

BATCH = 1000
# With the usual 100, a crowd of nearly equal facts hides about one in ten of the others.
SEARCH_WIDTH = 400


class ChromaIndex:
    @private_files()
    def __init__(self, folder: Path) -> None:
        self._client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
        self._checked: dict[str, chromadb.Collection] = {}

    @private_files()
    def keep_only(self, name: str, digests: Collection[str]) -> list[str]:
        """Drops every other passage, and returns the ones that the index lacks."""
        collection = self._collection(name)
        held = {digest for page in self._pages(collection) for digest in page}
        for batch in in_batches(held.difference(digests), BATCH):
            collection.delete(ids=batch)
        return [digest for digest in digests if digest not in held]

    @private_files()
    def add(self, name: str, digests: list[str], vectors: NDArray[np.float32]) -> None:
        self._collection(name).add(ids=digests, embeddings=vectors)

    @private_files()
    def nearest(
        self, name: str, digests: list[str], vectors: NDArray[np.float32], count: int
    ) -> dict[str, dict[str, float]]:
        """For each passage, the cosine of each of its neighbours."""
        found = self._collection(name).query(vectors, n_results=count + 1, include=["distances"])
        return {
            digest: {other: 1 - distance for other, distance in zip(ids, distances, strict=True) if other != digest}
            for digest, ids, distances in zip(digests, found["ids"], found["distances"] or [], strict=True)
        }

    def _collection(self, name: str) -> chromadb.Collection:
        if name not in self._checked:
            collection = self._client.get_or_create_collection(
                name, configuration={"hnsw": {"space": "cosine", "ef_search": SEARCH_WIDTH}}, embedding_function=None
            )
            # A damaged index can answer queries wrongly without a sign, but reading its vectors back fails.
            for page in self._pages(collection):
                collection.get(ids=page, include=["embeddings"])
            self._checked[name] = collection
        return self._checked[name]

    def _pages(self, collection: chromadb.Collection) -> list[list[str]]:
        starts = range(0, collection.count(), BATCH)
        return [collection.get(include=[], limit=BATCH, offset=start)["ids"] for start in starts]
