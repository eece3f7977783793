"""An index and a judge that run in the caller's process and keep nothing, for a command that has no state folder."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

import numpy as np

from app.domain.verdicts import Pair, Verdict
from app.models.embedder import Embedder
from app.models.inference import Floats
from app.models.topics import TopicMap
from app.services.inference.judge_worker import JudgeWorker
from app.store.batches import in_batches
from app.system.child import OnProgress

EMBEDDED_AT_ONCE = 100


class UnstoredIndex:
    """Finds neighbours by comparing each text with all of those that it may be paired with."""

    def __init__(self, may_pair: Callable[[str, str], bool], on_progress: OnProgress) -> None:
        self._may_pair = may_pair
        self._on_progress = on_progress

    def neighbours(
        self, collection: str, pool: Mapping[str, str], wanted: Mapping[str, str], count: int
    ) -> dict[str, dict[str, float]]:
        texts, embedder, topics = {**pool, **wanted}, Embedder(self._on_progress), TopicMap()
        vectors: dict[str, Floats] = {}
        for batch in in_batches(texts, EMBEDDED_AT_ONCE):
            self._on_progress("Finding related lines", len(vectors), len(texts))
            vectors.update(zip(batch, topics.apply(embedder.embed([texts[key] for key in batch])), strict=True))
        keys, stacked, found = list(pool), np.stack([vectors[key] for key in pool]), {}
        for key in wanted:
            cosines = stacked @ vectors[key]
            nearest = (at for at in np.argsort(-cosines) if keys[at] != key and self._may_pair(key, keys[at]))
            found[key] = {keys[at]: float(cosines[at]) for at in islice(nearest, count)}
        return found


class UnstoredJudging(JudgeWorker):
    """Judges every pair afresh."""

    def verdicts(self, pairs: Iterable[Pair], texts: Mapping[str, str]) -> dict[Pair, Verdict]:
        wanted = sorted(set(pairs))
        return dict(zip(wanted, self.compare([(texts[first], texts[second]) for first, second in wanted]), strict=True))
