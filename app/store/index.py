"""Keeps the Chroma index, with a collection per project and purpose.

SQLite holds the vectors, so it can be thrown away.
"""

from collections.abc import Collection
from pathlib import Path

import chromadb
import numpy as np
from chromadb.config import Settings
from numpy.typing import NDArray

from app.domain.recall import Space
from app.store.batches import in_batches
from app.system.paths import private_files

Floats = NDArray[np.float32]

BATCH = 1000
# A fact unlike the others hangs from the graph by one link, and a prompt is like no fact, so a crowd of nearly equal
# facts hides it from any search narrower than the crowd. Facts that look for their own neighbours need less.
SEARCH_WIDTHS = {Space.RECALL: 5000, Space.TOPICS: 400}
# New passages inherit the links of deleted ones, so a graph that loses more than this is better built afresh.
REBUILD_SHARE = 0.2


class ChromaIndex:
    """The Chroma collections in one folder. Passages go by the hashes of their texts."""

    @private_files()
    def __init__(self, folder: Path) -> None:
        self._client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
        self._checked: dict[str, _Collection] = {}

    @private_files()
    def keep_only(self, name: str, space: Space, hashes: Collection[str]) -> list[str]:
        """Drops every other passage, and returns the ones that the index lacks."""
        collection = self._collection(name, space)
        gone = collection.held.difference(hashes)
        if len(gone) > REBUILD_SHARE * len(collection.held):
            self._client.delete_collection(name)
            del self._checked[name]
            return list(hashes)
        for batch in in_batches(gone, BATCH):
            collection.delete(batch)
        return [key for key in hashes if key not in collection.held]

    @private_files()
    def add(self, name: str, space: Space, hashes: list[str], vectors: Floats) -> None:
        self._collection(name, space).add(hashes, vectors)

    @private_files()
    def neighbours(self, name: str, hashes: list[str], vectors: Floats, count: int) -> dict[str, dict[str, float]]:
        """Returns, for each passage, the cosine of each of its neighbours."""
        found = self._collection(name, Space.TOPICS).search(vectors, count + 1)
        return {
            key: {other: cosine for other, cosine in near.items() if other != key}
            for key, near in zip(hashes, found, strict=True)
        }

    @private_files()
    def relevant(self, name: str, prompt: Floats, count: int) -> dict[str, float]:
        """Returns the cosines of the passages nearest to a prompt, nearest first."""
        collection = self._collection(name, Space.RECALL)
        found = collection.search(prompt[None], count)[0] | collection.cosines_of_unreachable(prompt)
        return dict(sorted(found.items(), key=lambda item: -item[1])[:count])

    def _collection(self, name: str, space: Space) -> "_Collection":
        if name not in self._checked:
            stored = self._client.get_or_create_collection(
                name, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
            )
            stored.modify(configuration={"hnsw": {"ef_search": SEARCH_WIDTHS[space]}})
            self._checked[name] = _Collection(stored)
        return self._checked[name]


class _Collection:
    def __init__(self, stored: chromadb.Collection) -> None:
        self._stored = stored
        self._unreachable: dict[str, Floats] | None = None
        self.held: set[str] = set()
        for start in range(0, stored.count(), BATCH):
            # A damaged index can answer queries wrongly without a sign, but reading its vectors back fails.
            self.held.update(self._vectors(stored.get(include=[], limit=BATCH, offset=start)["ids"]))

    def add(self, hashes: list[str], vectors: Floats) -> None:
        self._stored.add(ids=hashes, embeddings=vectors)
        self.held.update(hashes)
        self._unreachable = None

    def delete(self, hashes: list[str]) -> None:
        self._stored.delete(ids=hashes)
        self.held.difference_update(hashes)
        self._unreachable = None

    def search(self, vectors: Floats, count: int) -> list[dict[str, float]]:
        found = self._stored.query(vectors, n_results=count, include=["distances"])
        return [
            {key: 1 - distance for key, distance in zip(hashes, distances, strict=True)}
            for hashes, distances in zip(found["ids"], found["distances"] or [], strict=True)
        ]

    def cosines_of_unreachable(self, prompt: Floats) -> dict[str, float]:
        """Returns a prompt's cosine with each passage that a search may miss.

        A passage can lose even its one link, and then no search reaches it, unless it happens to start there.
        """
        if self._unreachable is None:
            one_way, other_way = self.search(np.stack([prompt, -prompt]), len(self.held) or 1)
            self._unreachable = {}
            for batch in in_batches(self.held - (one_way.keys() & other_way.keys()), BATCH):
                self._unreachable |= {key: _unit(vector) for key, vector in self._vectors(batch).items()}
        direction = _unit(prompt)
        return {key: float(vector @ direction) for key, vector in self._unreachable.items()}

    def _vectors(self, hashes: list[str]) -> dict[str, Floats]:
        found = self._stored.get(ids=hashes, include=["embeddings"])
        return dict(zip(found["ids"], np.asarray(found["embeddings"], np.float32), strict=True))


def _unit(vector: Floats) -> Floats:
    return vector / float(np.linalg.norm(vector))
