"""The training loop."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file

from app.models.deberta import MAX_TOKENS
from app.models.hub import NLI
from app.models.inference import batches, load_tokenizer
from training.network import Network

TOKENS_PER_STEP = 900
WARM_UP = 0.05


@dataclass(frozen=True)
class Example:
    """A text or a pair of texts, with its class."""

    text: str | tuple[str, str]
    label: int


def fit(network: Network, epochs: Sequence[Sequence[Example]], rate: float, target: Path) -> None:
    """Trains the network's adapter on each epoch's examples, and saves it to `target`."""
    tokenizer = load_tokenizer(NLI, MAX_TOKENS)
    steps = []
    for examples in epochs:
        token_ids = [encoding.ids for encoding in tokenizer.encode_batch([example.text for example in examples])]
        epoch = [(ids, [examples[at].label for at in chosen]) for chosen, ids in batches(token_ids, TOKENS_PER_STEP)]
        random.shuffle(epoch)
        steps += epoch
    mean_batch = sum(len(labels) for _, labels in steps) / len(steps)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - WARM_UP))
    )
    started, losses = time.monotonic(), []
    for number, (ids, labels) in enumerate(steps, 1):
        logits = network.logits(torch.from_numpy(ids))
        loss = torch.nn.functional.cross_entropy(logits, torch.tensor(labels), reduction="sum") / mean_batch
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if number % 50 == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"step {number}/{len(steps)}  loss {sum(losses[-50:]) / 50:.3f}  {minutes:.1f} min", flush=True)
    save_file({name: tensor.detach().half().contiguous() for name, tensor in network.adapter.items()}, target)
