"""Turns texts into vectors with the published MiniLM model."""

from collections.abc import Sequence

import numpy as np

from app.models.hub import EMBEDDER, fetch
from app.models.inference import Floats, load_tokenizer, open_session
from app.system.child import OnProgress

DIMENSIONS = 384
MAX_TOKENS = 128


class Embedder:
    """The quantised MiniLM model, with no adapter."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._tokenizer = load_tokenizer(EMBEDDER, MAX_TOKENS, on_progress)
        self._session = open_session(fetch(EMBEDDER, "onnx/model_quantized.onnx", on_progress))

    def embed(self, texts: Sequence[str]) -> Floats:
        """Returns a unit vector for each text.

        It runs one text at a time: the model quantises per batch, so other texts would change a text's vector.
        """
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for row, encoding in enumerate(self._tokenizer.encode_batch(list(texts))):
            ids = np.array([encoding.ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[row] = self._session.run(None, feed)[0][0].mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
