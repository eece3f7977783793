"""Trains the recall adapter: a prompt near the fact that it needs, and whether a prompt needs any."""

import random
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from app.models.hub import RETRIEVER, fetch
from app.models.inference import batches, load_tokenizer
from app.models.retriever import HEADS, LAYERS, MAX_TOKENS, WIDTH
from training.written import written_rows

RANK = 16
EPOCHS = 2
# Neighbouring rows share a project, so a batch of them is a small store to choose from.
BATCH = 40
SHARPNESS = 20
RATE = 1.2e-3
TOKENS_PER_PASS = 400
WORDINGS = ("fact", "fact", "duplicate", "conflict")


class Encoder:
    """The counterpart, in PyTorch, of app.models.retriever."""

    def __init__(self) -> None:
        self._base, self._tokenizer = (
            load_file(fetch(RETRIEVER, "model.safetensors")),
            load_tokenizer(RETRIEVER, MAX_TOKENS),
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


def train_recall(target: Path) -> None:
    families, rows = {family["fact"]: family for family in written_rows("pairs")}, written_rows("recall")
    needed = [row for row in rows if row["fact"]]
    idle = [prompt for row in rows if not row["fact"] for prompt in row["prompts"]]
    epoch = [(start, which) for start in range(0, len(needed), BATCH) for which in (0, 1)]
    steps = [step for _ in range(EPOCHS) for step in random.sample(epoch, len(epoch))]
    encoder = Encoder()
    optimiser = torch.optim.AdamW(encoder.adapter.values(), RATE, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 10, 1 - step / len(steps)))
    for start, which in steps:
        batch = needed[start : start + BATCH]
        prompts = encoder.embed([row["prompts"][which] for row in batch])
        facts = encoder.embed([families[row["fact"]][random.choice(WORDINGS)] for row in batch])
        scores, right = prompts @ facts.T * SHARPNESS, torch.arange(len(batch))
        optimiser.zero_grad()
        (functional.cross_entropy(scores, right) + functional.cross_entropy(scores.T, right)).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        examples = encoder.embed([prompt for row in needed for prompt in row["prompts"]]), encoder.embed(idle)
    trained = encoder.adapter | _need_head(*examples) | {"prompt.mean": examples[0].mean(0)}
    save_file({name: tensor.detach().half() for name, tensor in trained.items()}, target)


def _need_head(needy: Tensor, idle: Tensor) -> dict[str, Tensor]:
    """Fits a logistic regression for whether a prompt needs a fact, in which the two kinds count the same."""
    head = torch.nn.Linear(WIDTH, 1)
    optimiser = torch.optim.Adam(head.parameters(), 0.05)
    for _ in range(500):
        loss = functional.softplus(-head(needy)).mean() + functional.softplus(head(idle)).mean()
        optimiser.zero_grad()
        (loss + 5e-5 * head.weight.square().sum()).backward()
        optimiser.step()
    return {"need.weight": head.weight, "need.bias": head.bias}
