"""Trains the record adapter: a question, asked from vague memory, near the passage that answers it."""

import random
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn import functional

from app.engines.record.cutting import for_embedding
from app.models.passage_embedder import PassageEmbedder
from training.minilm import Encoder
from training.written import written_rows

EPOCHS = 2
# A batch is one project, whose passages are hard to tell apart.
BATCH = 40
SHARPNESS = 20
RATE = 1.5e-3


def train_record(target: Path) -> None:
    rows, encoder = written_rows("record"), Encoder(PassageEmbedder.max_tokens)
    epoch = range(0, len(rows), BATCH)
    steps = [start for _ in range(EPOCHS) for start in random.sample(epoch, len(epoch))]
    optimiser = torch.optim.AdamW(encoder.adapter.values(), RATE, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 6, 1 - step / len(steps)))
    for start in steps:
        batch = rows[start : start + BATCH]
        asked = [(place, question) for place, row in enumerate(batch) for question in row["questions"]]
        questions = encoder.embed([for_embedding(question) for _, question in asked])
        passages = encoder.embed([for_embedding(row["passage"]) for row in batch])
        right = torch.tensor([place for place, _ in asked])
        optimiser.zero_grad()
        functional.cross_entropy(questions @ passages.T * SHARPNESS, right).backward()
        optimiser.step()
        schedule.step()
    save_file({name: tensor.detach().half() for name, tensor in encoder.adapter.items()}, target)
