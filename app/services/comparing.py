"""Finds the conflicts and duplicates within any set of facts, stored or not."""

from collections.abc import Mapping, Sequence

from app.domain.facts import Fact
from app.domain.findings import Finding
from app.domain.verdicts import Verdict
from app.engines.conflicts import Side, find_conflicts, sides_by_digest
from app.engines.neighbours import PER_PASSAGE, WordOverlap, shortlist
from app.services.context import Context
from app.services.index import Index
from app.services.judging import Judging, Pair, ordered
from app.store.batches import in_batches

NEAREST = 30
PAIRS_PER_STEP = 48
# Someone is waiting, and this many take about a minute.
MAX_PAIRS = 800


def shortlists(
    index: Index, collection: str, sides: Mapping[str, list[Side]], wanted: Sequence[str]
) -> dict[str, dict[str, float]]:
    """For each wanted passage, the closest of other facts."""
    pool = {digest: group[0].passage for digest, group in sides.items()}
    owners = {digest: frozenset(side.fact.id for side in group) for digest, group in sides.items()}
    if len(set(owners.values())) < 2:
        return {}
    cosines = index.neighbours(collection, pool, {digest: pool[digest] for digest in wanted}, NEAREST)
    overlap, found = WordOverlap(pool), {}
    for digest in wanted:
        others = {other: value for other, value in cosines[digest].items() if owners[other] != owners[digest]}
        found[digest] = shortlist(digest, others, overlap, PER_PASSAGE)
    return found


class Comparing:
    def __init__(self, context: Context, index: Index, judging: Judging) -> None:
        self._context = context
        self._index = index
        self._judging = judging

    def findings(self, collection: str, facts: Sequence[Fact]) -> list[Finding]:
        sides = sides_by_digest(facts)
        texts = {digest: group[0].passage for digest, group in sides.items()}
        verdicts: dict[Pair, Verdict] = {}
        with self._context.activity.task(collection) as report:
            report("Finding related entries", 0, len(sides))
            near = shortlists(self._index, collection, sides, list(sides))
            readable = dict(zip(near, self._judging.readable([texts[digest] for digest in near]), strict=True))
            closeness = {
                ordered(digest, other): value
                for digest in near
                for other, value in near[digest].items()
                if readable[digest] and readable[other]
            }
            pairs = sorted(closeness, key=lambda pair: (-closeness[pair], pair))[:MAX_PAIRS]
            for batch in in_batches(pairs, PAIRS_PER_STEP):
                report("Comparing entries", len(verdicts), len(pairs))
                verdicts |= self._judging.verdicts(batch, texts)
        return find_conflicts(sides, verdicts)
