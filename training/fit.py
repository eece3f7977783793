"""The training loop."""

import random
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from app.models.deberta import MAX_TOKENS, Text
from app.models.hub import NLI
from app.models.inference import batches, load_tokenizer
from training.network import Network

TOKENS_PER_STEP = 900
WARM_UP = 0.05
# How much each early exit counts beside the last layer.
EXIT_WEIGHT = 0.2


@dataclass(frozen=True)
class Example:
    """A text or a pair of texts, with the classes that it may be of."""

    text: Text
    classes: Collection[int]


def fit(network: Network, epochs: Sequence[Sequence[Example]], rate: float, target: Path) -> None:
    """Trains the network's adapter on each epoch's examples, and saves it to `target`."""
    tokenizer = load_tokenizer(NLI, MAX_TOKENS)
    steps = []
    for examples in epochs:
        token_ids = [encoding.ids for encoding in tokenizer.encode_batch([example.text for example in examples])]
        epoch = [(ids, [examples[at].classes for at in chosen]) for chosen, ids in batches(token_ids, TOKENS_PER_STEP)]
        random.shuffle(epoch)
        steps += epoch
    mean_batch = sum(len(labels) for _, labels in steps) / len(steps)
    optimiser = torch.optim.AdamW(network.adapter.values(), rate, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - WARM_UP))
    )
    started, losses = time.monotonic(), []
    for number, (ids, labels) in enumerate(steps, 1):
        loss, exits = _losses(network.logits(torch.from_numpy(ids)), labels)
        ((loss + EXIT_WEIGHT * exits) / mean_batch).backward()
        torch.nn.utils.clip_grad_norm_(network.adapter.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item() / mean_batch)
        if number % 100 == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"step {number}/{len(steps)}  loss {sum(losses[-100:]) / 100:.3f}  {minutes:.1f} min", flush=True)
    save_file({name: tensor.detach().half().contiguous() for name, tensor in network.adapter.items()}, target)


def _losses(logits: Sequence[Tensor], labels: Sequence[Collection[int]]) -> tuple[Tensor, Tensor]:
    """Returns the last layer's loss, and that of the early exits, which learn half from it and half from the labels."""
    *early, last = (one.log_softmax(1) for one in logits)
    wrong = torch.tensor([[number not in right for number in range(last.shape[1])] for right in labels])
    allowed = last.masked_fill(wrong, -torch.inf)
    taught = (last.exp() + allowed.softmax(1)).detach() / 2
    return -allowed.logsumexp(1).sum(), -(torch.stack(early) * taught).sum()
