"""DeBERTa-v3 with low-rank adapters in PyTorch."""

import math
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from app.models.deberta import EXITS, HEADS, LAYER_PREFIX, LAYERS, WIDTH, WORD_TABLE
from app.models.hub import NLI, fetch

HEAD_WIDTH = WIDTH // HEADS
ADAPTED = (
    "attention.self.query_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


def layer(hidden: Tensor, padding: Tensor, positions: Tensor, weights: Mapping[str, Tensor]) -> Tensor:
    """Runs one DeBERTa layer with its adapters."""

    def project(values: Tensor, name: str) -> Tensor:
        rows = values.flatten(0, -2)
        result = functional.linear(rows, weights[f"{name}.weight"], weights[f"{name}.bias"])
        if f"{name}.weight.up" in weights:
            result = result + rows @ weights[f"{name}.weight.down"].T @ weights[f"{name}.weight.up"].T
        return result.reshape(*values.shape[:-1], -1)

    def heads(values: Tensor, name: str) -> Tensor:
        split = project(values, f"attention.self.{name}_proj").reshape(*values.shape[:-1], HEADS, HEAD_WIDTH)
        return split.transpose(1, 2)

    def normalise(values: Tensor, name: str) -> Tensor:
        return functional.layer_norm(values, (WIDTH,), weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-7)

    query, key, value = (heads(hidden, name) for name in ("query", "key", "value"))
    length = hidden.shape[1]
    steps = torch.arange(length)
    distance = (steps[:, None] - steps[None, :] + length).expand(hidden.shape[0], HEADS, length, length)
    to_position = (query @ heads(positions[None], "key").transpose(2, 3)).gather(3, distance)
    from_position = (key @ heads(positions[None], "query").transpose(2, 3)).gather(3, distance.transpose(2, 3))
    scores = query @ key.transpose(2, 3) + to_position + from_position.transpose(2, 3)
    attention = (scores / math.sqrt(3 * HEAD_WIDTH) + padding[:, None, None, :]).softmax(-1)
    mixed = (attention @ value).transpose(1, 2).flatten(2)
    hidden = normalise(hidden + project(mixed, "attention.output.dense"), "attention.output.LayerNorm")
    expanded = functional.gelu(project(hidden, "intermediate.dense"))
    return normalise(hidden + project(expanded, "output.dense"), "output.LayerNorm")


def layer_weights(weights: Mapping[str, Tensor], number: int) -> dict[str, Tensor]:
    prefix = LAYER_PREFIX.format(number)
    return {name.removeprefix(prefix): tensor for name, tensor in weights.items() if name.startswith(prefix)}


class Network:
    """The publisher's frozen weights, with a trainable adapter and classification head."""

    def __init__(self, classes: int, *, rank: int, frozen_layers: int) -> None:
        self.base = {name: tensor.float() for name, tensor in load_file(fetch(NLI, "model.safetensors")).items()}
        self.adapter: dict[str, Tensor] = {}
        for depth in (*EXITS, LAYERS):
            self.adapter[f"head.{depth}.weight"] = torch.zeros(classes, 2 * WIDTH, requires_grad=True)
            self.adapter[f"head.{depth}.bias"] = torch.zeros(classes, requires_grad=True)
        for name in (
            f"{LAYER_PREFIX.format(n)}{part}.weight" for n in range(frozen_layers, LAYERS) for part in ADAPTED
        ):
            outputs, inputs = self.base[name].shape
            self.adapter[f"{name}.down"] = (torch.randn(rank, inputs) / math.sqrt(inputs)).requires_grad_()
            self.adapter[f"{name}.up"] = torch.zeros(outputs, rank, requires_grad=True)
        # bfloat16 halves the training time where the processor has it, and is far slower where it does not.
        self._half = torch.cpu._is_avx512_bf16_supported()
        self._frozen = {
            name: tensor.bfloat16() if self._half and ".layer." in name and "LayerNorm" not in name else tensor
            for name, tensor in self.base.items()
        }

    def inherit_head(self, source_classes: list[int]) -> None:
        """Starts each class from one of the publisher's, with the pooler between them taken as linear."""
        classifier = self.base["classifier.weight"][source_classes]
        self.adapter[f"head.{LAYERS}.weight"].data[:, :WIDTH] = 0.5 * classifier @ self.base["pooler.dense.weight"]

    def resume_from(self, adapter: Path) -> None:
        for name, tensor in load_file(adapter).items():
            self.adapter[name].data = tensor.float()

    def logits(self, ids: Tensor) -> list[Tensor]:
        """Returns the logits of each early exit, and then of the last layer."""
        weights = self._frozen | self.adapter
        table = self._normalise(self.base["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm")
        positions = table[len(table) // 2 - ids.shape[1] : len(table) // 2 + ids.shape[1]]
        hidden = self._normalise(self.base[WORD_TABLE][ids], "deberta.embeddings.LayerNorm")
        padding = (ids == 0) * -1e4
        shares, found = ((ids > 0) / (ids > 0).sum(1, keepdim=True))[..., None], []
        for depth in range(1, LAYERS + 1):
            with torch.autocast("cpu", enabled=self._half):
                hidden = layer(hidden, padding, positions, layer_weights(weights, depth - 1))
            if depth in (*EXITS, LAYERS):
                summary = torch.cat([hidden[:, 0].float(), (hidden * shares).sum(1)], 1)
                found.append(functional.linear(summary, weights[f"head.{depth}.weight"], weights[f"head.{depth}.bias"]))
        return found

    def _normalise(self, values: Tensor, name: str) -> Tensor:
        return functional.layer_norm(values, (WIDTH,), self.base[f"{name}.weight"], self.base[f"{name}.bias"], 1e-7)
