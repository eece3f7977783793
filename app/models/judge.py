"""Runs the adapted NLI model for its two jobs: judging pairs, and spotting lasting clauses."""

from collections.abc import Sequence

from app.domain.verdicts import Relation, Verdict
from app.models.adapters import CLAUSES, PAIRS
from app.models.deberta import Deberta, load_adapter
from app.system.child import OnProgress

# A pair that reads as this compatible one way round cannot reach any threshold, whatever the other way says.
CLEARLY_COMPATIBLE = 0.85


class Judge:
    """The NLI model with its pair and clause adapters."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._model = Deberta(on_progress)
        self._pairs = load_adapter(PAIRS)
        self._clauses = load_adapter(CLAUSES)

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """Returns a verdict for each pair, which is read both ways round unless it is clearly compatible."""
        forward = self._model.classify(pairs, self._pairs)
        backward = forward.copy()
        doubtful = [place for place, row in enumerate(forward) if row[Relation.COMPATIBLE] < CLEARLY_COMPATIBLE]
        backward[doubtful] = self._model.classify([(pairs[at][1], pairs[at][0]) for at in doubtful], self._pairs)
        return [_verdict(one.tolist(), other.tolist()) for one, other in zip(forward, backward, strict=True)]

    def lasting(self, clauses: Sequence[str]) -> list[float]:
        """Returns, for each clause, the probability that it holds a lasting fact."""
        return [float(row[1]) for row in self._model.classify(clauses, self._clauses)]


def _verdict(forward: list[float], backward: list[float]) -> Verdict:
    conflicts = [row[Relation.CONTRADICTION] + row[Relation.SECOND_REPLACES_FIRST] for row in (forward, backward)]
    return Verdict(
        conflict=sum(conflicts) / 2,
        duplicate=(forward[Relation.DUPLICATE] + backward[Relation.DUPLICATE]) / 2,
        first_announces_change=backward[Relation.SECOND_REPLACES_FIRST] / max(conflicts[1], 1e-9),
        second_announces_change=forward[Relation.SECOND_REPLACES_FIRST] / max(conflicts[0], 1e-9),
    )
