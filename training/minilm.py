"""MiniLM with an adapter that can be trained."""

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from app.models.hub import RETRIEVER, fetch
from app.models.inference import batches, load_tokenizer
from app.models.minilm import HEADS, LAYERS, WIDTH

RANK = 16
TOKENS_PER_PASS = 400


class Encoder:
    """The counterpart, in PyTorch, of app.models.minilm."""

    def __init__(self, max_tokens: int) -> None:
        self._base, self._tokenizer = (
            load_file(fetch(RETRIEVER, "model.safetensors")),
            load_tokenizer(RETRIEVER, max_tokens),
        )
        self.adapter: dict[str, Tensor] = {}
        for name, weight in self._base.items():
            if name.startswith("encoder") and weight.dim() == 2:
                self.adapter[f"{name}.down"] = (
                    torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
                ).requires_grad_()
                self.adapter[f"{name}.up"] = torch.zeros(weight.shape[0], RANK, requires_grad=True)

    def embed(self, texts: list[str]) -> Tensor:
        vectors = torch.empty(len(texts), WIDTH)
        for places, ids in batches([one.ids for one in self._tokenizer.encode_batch(texts)], TOKENS_PER_PASS):
            vectors[places] = self._pooled(torch.from_numpy(ids))
        return vectors

    def _pooled(self, ids: Tensor) -> Tensor:
        tables = [self._base[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")]
        hidden = self._normalise(tables[0][ids] + tables[1][: ids.shape[1]] + tables[2][0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            parts = (self._linear(hidden, f"{layer}.attention.self.{name}") for name in ("query", "key", "value"))
            heads = (part.view(*ids.shape, HEADS, -1).transpose(1, 2) for part in parts)
            mixed = functional.scaled_dot_product_attention(*heads, (ids > 0)[:, None, None]).transpose(1, 2).flatten(2)
            hidden = self._normalise(
                hidden + self._linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output"
            )
            expanded = functional.gelu(self._linear(hidden, f"{layer}.intermediate.dense"), approximate="tanh")
            hidden = self._normalise(hidden + self._linear(expanded, f"{layer}.output.dense"), f"{layer}.output")
        return functional.normalize((hidden * (ids > 0)[..., None]).sum(1))

    def _linear(self, values: Tensor, name: str) -> Tensor:
        change = values @ self.adapter[f"{name}.weight.down"].T @ self.adapter[f"{name}.weight.up"].T
        return functional.linear(values, self._base[f"{name}.weight"], self._base[f"{name}.bias"]) + change

    def _normalise(self, values: Tensor, name: str) -> Tensor:
        weight, bias = (self._base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(values, (WIDTH,), weight, bias, 1e-12)
