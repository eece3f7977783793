"""Has each new passage judged against its neighbours. Progress is saved as it goes, so a stopped search resumes."""

from collections.abc import Collection, Mapping

from app.engines.neighbours import WordOverlap, pairs_per_passage, shortlist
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
        pool: Mapping[str, str],
        owners: Mapping[str, set[int]],
        wanted: Collection[str],
        report: OnProgress,
    ) -> set[str]:
        """Searches the whole pool, so that every depth shares one set of verdicts. Returns what could not be read."""
        with self._context.database.read() as db:
            readable = judgements.searched(db, project_id, judge_version())
        new = [digest for digest in wanted if digest not in readable]
        if new and len({frozenset(owner) for owner in owners.values()}) > 1:
            report("Finding related facts", 0, len(new))
            cosines = self._index.neighbours(f"project-{project_id}", pool, {key: pool[key] for key in new}, NEAREST)
            overlap, limit = WordOverlap(pool), pairs_per_passage(len(new))
            for step, batch in enumerate(in_batches(new, PASSAGES_PER_STEP)):
                report("Comparing facts", step * PASSAGES_PER_STEP, len(new))
                pairs = set()
                for digest in batch:
                    others = {
                        other: value for other, value in cosines[digest].items() if owners[other] != owners[digest]
                    }
                    pairs |= {ordered(digest, other) for other in shortlist(digest, others, overlap, limit)}
                unseen = list({*batch, *(digest for pair in pairs for digest in pair)} - readable.keys())
                readable |= zip(unseen, self._judging.readable([pool[digest] for digest in unseen]), strict=True)
                self._judging.verdicts((pair for pair in pairs if readable[pair[0]] and readable[pair[1]]), pool)
                with self._context.database.write() as db:
                    judgements.save_searched(db, project_id, judge_version(), {key: readable[key] for key in batch})
        return {digest for digest in wanted if not readable.get(digest, True)}
