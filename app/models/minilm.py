"""Runs the published MiniLM model with one of our adapters added to its weights."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from app.models.hub import RETRIEVER, fetch
from app.models.inference import MAX_THREADS, Floats, Integers, batches, load_tokenizer, open_session
from app.models.weights import adapted, load_adapter
from app.system.child import OnProgress

LAYERS = 6
HEADS = 12
WIDTH = 384


class MiniLM:
    """The encoder. Its graph holds no weights, and is given them as it loads."""

    adapter_file: Path
    graph: Path
    max_tokens: int
    tokens_per_batch: int
    threads = MAX_THREADS

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._tokenizer = load_tokenizer(RETRIEVER, self.max_tokens, on_progress)
        adapter = load_adapter(self.adapter_file)
        self._heads = {name: tensor for name, tensor in adapter.items() if not name.startswith("encoder")}
        # The file is read for as long as the model is used, and may be damaged or deleted meanwhile.
        self._file = partial(fetch, RETRIEVER, "model.safetensors", on_progress)
        weights: dict[str, NDArray[Any]] = {}
        with safe_open(self._file(), "numpy") as published:
            positions, kinds = (
                published.get_tensor(f"embeddings.{name}_embeddings.weight") for name in ("position", "token_type")
            )
            self._places = positions[: self.max_tokens] + kinds[0]
            for name in published.keys():  # noqa: SIM118
                if name.startswith("encoder") or "LayerNorm" in name:
                    weights |= self._for_graph(name, adapted(published.get_tensor(name), name, adapter))
        self._session = open_session(self.graph, weights, self.threads)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Returns a unit vector for each text."""
        token_ids = [one.ids for one in self._tokenizer.encode_batch(list(texts))]
        words = np.array(sorted({0}.union(*token_ids)))
        table, vectors = self._word_vectors(words.tolist()), np.empty((len(texts), WIDTH), np.float32)
        for places, ids in batches(token_ids, self.tokens_per_batch):
            hidden = self._encode(table[np.searchsorted(words, ids)], ids)
            vectors[places] = (hidden * (ids > 0)[..., None]).sum(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _for_graph(self, name: str, weight: Floats) -> dict[str, NDArray[Any]]:
        """Returns a weight as the graph takes it."""
        return {name: weight}

    def _encode(self, word_vectors: Floats, ids: Integers) -> Floats:
        embedded = word_vectors + self._places[: ids.shape[1]]
        padding = np.where(ids > 0, 0, -1e4).astype(np.float32)[:, None, None, :]
        hidden: Floats = self._session.run(None, {"embedded": embedded, "padding": padding})[0]
        return hidden

    def _word_vectors(self, words: list[int]) -> Floats:
        """Reads the vectors of these words from the file.

        Their table is half of the model, and a file left open would draw it into memory page by page.
        """
        with safe_open(self._file(), "numpy") as published:
            table = published.get_slice("embeddings.word_embeddings.weight")
            return np.concatenate([table[word : word + 1] for word in words])
