"""Trains the pair adapter: duplicate, compatible, contradiction, or an announced change."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.domain.verdicts import Relation
from app.engines.neighbours import WordOverlap, shortlist
from app.models.embedder import Embedder
from app.models.topics import TopicMap
from training.fit import Example, fit
from training.network import Network
from training.real_text import TRAINING_FOLDERS, note_passages
from training.written import written_rows

EPOCHS = 2
WRITTEN_NEGATIVES = 8000
REAL_NEGATIVES = 1500
# Real notes repeat each other, and a repeat must not be taught as merely compatible.
LIKELY_REPEAT = 0.93

Pair = tuple[str, str]


def train_pairs(target: Path) -> None:
    families = written_rows("pairs")
    embedder = Embedder()
    projects = defaultdict(list)
    for family in families:
        projects[family["project"]].append([random.choice([family["fact"], family["duplicate"]]), family["conflict"], random.choice(family["compatible"])])
    written = [pair for groups in projects.values() for pair in _neighbours(groups, embedder, 4)]
    real = [pair for folder in TRAINING_FOLDERS for pair in _neighbours(list(note_passages(folder)), embedder, 4)]
    epochs = []
    for _ in range(EPOCHS):
        negatives = random.sample(written, WRITTEN_NEGATIVES) + random.sample(real, min(REAL_NEGATIVES, len(real)))
        examples = [example for family in families for example in _family_examples(family)]
        epochs.append(examples + [_either_way(*pair, Relation.COMPATIBLE) for pair in negatives])
    network = Network(len(Relation), rank=16, frozen_layers=2)
    network.inherit_head([0, 1, 2, 2])
    fit(network, epochs, 6e-4, target)


def _family_examples(family: dict[str, Any]) -> Iterator[Example]:
    fact, duplicate, conflict = family["fact"], family["duplicate"], family["conflict"]
    for statement in (fact, duplicate):
        example = _either_way(statement, conflict, Relation.CONTRADICTION)
        announced = family["kind"] == "superseded" and example.text == (statement, conflict)
        yield Example(example.text, Relation.SECOND_REPLACES_FIRST) if announced else example
    yield _either_way(fact, duplicate, Relation.DUPLICATE)
    for compatible in family["compatible"]:
        yield _either_way(random.choice([fact, fact, duplicate]), compatible, Relation.COMPATIBLE)


def _either_way(first: str, second: str, relation: Relation) -> Example:
    return Example(random.choice([(first, second), (second, first)]), relation)


def _neighbours(groups: list[list[str]], embedder: Embedder, limit: int) -> list[Pair]:
    """The pairs across groups that the app would send to the judge."""
    group_of = {text: number for number, group in enumerate(groups) for text in group}
    texts = list(group_of)
    vectors = TopicMap().apply(embedder.embed(texts))
    overlap = WordOverlap({text: text for text in texts})
    pairs = set()
    for text, cosines in zip(texts, vectors @ vectors.T, strict=True):
        others = {
            other: float(cosine)
            for other, cosine in zip(texts, cosines, strict=True)
            if group_of[other] != group_of[text] and cosine < LIKELY_REPEAT
        }
        pairs |= {(min(text, other), max(text, other)) for other in shortlist(text, others, overlap, limit)}
    return sorted(pairs)
