"""Trains the clause adapter: is this clause a rule, some other lasting fact, a permission, or none?"""

import json
import random
from pathlib import Path

from app.domain.verdicts import Worth
from app.engines.clauses import without_opener
from app.engines.errands import without_errand
from app.engines.text import text_hash
from training.fit import Example, fit
from training.network import Network
from training.real_text import labelled_prompts, prompt_clauses
from training.written import DATA, written_rows

EPOCHS = 2
REAL_POSITIVE_REPEATS = 2
NOT_LASTING = [Worth.PASSING, Worth.PERMISSION]
# Every other kind, such as praise or a task, is passing.
CLASSES = {
    "rule": [Worth.RULE],
    "knowledge": [Worth.KNOWLEDGE],
    "lasting": [Worth.RULE, Worth.KNOWLEDGE],
    "permission": [Worth.PERMISSION],
}


def train_clauses(target: Path) -> None:
    examples = [
        Example(without_errand(without_opener(row["text"])), CLASSES.get(row["kind"], [Worth.PASSING]))
        for row in written_rows("clauses")
    ]
    # A prompt's label does not say which clause holds the fact. This file does, by hash, so that it quotes nobody.
    kinds = json.loads((DATA / "clauses-real.json").read_bytes())
    negatives = set()
    for row in labelled_prompts(training=True):
        for text in prompt_clauses(row):
            if kind := kinds.get(text_hash(text)):
                examples += [Example(text, CLASSES[kind])] * REAL_POSITIVE_REPEATS
            elif row["label"] == "none":
                negatives.add(text)
    examples += [Example(text, NOT_LASTING) for text in sorted(negatives)]
    epochs = [random.sample(examples, len(examples)) for _ in range(EPOCHS)]
    fit(Network(len(Worth), rank=8, frozen_layers=0), epochs, 6e-4, target)
