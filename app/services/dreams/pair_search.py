"""Has each new passage judged against its neighbours. Verdicts are saved as they come, so a stopped search resumes."""

from collections.abc import Collection, Sequence
from functools import partial

from app.domain.facts import Fact
from app.engines.conflicts import find_conflicts, sides_by_hash
from app.engines.neighbours import among_other_facts, texts_to_compare, within_budget
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.inference.comparing import Comparing
from app.store import judgements
from app.system.child import OnProgress


class PairSearch:
    """Finds and judges the pairs of passages that a dream has not seen before."""

    def __init__(self, context: Context, comparing: Comparing) -> None:
        self._context = context
        self._comparing = comparing

    def run(self, project_id: int, comparable: Sequence[Fact], wanted: Collection[str], report: OnProgress) -> set[str]:
        """Searches all comparable facts, so that the depths share their verdicts. Returns what could not be read."""
        with self._context.database.read() as db:
            readable = judgements.searched(db, project_id, judge_version())
        new = [key for key in wanted if key not in readable]
        sides = sides_by_hash(comparable) if new else {}
        report("Finding related facts", 0, len(new))
        if pool := texts_to_compare(sides):
            unseen = {key: pool[key] for key in new}
            self._comparing.judge_neighbours(
                f"project-{project_id}",
                pool,
                unseen,
                lambda cosines: within_budget(among_other_facts(cosines, sides)),
                partial(report, "Comparing facts"),
            )
            searched = self._comparing.readable(unseen)
            with self._context.database.write_cache() as db:
                judgements.save_searched(db, project_id, judge_version(), searched)
            readable |= searched
        return {key for key in wanted if not readable.get(key, True)}

    def suspects(self, new: Collection[int], among: Sequence[Fact]) -> list[int]:
        """Returns the ids of the new facts and their neighbours that the verdicts so far pair up, the surest first."""
        sides = sides_by_hash(among)
        own = {key for key, group in sides.items() if any(side.fact.id in new for side in group)}
        with self._context.database.read() as db:
            verdicts = judgements.verdicts_among(db, judge_version(), sides)
        found = find_conflicts(sides, {pair: one for pair, one in verdicts.items() if not own.isdisjoint(pair)})
        return [fact_id for one in found if any(key in new for key in one.fact_ids) for fact_id in one.fact_ids]
