"""Trains a linear map over the embedder's vectors that brings rival statements on one matter together."""

import random
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn import functional

from app.models.embedder import DIMENSIONS, Embedder
from training.written import written_rows

STEPS = 200
# Neighbouring rows share a project, so a window of them holds the hard negatives.
WINDOW = 200
SHARPNESS = 15
PULL_TO_IDENTITY = 0.003


def train_topics(target: Path) -> None:
    families, embedder = written_rows("pairs") + written_rows("hard-pairs"), Embedder()
    vectors = [
        torch.tensor(embedder.embed([row[side] for row in families])) for side in ("fact", "conflict", "duplicate")
    ]
    change = torch.zeros(DIMENSIONS, DIMENSIONS, requires_grad=True)
    optimiser = torch.optim.Adam([change], 2e-3)
    for _ in range(STEPS):
        start = random.randrange(len(families) - WINDOW)
        windows = (side[start : start + WINDOW] for side in vectors)
        fact, conflict, duplicate = (functional.normalize(window + window @ change) for window in windows)
        pairings = ((fact, conflict), (conflict, fact), (duplicate, conflict), (fact, duplicate))
        losses = [functional.cross_entropy(one @ other.T * SHARPNESS, torch.arange(WINDOW)) for one, other in pairings]
        optimiser.zero_grad()
        (torch.stack(losses).mean() + PULL_TO_IDENTITY * change.square().sum()).backward()
        optimiser.step()
    save_file({"map": (torch.eye(DIMENSIONS) + change.detach()).half()}, target)
