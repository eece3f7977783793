"""Trains the clause adapter: does this clause hold a lasting fact?"""

import random
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from app.domain.turns import Turn, TurnKind
from app.engines.clauses import clauses, without_opener
from training.fit import Example, fit
from training.network import Network
from training.real_text import labelled_prompts
from training.written import written_rows

EPOCHS = 2
REAL_POSITIVE_REPEATS = 3
# A label covers a whole prompt, so only a short one says which clause holds the fact.
MAX_CLAUSES_IN_POSITIVE = 2


def train_clauses(target: Path) -> None:
    examples = [Example(without_opener(row["text"]), int(row["durable"])) for row in written_rows("clauses")]
    negatives = set()
    for row in labelled_prompts(training=True):
        found = prompt_clauses(row)
        if row["label"] == "none":
            negatives |= set(found)
        elif row["label"] == "fact" and len(found) <= MAX_CLAUSES_IN_POSITIVE:
            examples += [Example(text, 1) for text in found] * REAL_POSITIVE_REPEATS
    examples += [Example(text, 0) for text in sorted(negatives)]
    epochs = [random.sample(examples, len(examples)) for _ in range(EPOCHS)]
    fit(Network(2, rank=8, frozen_layers=2), epochs, 6e-4, target)


def prompt_clauses(row: dict[str, Any]) -> list[str]:
    turn = Turn(TurnKind.PROMPT, row["text"], row["session"], "", datetime.now(UTC), row["project"])
    return [clause.text for clause in clauses(turn, row["previous_reply"] or "")]
