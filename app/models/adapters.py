"""The paths and versions of the model adapters that ship with the app."""

import hashlib
from functools import cache

from app.system.paths import bundled

PAIRS = bundled("resources") / "models" / "pairs.safetensors"
CLAUSES = bundled("resources") / "models" / "clauses.safetensors"
RECALL = bundled("resources") / "models" / "recall.safetensors"
RECORD = bundled("resources") / "models" / "record.safetensors"
LAYER_GRAPH = bundled("resources") / "models" / "layer.onnx"
PASSAGE_GRAPH = bundled("resources") / "models" / "passages.onnx"
RETRIEVER_GRAPH = bundled("resources") / "models" / "retriever.onnx"
TOPICS = bundled("resources") / "models" / "topics.safetensors"


@cache
def judge_version() -> str:
    """Returns a hash of the pair and topic adapters.

    Verdicts and the index are keyed by it, so new adapters look at everything afresh.
    """
    return hashlib.sha256(PAIRS.read_bytes() + TOPICS.read_bytes()).hexdigest()[:12]


@cache
def recall_version() -> str:
    """Returns a hash of the recall adapter."""
    return hashlib.sha256(RECALL.read_bytes()).hexdigest()[:12]
