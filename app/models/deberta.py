"""Runs the publisher's DeBERTa weights with our adapters, without PyTorch.

The shipped graph is one layer whose weights are inputs. So the weights are held once, straight from the
publisher's file, and any adapter can be used for any batch.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from app.models.hub import NLI, fetch
from app.models.inference import Floats, Integers, batches, load_tokenizer, open_session
from app.system.child import OnProgress
from app.system.paths import bundled

LAYERS = 12
# Up to this distance DeBERTa's position buckets are the distances themselves, which the graph relies on.
MAX_TOKENS = 128
TOKENS_PER_BATCH = 768
WORD_TABLE = "deberta.embeddings.word_embeddings.weight"
LAYER_PREFIX = "deberta.encoder.layer.{}."

Weights = Mapping[str, Floats]


def load_adapter(file: Path) -> Weights:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(file).items()}


class Deberta:
    """The DeBERTa model, loaded once, which classifies texts with whichever adapter it is given."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._tokenizer = load_tokenizer(NLI, MAX_TOKENS, on_progress)
        # The file is read for as long as the model is used, and may be damaged or deleted meanwhile.
        self._file = partial(fetch, NLI, "model.safetensors", on_progress)
        self._layer = open_session(bundled("resources") / "models" / "layer.onnx")
        self._weight_names = [entry.name for entry in self._layer.get_inputs()][3:]
        with safe_open(self._file(), "np") as file:
            names = [name for name in file.keys() if name != WORD_TABLE]  # noqa: SIM118
        self._weights = {name: self._read(name) for name in names}
        self._positions = self._normalise(
            self._weights["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm"
        )

    def classify(self, inputs: Sequence[str | tuple[str, str]], adapter: Weights) -> Floats:
        """Returns a row of class probabilities for each text or pair of texts."""
        weights = {**self._weights, **adapter}
        token_ids = [encoding.ids for encoding in self._tokenizer.encode_batch(list(inputs))]
        scores = np.empty((len(inputs), len(weights["head.bias"])), np.float32)
        for positions, ids in batches(token_ids, TOKENS_PER_BATCH):
            odds = np.exp(self._encode(ids, weights) @ weights["head.weight"].T + weights["head.bias"])
            scores[positions] = odds / odds.sum(axis=1, keepdims=True)
        return scores

    def _encode(self, ids: Integers, weights: Weights) -> Floats:
        width, middle = ids.shape[1], len(self._positions) // 2
        feed = {
            "hidden": self._normalise(self._look_up(ids), "deberta.embeddings.LayerNorm"),
            "padding": np.where(ids == 0, -1e4, 0).astype(np.float32),
            "positions": self._positions[middle - width : middle + width],
        }
        for layer in range(LAYERS):
            feed |= {name: weights[LAYER_PREFIX.format(layer) + name] for name in self._weight_names}
            feed["hidden"] = self._layer.run(None, feed)[0]
        return feed["hidden"][:, 0]

    def _read(self, name: str) -> Floats:
        # Opened per tensor, so that the mapped file never counts as our memory all at once.
        with safe_open(self._file(), "np") as file:
            tensor: Floats = file.get_tensor(name).astype(np.float32)
        return tensor

    def _look_up(self, ids: Integers) -> Floats:
        """Reads the word vectors of these tokens from the file.

        Their table is half of the model, so it stays on disk.
        """
        tokens, places = np.unique(ids, return_inverse=True)
        with safe_open(self._file(), "np") as file:
            table = file.get_slice(WORD_TABLE)
            rows: Floats = np.concatenate([table[token : token + 1] for token in tokens.tolist()]).astype(np.float32)
        return rows[places.reshape(ids.shape)]

    def _normalise(self, values: Floats, name: str) -> Floats:
        centred = values - values.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-7)
        result: Floats = scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return result
