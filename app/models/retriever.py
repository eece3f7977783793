"""Embeds prompts and facts with MiniLM, adapted to bring a prompt near the facts that it needs."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from app.models.adapters import RECALL, RETRIEVER_GRAPH
from app.models.hub import RETRIEVER, fetch
from app.models.inference import Floats, Integers, batches, load_tokenizer, open_session
from app.system.child import OnProgress

LAYERS = 6
HEADS = 12
WIDTH = 384
MAX_TOKENS = 96
TOKENS_PER_BATCH = 512


class Retriever:
    """The MiniLM model with the recall adapter added to its weights."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._tokenizer = load_tokenizer(RETRIEVER, MAX_TOKENS, on_progress)
        adapter = {name: tensor.astype(np.float32) for name, tensor in load_file(RECALL).items()}
        self._need, self._mean = (adapter["need.weight"][0], adapter["need.bias"][0]), adapter["prompt.mean"]
        # The file is read for as long as the model is used, and may be damaged or deleted meanwhile.
        self._file = partial(fetch, RETRIEVER, "model.safetensors", on_progress)
        with safe_open(self._file(), "numpy") as published:
            positions, kinds = (
                published.get_tensor(f"embeddings.{name}_embeddings.weight") for name in ("position", "token_type")
            )
            self._places = positions[:MAX_TOKENS] + kinds[0]
            names = [name for name in published.keys() if name.startswith("encoder") or "LayerNorm" in name]  # noqa: SIM118
            weights = {name: _adapted(published.get_tensor(name), name, adapter) for name in names}
        self._session = open_session(RETRIEVER_GRAPH, weights)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Returns a unit vector for each text."""
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for places, ids in batches([one.ids for one in self._tokenizer.encode_batch(list(texts))], TOKENS_PER_BATCH):
            vectors[places] = (self._encode(ids) * (ids > 0)[..., None]).sum(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def need(self, prompt_vector: Floats) -> float:
        """Returns the log-odds that this is a prompt that some fact could help with, unlike "yes, go on"."""
        return float(prompt_vector @ self._need[0] + self._need[1])

    def query(self, prompt_vectors: Floats) -> Floats:
        """Returns the vectors to search with: the prompts' own, less what all prompts share.

        Otherwise the facts that are a little like any prompt would crowd out the rest.
        """
        return prompt_vectors - self._mean

    def _encode(self, ids: Integers) -> Floats:
        words, places = np.unique(ids, return_inverse=True)
        embedded = self._word_vectors(words.tolist())[places.reshape(ids.shape)] + self._places[: ids.shape[1]]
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


def _adapted(weight: Floats, name: str, adapter: Mapping[str, Floats]) -> Floats:
    """Returns a weight with its adapter added, transposed as the graph multiplies by it."""
    whole = weight + adapter[f"{name}.up"] @ adapter[f"{name}.down"] if f"{name}.up" in adapter else weight
    return np.ascontiguousarray(whole.T)
