"""What the models share: a tokenizer, an onnxruntime session that leaves the machine usable, and batching."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from app.models.hub import Published, fetch
from app.system.child import OnProgress

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

MAX_THREADS = 4


def load_tokenizer(model: Published, max_tokens: int, on_progress: OnProgress | None = None) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(fetch(model, "tokenizer.json", on_progress)))
    tokenizer.truncation = Truncation(max_length=max_tokens)
    tokenizer.padding = None
    return tokenizer.compile()


def usable_threads(at_most: int = MAX_THREADS) -> int:
    return min(os.cpu_count() or 1, at_most)


def open_session(
    graph: Path, weights: Mapping[str, NDArray[Any]] | None = None, threads: int = MAX_THREADS
) -> onnxruntime.InferenceSession:
    """Opens an onnxruntime session on a few CPU threads.

    `weights` are for a graph that holds none; the session copies them, laid out for speed.
    """
    options = onnxruntime.SessionOptions()
    values = [
        onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(weight)) for weight in (weights or {}).values()
    ]
    if weights:
        options.add_external_initializers(list(weights), values)
        options.enable_cpu_mem_arena = False
    options.intra_op_num_threads = usable_threads(threads)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    # That fused operator is slower on a CPU than the two that it replaces.
    slower = ["SkipLayerNormFusion"] if weights else []
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower)


def batches(token_ids: Sequence[Sequence[int]], tokens_per_batch: int) -> Iterator[tuple[list[int], Integers]]:
    """Yields batches as positions and their zero-padded ids, grouped by length so that little goes into padding."""
    waiting = sorted(range(len(token_ids)), key=lambda position: -len(token_ids[position]))
    while waiting:
        width = len(token_ids[waiting[0]])
        size = max(1, tokens_per_batch // width)
        chosen, waiting = waiting[:size], waiting[size:]
        padded = np.zeros((len(chosen), width), np.int64)
        for row, position in enumerate(chosen):
            padded[row, : len(token_ids[position])] = token_ids[position]
        yield chosen, padded
