"""Compares texts: the index finds their neighbours, the caller chooses among those, and the judge reads the pairs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from app.domain.verdicts import Pair, Verdict, ordered
from app.engines.neighbours import Near
from app.engines.text import text_hash
from app.services.inference.index import Texts
from app.store.batches import in_batches

NEAREST = 30
PAIRS_PER_STEP = 48

# Is told how many pairs are judged, and how many there are. It can stop the work by raising.
OnStep = Callable[[int, int], None]


class Finder(Protocol):
    """The app's index, or one that keeps nothing."""

    def neighbours(self, collection: str, pool: Texts, wanted: Texts, count: int) -> Near: ...


class Judge(Protocol):
    """The app's judging, or one that keeps nothing."""

    def readable(self, texts: Sequence[str]) -> list[bool]: ...

    def verdicts(self, pairs: Iterable[Pair], texts: Texts) -> dict[Pair, Verdict]: ...


@dataclass(frozen=True, slots=True)
class Judged:
    cosines: Near = field(default_factory=dict)
    verdicts: dict[Pair, Verdict] = field(default_factory=dict)


def _unreported(done: int, total: int) -> None:
    pass


class Comparing:
    """Judges pairs of texts, and leaves out every pair with a text in a language that the judge cannot read."""

    def __init__(self, index: Finder, judging: Judge) -> None:
        self._index = index
        self._judging = judging

    def judge_neighbours(
        self,
        collection: str,
        pool: Texts,
        wanted: Texts,
        choose: Callable[[Near], Iterable[Pair]],
        on_step: OnStep = _unreported,
        *,
        nearest: int = NEAREST,
        limit: int | None = None,
    ) -> Judged:
        """Finds the wanted texts' neighbours in the pool, and judges the first `limit` pairs that `choose` picks."""
        texts = {**pool, **wanted}
        if not wanted or len(texts) < 2:
            return Judged()
        cosines = self._index.neighbours(collection, pool, wanted, nearest)
        return Judged(cosines, self._judge(list(choose(cosines)), texts, on_step, limit))

    def judge_texts(
        self, pairs: Sequence[tuple[str, str]], on_step: OnStep = _unreported
    ) -> dict[tuple[str, str], Verdict]:
        """Judges these pairs of texts, each in the order in which it is given."""
        texts = {text_hash(text): text for pair in pairs for text in pair}
        keys = {pair: (text_hash(pair[0]), text_hash(pair[1])) for pair in pairs}
        verdicts = self._judge([ordered(*key) for key in keys.values()], texts, on_step)
        return {
            pair: verdicts.get(key) or verdicts[ordered(*key)].swapped()
            for pair, key in keys.items()
            if ordered(*key) in verdicts
        }

    def readable(self, texts: Texts) -> dict[str, bool]:
        """Says for each key whether the judge can read its text."""
        return dict(zip(texts, self._judging.readable(list(texts.values())), strict=True))

    def _judge(
        self, pairs: Sequence[Pair], texts: Texts, on_step: OnStep, limit: int | None = None
    ) -> dict[Pair, Verdict]:
        readable = self.readable({key: texts[key] for pair in pairs for key in pair})
        chosen = [pair for pair in pairs if readable[pair[0]] and readable[pair[1]]][:limit]
        verdicts: dict[Pair, Verdict] = {}
        for batch in in_batches(chosen, PAIRS_PER_STEP):
            on_step(len(verdicts), len(chosen))
            verdicts |= self._judging.verdicts(batch, texts)
        return verdicts
