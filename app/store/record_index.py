"""Keeps the record's passages in Chroma, as one collection in a folder of its own. It can be thrown away."""

from collections.abc import Collection, Mapping
from pathlib import Path

import chromadb
import numpy as np
from chromadb.config import Settings

from app.store.batches import in_batches
from app.store.index import BATCH, REBUILD_SHARE, Floats
from app.system.paths import private_files

NAME = "record"
IDS_AT_ONCE = 30_000
CHECKED = 50
# A narrower search stays inside a crowd of nearly equal passages, such as a loop leaves, and misses all the others.
SEARCH_WIDTH = 2000


class RecordCollection:
    """The passages' vectors, by the hashes of their texts."""

    @private_files()
    def __init__(self, folder: Path) -> None:
        self._client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
        self._stored = self._collection()
        self._held = {
            key
            for start in range(0, self._stored.count(), IDS_AT_ONCE)
            for key in self._stored.get(include=[], limit=IDS_AT_ONCE, offset=start)["ids"]
        }
        # A damaged index can answer queries wrongly without a sign, but reading its vectors back fails.
        if sample := list(self._held)[:CHECKED]:
            self._stored.get(ids=sample, include=["embeddings"])

    @private_files()
    def keep_only(self, hashes: list[str]) -> list[str]:
        """Drops every other passage, and returns the ones that the index lacks, in their order."""
        gone = self._held.difference(hashes)
        if len(gone) > REBUILD_SHARE * len(self._held):
            self._client.delete_collection(NAME)
            self._stored, self._held = self._collection(), set()
        else:
            for batch in in_batches(gone, BATCH):
                self._stored.delete(ids=batch)
            self._held -= gone
        return [key for key in hashes if key not in self._held]

    @private_files()
    def add(self, vectors: Mapping[str, bytes]) -> None:
        if new := [key for key in vectors if key not in self._held]:
            self._stored.add(new, np.stack([np.frombuffer(vectors[key], np.int8) for key in new]).astype(np.float32))
            self._held.update(new)

    @private_files()
    def nearest(self, vector: Floats, count: int, among: Collection[str] | None) -> dict[str, float]:
        """Returns the cosines of the nearest passages, nearest first."""
        ids = None if among is None else list(self._held.intersection(among))
        if not self._held or ids == []:
            return {}
        found = self._stored.query(vector[None], ids=ids, n_results=count, include=["distances"])
        return {key: 1 - far for key, far in zip(found["ids"][0], (found["distances"] or [[]])[0], strict=True)}

    def _collection(self) -> chromadb.Collection:
        stored = self._client.get_or_create_collection(
            NAME, configuration={"hnsw": {"space": "cosine", "ef_construction": 64}}, embedding_function=None
        )
        stored.modify(configuration={"hnsw": {"ef_search": SEARCH_WIDTH}})
        return stored
