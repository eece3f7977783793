"""Trains the pair adapter: duplicate, compatible, contradiction, or an announced change."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from app.domain.verdicts import Relation
from app.engines.neighbours import WordOverlap, as_pairs, shortlists
from app.models.embedder import Embedder
from app.models.inference import Floats
from app.models.topics import TopicMap
from training.fit import Example, fit
from training.network import Network
from training.real_text import TRAINING_FOLDERS, note_passages, training_plans
from training.written import written_rows

RANK = 16
FROZEN_LAYERS = 2
# Real notes repeat each other, and a repeat must not be taught as merely compatible.
LIKELY_REPEAT = 0.93

Pair = tuple[str, str]
Family = dict[str, Any]
Embed = Callable[[Sequence[str]], Floats]


def train_pairs(target: Path) -> None:
    """Trains the adapter for two epochs over the broad data, from the publisher's weights."""
    families, embed = written_rows("pairs"), Embedder().embed
    written = _across_families(
        families, lambda f: [f["fact"], f["duplicate"], random.choice(f["compatible"])], embed, 2
    )
    real = _across_real_notes(embed)
    network = Network(len(Relation), rank=RANK, frozen_layers=FROZEN_LAYERS)
    network.inherit_head([0, 1, 2, 2])
    fit(network, [_epoch(families, (written, 5000), (real, 1500)) for _ in range(2)], 6e-4, target)


def refine_pairs(target: Path) -> None:
    """Trains the adapter briefly on what the first pass gets wrong.

    Some of the broad data is mixed in, so that it is not forgotten.
    """
    broad, hard, embedder, topics = written_rows("pairs"), written_rows("hard-pairs"), Embedder(), TopicMap()

    def embed(texts: Sequence[str]) -> Floats:
        return topics.apply(embedder.embed(texts))

    def texts_of(family: Family) -> list[str]:
        return [
            random.choice([family["fact"], family["duplicate"]]),
            family["conflict"],
            random.choice(family["compatible"]),
        ]

    written = _across_families(broad + hard, texts_of, embed, 3)
    rules = [passage for folder in TRAINING_FOLDERS for note in note_passages(folder) for passage in note]
    plans = _neighbours([training_plans(), rules], embed, 2)
    epoch = _epoch(
        2 * hard + random.sample(broad, 900), (written, 4500), (_across_real_notes(embed), 900), (plans, 700)
    )
    network = Network(len(Relation), rank=RANK, frozen_layers=FROZEN_LAYERS)
    network.resume_from(target)
    fit(network, [epoch], 4e-4, target)


def _epoch(families: list[Family], *negatives: tuple[list[Pair], int]) -> list[Example]:
    drawn = [pair for pairs, count in negatives for pair in random.sample(pairs, min(count, len(pairs)))]
    examples = [example for family in families for example in _family_examples(family)]
    return examples + [_either_way(*pair, Relation.COMPATIBLE) for pair in drawn]


def _across_families(
    families: list[Family], texts_of: Callable[[Family], list[str]], embed: Embed, limit: int
) -> list[Pair]:
    projects = defaultdict(list)
    for family in families:
        projects[family["project"]].append(texts_of(family))
    return [pair for groups in projects.values() for pair in _neighbours(groups, embed, limit)]


def _across_real_notes(embed: Embed) -> list[Pair]:
    return [pair for folder in TRAINING_FOLDERS for pair in _neighbours(list(note_passages(folder)), embed, 4)]


def _family_examples(family: Family) -> Iterator[Example]:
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


def _neighbours(groups: list[list[str]], embed: Embed, limit: int) -> list[Pair]:
    """Returns the pairs across groups that the app would send to the judge."""
    group_of = {text: number for number, group in enumerate(groups) for text in group}
    texts = list(group_of)
    vectors = embed(texts)
    overlap = WordOverlap({text: text for text in texts})
    pairs = set()
    for text, cosines in zip(texts, vectors @ vectors.T, strict=True):
        others = {
            other: float(cosine)
            for other, cosine in zip(texts, cosines, strict=True)
            if group_of[other] != group_of[text] and cosine < LIKELY_REPEAT
        }
        pairs |= as_pairs(shortlists({text: others}, overlap, limit)).keys()
    return sorted(pairs)
