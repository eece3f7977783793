"""MiniLM adapted to bring a prompt near the facts that it needs. It is small enough to run on NumPy alone."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer, Truncation

from app.models.adapters import RECALL
from app.models.hub import RETRIEVER, fetch
from app.models.inference import Floats, Integers, batches
from app.system.child import OnProgress

LAYERS = 6
HEADS = 12
WIDTH = 384
MAX_TOKENS = 96
TOKENS_PER_BATCH = 512


def load_tokenizer(on_progress: OnProgress | None = None) -> Any:
    tokenizer = Tokenizer.from_file(str(fetch(RETRIEVER, "tokenizer.json", on_progress)))
    tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
    tokenizer.padding = None
    return tokenizer.compile()


class Retriever:
    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._tokenizer = load_tokenizer(on_progress)
        adapter = {name: tensor.astype(np.float32) for name, tensor in load_file(RECALL).items()}
        self._weights: dict[str, Floats] = {name: adapter[name] for name in ("need.weight", "need.bias", "prompt.mean")}
        with safe_open(fetch(RETRIEVER, "model.safetensors", on_progress), "numpy") as published:
            for name in published.keys():  # noqa: SIM118 - it is no dict
                weight = published.get_tensor(name)
                self._weights[name] = (
                    weight + adapter[f"{name}.up"] @ adapter[f"{name}.down"] if f"{name}.up" in adapter else weight
                )
                if name.startswith("encoder"):
                    # Laid out so that multiplying by its transpose reads it in order.
                    self._weights[name] = np.asfortranarray(self._weights[name])

    def embed(self, texts: Sequence[str]) -> Floats:
        """Unit vectors."""
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for places, ids in batches([one.ids for one in self._tokenizer.encode_batch(list(texts))], TOKENS_PER_BATCH):
            vectors[places] = (self._encode(ids) * (ids > 0)[..., None]).sum(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def need(self, prompt_vector: Floats) -> float:
        """The log-odds that this is a prompt that some fact could help with, unlike "yes, go on"."""
        return float(self._linear(prompt_vector, "need")[0])

    def query(self, prompt_vectors: Floats) -> Floats:
        """Without what all prompts share, or the facts that are a little like any prompt crowd out the rest."""
        return prompt_vectors - self._weights["prompt.mean"]

    def _encode(self, ids: Integers) -> Floats:
        tables = [self._weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")]
        hidden = self._normalise(tables[0][ids] + tables[1][: ids.shape[1]] + tables[2][0], "embeddings")
        padding = np.where(ids > 0, 0, -1e4).astype(np.float32)[:, None, None, :]
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            query, key, value = (
                self._linear(hidden, f"{layer}.attention.self.{name}").reshape(*ids.shape, HEADS, -1).swapaxes(1, 2)
                for name in ("query", "key", "value")
            )
            scores = query @ key.swapaxes(2, 3) / (WIDTH // HEADS) ** 0.5 + padding
            attention = np.exp(scores - scores.max(axis=-1, keepdims=True))
            mixed = (attention / attention.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(hidden.shape)
            hidden = self._normalise(
                hidden + self._linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output"
            )
            expanded = _gelu(self._linear(hidden, f"{layer}.intermediate.dense"))
            hidden = self._normalise(hidden + self._linear(expanded, f"{layer}.output.dense"), f"{layer}.output")
        return hidden

    def _linear(self, values: Floats, name: str) -> Floats:
        rows = values.reshape(-1, values.shape[-1]) @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return rows.reshape(*values.shape[:-1], -1)

    def _normalise(self, values: Floats, name: str) -> Floats:
        centred = values - values.mean(axis=-1, keepdims=True)
        scaled: Floats = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-12)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: Floats) -> Floats:
    result: Floats = 0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values)))
    return result
