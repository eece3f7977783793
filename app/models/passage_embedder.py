"""Embeds passages and questions with MiniLM, adapted to bring a question near the passage that answers it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.models.adapters import PASSAGE_GRAPH, RECORD
from app.models.inference import Floats
from app.models.minilm import MiniLM
from app.models.weights import in_whole_numbers


class PassageEmbedder(MiniLM):
    """The MiniLM model with the record adapter. It multiplies in whole numbers, which takes half the time."""

    adapter_file = RECORD
    graph = PASSAGE_GRAPH
    max_tokens = 128
    # Only short texts gain by sharing a pass.
    tokens_per_batch = 100
    # A first indexing takes minutes, and nobody should feel it.
    threads = 1

    def _for_graph(self, name: str, weight: Floats) -> dict[str, NDArray[Any]]:
        return in_whole_numbers(name, weight)


def packed(vector: Floats) -> bytes:
    """Returns a vector's direction in a byte a dimension, which changes a cosine only in its third decimal."""
    return bytes(np.round(vector * 127 / np.abs(vector).max()).astype(np.int8))
