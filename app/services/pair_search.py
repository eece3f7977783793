"""Has each new passage judged against its neighbours. Progress is saved as it goes, so a stopped search resumes."""

from collections.abc import Collection, Mapping, Sequence

from app.domain.facts import Fact
from app.engines.conflicts import sides_by_digest
from app.engines.neighbours import PER_PASSAGE, WordOverlap, shortlist, within_budget
from app.models.adapters import judge_version
from app.services.context import Context
from app.services.index import Index
from app.services.judging import Judging, ordered
from app.store import judgements
from app.store.database import in_batches
from app.system.child import OnProgress

NEAREST = 30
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
        new = [digest for digest in wanted if digest not in readable]
        sides = sides_by_digest(comparable) if new else {}
        pool = {digest: group[0].passage for digest, group in sides.items()}
        owners = {digest: {side.fact.id for side in group} for digest, group in sides.items()}
        if len({frozenset(owner) for owner in owners.values()}) > 1:
            report("Finding related facts", 0, len(new))
            partners = self._partners(project_id, pool, owners, new)
            for step, batch in enumerate(in_batches(new, PASSAGES_PER_STEP)):
                report("Comparing facts", step * PASSAGES_PER_STEP, len(new))
                pairs = {ordered(digest, other) for digest in batch for other in partners[digest]}
                unseen = list({*batch, *(digest for pair in pairs for digest in pair)} - readable.keys())
                readable |= zip(unseen, self._judging.readable([pool[digest] for digest in unseen]), strict=True)
                self._judging.verdicts((pair for pair in pairs if readable[pair[0]] and readable[pair[1]]), pool)
                with self._context.database.write() as db:
                    judgements.save_searched(db, project_id, judge_version(), {key: readable[key] for key in batch})
        return {digest for digest in wanted if not readable.get(digest, True)}

    def _partners(
        self, project_id: int, pool: Mapping[str, str], owners: Mapping[str, set[int]], new: list[str]
    ) -> dict[str, list[str]]:
        cosines = self._index.neighbours(f"project-{project_id}", pool, {key: pool[key] for key in new}, NEAREST)
        overlap, shortlists = WordOverlap(pool), {}
        for digest in new:
            others = {other: value for other, value in cosines[digest].items() if owners[other] != owners[digest]}
            shortlists[digest] = shortlist(digest, others, overlap, PER_PASSAGE)
        return within_budget(shortlists)
