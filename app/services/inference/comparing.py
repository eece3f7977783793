"""Finds the conflicts and duplicates within any set of facts, stored or not."""

from collections.abc import Callable, Mapping, Sequence

from app.domain.facts import Fact
from app.domain.findings import Finding
from app.domain.verdicts import Verdict
from app.engines.conflicts import Side, find_conflicts, sides_by_hash
from app.engines.neighbours import PER_PASSAGE, WordOverlap, shortlist
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.inference.index import Index
from app.services.inference.judging import Judging, Pair, ordered
from app.store.batches import in_batches

NEAREST = 30
PAIRS_PER_STEP = 48
# Someone is waiting, and this many take about a minute.
MAX_PAIRS = 500

# Whether to judge two passages, given how close they are.
Worth = Callable[[list[Side], list[Side], float], bool]


def _any_pair(first: list[Side], second: list[Side], cosine: float) -> bool:
    return True


def _texts(sides: Mapping[str, list[Side]]) -> dict[str, str]:
    return {key: group[0].passage for key, group in sides.items()}


def shortlists(
    index: Index,
    collection: str,
    sides: Mapping[str, list[Side]],
    wanted: Sequence[str],
    is_worth_judging: Worth = _any_pair,
    per_passage: int = PER_PASSAGE,
) -> dict[str, dict[str, float]]:
    """For each wanted passage, the closest of other facts."""
    pool = _texts(sides)
    owners = {key: frozenset(side.fact.id for side in group) for key, group in sides.items()}
    if len(set(owners.values())) < 2:
        return {}
    cosines = index.neighbours(collection, pool, {key: pool[key] for key in wanted}, NEAREST)
    overlap, found = WordOverlap(pool), {}
    for key in wanted:
        others = {
            other: cosine
            for other, cosine in cosines[key].items()
            if owners[other] != owners[key] and is_worth_judging(sides[key], sides[other], cosine)
        }
        found[key] = shortlist(key, others, overlap, per_passage)
    return found


class Comparing:
    def __init__(self, context: Context, index: Index, judging: Judging) -> None:
        self._context = context
        self._index = index
        self._judging = judging

    def findings(self, collection: str, facts: Sequence[Fact]) -> list[Finding]:
        sides = sides_by_hash(facts)
        return find_conflicts(sides, self.closest(collection, sides, self.near(collection, sides)))

    def near(
        self,
        collection: str,
        sides: Mapping[str, list[Side]],
        is_worth_judging: Worth = _any_pair,
        per_passage: int = PER_PASSAGE,
    ) -> dict[Pair, float]:
        """Neighbours that the judge can read, with how close they are."""
        with self._context.activity.task(collection) as report:
            report("Finding related entries", 0, len(sides))
            near = shortlists(self._index, collection, sides, list(sides), is_worth_judging, per_passage)
        readable = self._judging.readable_among(near, _texts(sides))
        return {
            ordered(key, other): closeness
            for key in near
            for other, closeness in near[key].items()
            if readable[key] and readable[other]
        }

    def closest(
        self, collection: str, sides: Mapping[str, list[Side]], near: Mapping[Pair, float]
    ) -> dict[Pair, Verdict]:
        return self._judged(collection, sorted(near, key=lambda pair: (-near[pair], pair))[:MAX_PAIRS], _texts(sides))

    def of_texts(self, collection: str, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Verdict]:
        """By the pairs as they are given, except those that the judge cannot read."""
        texts = {text_hash(text): text for pair in pairs for text in pair}
        readable = self._judging.readable_among(texts, texts)
        keys = {
            pair: (text_hash(pair[0]), text_hash(pair[1]))
            for pair in pairs
            if all(readable[text_hash(t)] for t in pair)
        }
        verdicts = self._judged(collection, [ordered(*key) for key in keys.values()], texts)
        return {pair: verdicts.get(key) or verdicts[key[1], key[0]].swapped() for pair, key in keys.items()}

    def readable(self, texts: Sequence[str]) -> list[bool]:
        return self._judging.readable(texts)

    def _judged(self, collection: str, pairs: Sequence[Pair], texts: Mapping[str, str]) -> dict[Pair, Verdict]:
        verdicts: dict[Pair, Verdict] = {}
        with self._context.activity.task(collection) as report:
            for batch in in_batches(pairs, PAIRS_PER_STEP):
                report("Comparing entries", len(verdicts), len(pairs))
                verdicts |= self._judging.verdicts(batch, texts)
        return verdicts
