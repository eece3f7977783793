"""Trains the recall adapter: a prompt near the fact that it needs, and whether a prompt needs any."""

import random
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from app.models.minilm import WIDTH
from app.models.retriever import Retriever
from training.minilm import Encoder
from training.written import written_rows

EPOCHS = 2
# Neighbouring rows share a project, so a batch of them is a small store to choose from.
BATCH = 40
SHARPNESS = 20
RATE = 1.2e-3
WORDINGS = ("fact", "fact", "duplicate", "conflict")


def train_recall(target: Path) -> None:
    families, rows = {family["fact"]: family for family in written_rows("pairs")}, written_rows("recall")
    needed = [row for row in rows if row["fact"]]
    idle = [prompt for row in rows if not row["fact"] for prompt in row["prompts"]]
    epoch = [(start, which) for start in range(0, len(needed), BATCH) for which in (0, 1)]
    steps = [step for _ in range(EPOCHS) for step in random.sample(epoch, len(epoch))]
    encoder = Encoder(Retriever.max_tokens)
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
