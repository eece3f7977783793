"""Runs the adapted NLI model for its two jobs: judging pairs, and appraising clauses."""

import re
from collections.abc import Sequence
from functools import cached_property

from tokenizers import CompiledTokenizer

from app.domain.verdicts import Appraisal, Relation, Verdict, Worth
from app.models.adapters import CLAUSES, PAIRS
from app.models.deberta import MAX_TOKENS, Deberta, Text
from app.models.hub import NLI
from app.models.inference import load_tokenizer
from app.system.child import OnProgress

# A pair that reads as this compatible one way round all but never reaches a threshold by the other.
CLEARLY_COMPATIBLE = 0.7
# From these an early exit's word is taken.
SURELY_COMPATIBLE = 0.95
SURELY_PASSING = 0.95

_WORD = re.compile(r"\w+")


class Judge:
    """The NLI model, loaded with its pair adapter or its clause adapter when that is first needed."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._on_progress = on_progress

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        return load_tokenizer(NLI, MAX_TOKENS, self._on_progress)

    @cached_property
    def _pairs(self) -> Deberta:
        return Deberta(self._tokenizer, PAIRS, Relation.COMPATIBLE, SURELY_COMPATIBLE, self._on_progress)

    @cached_property
    def _clauses(self) -> Deberta:
        return Deberta(self._tokenizer, CLAUSES, Worth.PASSING, SURELY_PASSING, self._on_progress)

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """Returns a verdict for each pair, which is read both ways round unless it is clearly compatible."""
        forward = self._pairs.classify(pairs, _are_worded_apart)
        backward = forward.copy()
        doubtful = [place for place, row in enumerate(forward) if row[Relation.COMPATIBLE] < CLEARLY_COMPATIBLE]
        backward[doubtful] = self._pairs.classify([(pairs[at][1], pairs[at][0]) for at in doubtful], _are_worded_apart)
        return [_verdict(one.tolist(), other.tolist()) for one, other in zip(forward, backward, strict=True)]

    def appraise(self, clauses: Sequence[str]) -> list[Appraisal]:
        rows = self._clauses.classify(clauses).tolist()
        return [
            Appraisal(row[Worth.KNOWLEDGE] + row[Worth.RULE], row[Worth.RULE], row[Worth.PERMISSION]) for row in rows
        ]


def _are_worded_apart(pair: Text) -> bool:
    """Says whether two texts differ in over half of their words.

    The early exits take "jobs run on Celery" and "jobs run on RQ" for items of a list, and cannot be trusted with such.
    """
    first, second = (set(_WORD.findall(text.lower())) for text in pair)
    return 2 * len(first & second) < len(first | second)


def _verdict(forward: list[float], backward: list[float]) -> Verdict:
    conflicts = [row[Relation.CONTRADICTION] + row[Relation.SECOND_REPLACES_FIRST] for row in (forward, backward)]
    return Verdict(
        conflict=sum(conflicts) / 2,
        duplicate=(forward[Relation.DUPLICATE] + backward[Relation.DUPLICATE]) / 2,
        first_announces_change=backward[Relation.SECOND_REPLACES_FIRST] / max(conflicts[1], 1e-9),
        second_announces_change=forward[Relation.SECOND_REPLACES_FIRST] / max(conflicts[0], 1e-9),
    )
