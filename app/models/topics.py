"""Maps the embedder's vectors into the space in which statements on one topic are near."""

import numpy as np
from safetensors.numpy import load_file

from app.models.adapters import TOPICS
from app.models.inference import Floats


class TopicMap:
    """Brings statements on one matter together, whichever side they take: "use Celery" near "jobs go to RQ"."""

    def __init__(self) -> None:
        self._map = load_file(TOPICS)["map"].astype(np.float32)

    def apply(self, vectors: Floats) -> Floats:
        mapped: Floats = vectors @ self._map
        mapped /= np.linalg.norm(mapped, axis=-1, keepdims=True)
        return mapped
