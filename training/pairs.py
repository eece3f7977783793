"""Trains the pair adapter: duplicate, compatible, contradiction, or an announced change."""

import random
from collections.abc import Iterator
from pathlib import Path

from app.domain.verdicts import Relation
from training.fit import Example, fit
from training.negatives import Family, Negatives
from training.network import Network
from training.written import written_rows

RANK = 16
# The second pass is over this share of the broad data, and all of what the judge finds hard.
SEEN_AGAIN = 0.8


def train_pairs(target: Path) -> None:
    broad, hard = written_rows("pairs"), written_rows("hard-pairs")
    negatives = Negatives(broad + hard)
    epochs = [
        [
            *(example for family in families for example in _family_examples(family)),
            *(_either_way(*pair, Relation.COMPATIBLE) for pair in negatives.drawn()),
        ]
        for families in (broad + hard, random.sample(broad, round(SEEN_AGAIN * len(broad))) + hard)
    ]
    network = Network(len(Relation), rank=RANK, frozen_layers=0)
    network.inherit_head([0, 1, 2, 2])
    fit(network, epochs, 6e-4, target)


def _family_examples(family: Family) -> Iterator[Example]:
    fact, duplicate, conflict = family["fact"], family["duplicate"], family["conflict"]
    for statement in (fact, duplicate):
        example = _either_way(statement, conflict, Relation.CONTRADICTION)
        announced = family["kind"] == "superseded" and example.text == (statement, conflict)
        yield Example(example.text, [Relation.SECOND_REPLACES_FIRST]) if announced else example
    yield _either_way(fact, duplicate, Relation.DUPLICATE)
    for compatible in family["compatible"]:
        yield _either_way(random.choice([fact, fact, duplicate]), compatible, Relation.COMPATIBLE)


def _either_way(first: str, second: str, relation: Relation) -> Example:
    return Example(random.choice([(first, second), (second, first)]), [relation])
