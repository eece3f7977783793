"""Runs the publisher's DeBERTa weights with one of our adapters, in whole numbers and without PyTorch.

The shipped graph is one layer that holds no weights. Most inputs are plainly of the usual class, and leave after a few.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import CompiledTokenizer

from app.models.adapters import LAYER_GRAPH
from app.models.hub import NLI, fetch
from app.models.inference import Floats, open_session, usable_threads
from app.models.weights import adapted, in_whole_numbers, load_adapter
from app.system.child import OnProgress

LAYERS = 12
WIDTH = 768
HEADS = 12
# Up to this distance DeBERTa's position buckets are the distances themselves, which the graph relies on.
MAX_TOKENS = 128
WORD_TABLE = "deberta.embeddings.word_embeddings.weight"
LAYER_PREFIX = "deberta.encoder.layer.{}."
# After this many layers, an adapter has a head that guesses what the last would say.
EXITS = (3, 5, 7, 9)

Text = str | tuple[str, str]


class Deberta:
    """Classifies texts, or pairs of them. Each is read by itself, so that no other changes its answer.

    One whose chance of the `usual` class reaches `sure` at an early exit is read no further.
    """

    def __init__(
        self, tokenizer: CompiledTokenizer, adapter: Path, usual: int, sure: float, on_progress: OnProgress | None
    ) -> None:
        self._usual = usual
        self._sure = sure
        self._tokenizer = tokenizer
        # The file is read for as long as the model is used, and may be damaged or deleted meanwhile.
        self._file = partial(fetch, NLI, "model.safetensors", on_progress)
        change = load_adapter(adapter)
        self._heads = {name: tensor for name, tensor in change.items() if name.startswith("head")}
        self._word_norm = self._read("deberta.embeddings.LayerNorm.")
        table = self._read("deberta.encoder.rel_embeddings.")["weight"]
        near = table[len(table) // 2 - MAX_TOKENS : len(table) // 2 + MAX_TOKENS]
        positions = _normalised(near, self._read("deberta.encoder.LayerNorm."))
        self._layers = [
            open_session(LAYER_GRAPH, _for_graph(self._read(LAYER_PREFIX.format(number), change), positions), threads=1)
            for number in range(LAYERS)
        ]
        self._threads = ThreadPoolExecutor(usable_threads(), "deberta")

    def classify(self, inputs: Sequence[Text], may_leave: Callable[[Text], bool] = lambda _: True) -> Floats:
        """Returns a row of class probabilities for each input. Only one that `may_leave` takes an early exit."""
        scores = np.empty((len(inputs), len(self._heads[f"head.{LAYERS}.bias"])), np.float32)
        reading = dict(enumerate(self._embedded(inputs)))
        # Layer by layer, so that the weights stay in the processor's cache.
        for depth, layer in enumerate(self._layers, 1):
            outputs = self._threads.map(partial(layer.run, None), [{"hidden": hidden} for hidden in reading.values()])
            reading = {place: output[0] for place, output in zip(reading, outputs, strict=True)}
            if depth in (*EXITS, LAYERS):
                for place, hidden in list(reading.items()):
                    scores[place] = self._chances(hidden, depth)
                    if scores[place, self._usual] >= self._sure and may_leave(inputs[place]):
                        del reading[place]
        return scores

    def _chances(self, hidden: Floats, depth: int) -> Floats:
        summary = np.concatenate([hidden[0], hidden.mean(axis=0)])
        odds: Floats = np.exp(self._heads[f"head.{depth}.weight"] @ summary + self._heads[f"head.{depth}.bias"])
        odds /= odds.sum()
        return odds

    def _embedded(self, inputs: Sequence[Text]) -> list[Floats]:
        """Reads each input's word vectors from the file. Their table is half of the model, so it stays there."""
        token_ids = [encoding.ids for encoding in self._tokenizer.encode_batch(list(inputs))]
        with safe_open(self._file(), "np") as file:
            table = file.get_slice(WORD_TABLE)
            rows = {token: table[token : token + 1].astype(np.float32) for token in set().union(*token_ids)}
        return [_normalised(np.concatenate([rows[token] for token in ids]), self._word_norm) for ids in token_ids]

    def _read(self, prefix: str, adapter: Mapping[str, Floats] | None = None) -> dict[str, Floats]:
        # Opened for each part, so that the mapped file never counts as our memory all at once.
        with safe_open(self._file(), "np") as file:
            names = [name for name in file.keys() if name.startswith(prefix)]  # noqa: SIM118
            return {name.removeprefix(prefix): adapted(file.get_tensor(name), name, adapter or {}) for name in names}


def _for_graph(layer: Mapping[str, Floats], positions: Floats) -> dict[str, NDArray[Any]]:
    """Returns a layer's weights as the graph takes them."""
    weights: dict[str, NDArray[Any]] = {}
    for name in ("query", "key"):
        projected = positions @ layer[f"attention.self.{name}_proj.weight"] + layer[f"attention.self.{name}_proj.bias"]
        weights[f"positions.{name}"] = np.ascontiguousarray(
            projected.reshape(len(positions), HEADS, -1).transpose(1, 2, 0)
        )
    for name, weight in layer.items():
        if name == "output.dense.weight":
            # A few of its inputs have huge weights, which would leave the rest no digits. So half is put on the input.
            spread = np.sqrt(np.abs(weight).max(axis=1))
            weights |= {"output.spread": spread, **in_whole_numbers(name, weight / spread[:, None])}
        else:
            weights |= in_whole_numbers(name, weight)
    return weights


def _normalised(values: Floats, norm: Mapping[str, Floats]) -> Floats:
    centred = values - values.mean(axis=-1, keepdims=True)
    result: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-7) * norm["weight"] + norm["bias"]
    return result
