"""Trains the pair adapter: duplicate, compatible, contradiction, or an announced change."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.domain.verdicts import Relation
from app.engines.passages import passages, plain_heading
from app.engines.text import text_hash
from training.fit import Example, fit
from training.negatives import Family, Negatives
from training.network import Network
from training.real_text import TRAINING_FOLDERS, real_notes
from training.written import written_rows

RANK = 16
# The second pass is over this share of the broad data, and all of what the judge finds hard.
SEEN_AGAIN = 0.8
FAMILIES_RECALLED = 400
NEGATIVES_RECALLED = 2400
# The share of written pairs in which one side gets a real heading.
HEADED = 0.3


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


def refine_pairs(target: Path) -> None:
    """Goes on from `train_pairs`, which meets real notes and their headings only in compatible pairs.

    Here they have rivals too, so that style is no shortcut. Some of the broad data is mixed in, lest it be forgotten.
    """
    broad = random.sample(written_rows("pairs") + written_rows("hard-pairs"), FAMILIES_RECALLED)
    families = written_rows("exceptions") + broad
    notes = [note for folder in TRAINING_FOLDERS for note in real_notes(folder)]
    headings = sorted({plain_heading(note.heading) for note in notes if note.heading}) or ["Notes / General"]
    real = {text_hash(passage): passage for note in notes for passage in passages(note.text, note.heading)}
    examples = [example for family in families for example in _family_examples(family)]
    examples = [_behind_a_heading(one, headings) if random.random() < HEADED else one for one in examples]
    for row in written_rows("real-rivals"):
        if passage := real.get(row["passage"]):
            examples += [_either_way(passage, conflict, Relation.CONTRADICTION) for conflict in row["conflicts"]]
            examples.append(_either_way(passage, row["compatible"], Relation.COMPATIBLE))
    negatives = Negatives(written_rows("pairs")[::2] + written_rows("exceptions"))
    # With fewer of the real notes' own pairs, the rivals teach the opposite shortcut.
    drawn = random.sample(list(negatives.drawn()), NEGATIVES_RECALLED) + negatives.among_real_notes
    examples += [_either_way(*pair, Relation.COMPATIBLE) for pair in drawn]
    network = Network(len(Relation), rank=RANK, frozen_layers=0)
    network.resume_from(target)
    fit(network, [examples], 3e-4, target)


def _behind_a_heading(example: Example, headings: Sequence[str]) -> Example:
    texts, place = list(example.text), random.randrange(2)
    texts[place] = f"{random.choice(headings)}: {texts[place]}"
    return Example((texts[0], texts[1]), example.classes)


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
