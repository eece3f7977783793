"""Prepares a published model's weights for our graphs: adds an adapter, and rounds them to whole numbers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from app.models.inference import Floats

# Seven bits, since processors without VNNI add two products of bytes in sixteen.
LARGEST_WEIGHT = 63


def load_adapter(file: Path) -> dict[str, Floats]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(file).items()}


def adapted(weight: NDArray[Any], name: str, adapter: Mapping[str, Floats]) -> Floats:
    """Returns a weight with its adapter added. A layer's matrix is transposed, as the graphs multiply by it."""
    whole: Floats = weight.astype(np.float32)
    if f"{name}.up" in adapter:
        whole += adapter[f"{name}.up"] @ adapter[f"{name}.down"]
    return whole.T if ".layer." in name else whole


def in_whole_numbers(name: str, weight: Floats) -> dict[str, NDArray[Any]]:
    """Returns a matrix as bytes with a scale for each output, and a vector as it is."""
    if weight.ndim == 1:
        return {name: weight}
    scale = np.abs(weight).max(axis=0) / np.float32(LARGEST_WEIGHT)
    return {name: np.round(weight / scale).astype(np.int8), f"{name}.scale": scale}
