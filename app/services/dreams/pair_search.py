"""Has each new passage judged against its neighbours. Progress is saved as it goes, so a stopped search resumes."""

from collections.abc import Collection, Sequence

from app.domain.facts import Fact
from app.engines.conflicts import sides_by_hash
from app.engines.neighbours import within_budget
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.inference.comparing import shortlists
from app.services.inference.index import Index
from app.services.inference.judging import Judging, ordered
from app.store import judgements
from app.store.batches import in_batches
from app.system.child import OnProgress

PASSAGES_PER_STEP = 16


class PairSearch:
    def __init__(self, context: Context, index: Index, judging: Judging) -> None:
        self._context = context
        self._index = index
        self._judging = judging

    def run(
        self,
        project_id: int,
        comparable: Sequence[Fact],
        wanted: Collection[str],
        report: OnProgress,
    ) -> set[str]:
        """Searches all comparable facts, so that the depths share their verdicts. Returns what could not be read."""
        with self._context.database.read() as db:
            readable = judgements.searched(db, project_id, judge_version())
        new = [key for key in wanted if key not in readable]
        sides = sides_by_hash(comparable) if new else {}
        pool = {key: group[0].passage for key, group in sides.items()}
        report("Finding related facts", 0, len(new))
        if near := shortlists(self._index, f"project-{project_id}", sides, new):
            partners = within_budget(near)
            for step, batch in enumerate(in_batches(new, PASSAGES_PER_STEP)):
                report("Comparing facts", step * PASSAGES_PER_STEP, len(new))
                pairs = {ordered(key, other) for key in batch for other in partners[key]}
                unseen = {*batch, *(key for pair in pairs for key in pair)} - readable.keys()
                readable |= self._judging.readable_among(unseen, pool)
                self._judging.verdicts((pair for pair in pairs if readable[pair[0]] and readable[pair[1]]), pool)
                with self._context.database.write() as db:
                    judgements.save_searched(db, project_id, judge_version(), {key: readable[key] for key in batch})
        return {key for key in wanted if not readable.get(key, True)}
