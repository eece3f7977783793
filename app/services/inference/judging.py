"""Asks the judge's process, and stores its verdicts. No pair of texts is judged twice by one model."""

from collections.abc import Iterable, Mapping, Sequence

from app.domain.verdicts import Appraisal, Pair, Verdict
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.inference.judge_worker import JudgeWorker
from app.store import judgements
from app.store.batches import in_batches
from app.system.child import Child

# A call that works for minutes on end is taken to be stuck.
CLAUSES_AT_ONCE = 200


class Judging:
    """The owner's side of the judge."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.child: Child[JudgeWorker] = Child(
            JudgeWorker.__module__, context.paths.log, context.activity.reporter("judge"), "judge"
        )

    def readable(self, texts: Sequence[str]) -> list[bool]:
        return self.child.call(JudgeWorker.readable, texts) if texts else []

    def appraise(self, clauses: Iterable[str]) -> dict[str, Appraisal]:
        """Returns what the model thinks of each clause, but for those in a language that it cannot read."""
        distinct = sorted(set(clauses))
        english = [clause for clause, readable in zip(distinct, self.readable(distinct), strict=True) if readable]
        found: dict[str, Appraisal] = {}
        for batch in in_batches(english, CLAUSES_AT_ONCE):
            found |= zip(batch, self.child.call(JudgeWorker.appraise, batch), strict=True)
        return found

    def verdicts(self, pairs: Iterable[Pair], texts: Mapping[str, str]) -> dict[Pair, Verdict]:
        """Returns a verdict, stored or new, for each pair of hashes. Each pair is in the order that `ordered` gives."""
        wanted = set(pairs)
        with self._context.database.read() as db:
            known = judgements.verdicts_among(db, judge_version(), {key for pair in wanted for key in pair})
        if new := sorted(wanted - known.keys()):
            compared = self.child.call(JudgeWorker.compare, [(texts[first], texts[second]) for first, second in new])
            judged = dict(zip(new, compared, strict=True))
            with self._context.database.write_cache() as db:
                judgements.save_verdicts(db, judge_version(), judged)
            known |= judged
        return {pair: known[pair] for pair in wanted}
