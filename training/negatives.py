"""Finds pairs that hold together though the app would send them to the judge, which is most of what it ever reads."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app.engines.neighbours import WordOverlap, as_pairs, shortlists
from app.engines.passages import passages
from app.engines.signals import is_negated
from app.models.embedder import Embedder
from app.models.topics import TopicMap
from training.real_text import TRAINING_FOLDERS, real_notes, training_clauses, training_plans
from training.written import written_rows

# Real texts repeat each other, and a repeat must not be taught as merely compatible.
LIKELY_REPEAT = 0.93
# People say one thing in many loose ways, so their words are paired only when further apart.
LIKELY_SPOKEN_REPEAT = 0.6

Pair = tuple[str, str]
Family = dict[str, Any]
# Any two texts of different groups are compatible.
Groups = Sequence[Sequence[str]]


class Negatives:
    """Pools of compatible pairs, each with the number that an epoch takes from it."""

    def __init__(self, families: Sequence[Family]) -> None:
        self._embedder, self._topics = Embedder(), TopicMap()
        projects = defaultdict(list)
        for one in families:
            texts = [random.choice([one["fact"], one["duplicate"]]), one["conflict"], random.choice(one["compatible"])]
            projects[one["project"]].append(texts)
        lists = [[[text] for text in row["statements"]] for row in written_rows("unrelated")]
        notes = [[passages(note.text, note.heading) for note in real_notes(folder)] for folder in TRAINING_FOLDERS]
        rules = [passage for folder in notes for note in folder for passage in note]
        spoken = [[text] for text in training_clauses()]
        prohibitions = [[group for group in groups if is_negated(group[0])] for groups in (*lists, spoken)]
        self.among_real_notes = self._neighbours(notes, 4)
        self._pools = [
            (self._neighbours(projects.values(), 2), 4500),
            (self._neighbours(lists, 3), 1800),
            (self.among_real_notes, 1200),
            (self._neighbours([[training_plans(), rules]], 2), 400),
            (self._neighbours([spoken], 2, LIKELY_SPOKEN_REPEAT), 400),
            (self._neighbours(prohibitions, 3, LIKELY_SPOKEN_REPEAT), 700),
        ]

    def drawn(self) -> Iterator[Pair]:
        for pairs, count in self._pools:
            yield from random.sample(pairs, min(count, len(pairs)))

    def _neighbours(self, projects: Iterable[Groups], limit: int, repeat: float = LIKELY_REPEAT) -> list[Pair]:
        """Returns the pairs across groups that the app would send to the judge, project by project."""
        pairs: set[Pair] = set()
        for groups in projects:
            group_of = {text: number for number, group in enumerate(groups) for text in group}
            texts = list(group_of)
            vectors = self._topics.apply(self._embedder.embed(texts))
            overlap = WordOverlap({text: text for text in texts})
            for text, cosines in zip(texts, vectors @ vectors.T, strict=True):
                others = {
                    other: float(cosine)
                    for other, cosine in zip(texts, cosines, strict=True)
                    if group_of[other] != group_of[text] and cosine < repeat
                }
                pairs |= as_pairs(shortlists({text: others}, overlap, limit)).keys()
        return sorted(pairs)
