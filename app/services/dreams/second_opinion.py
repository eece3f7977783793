"""Asks the language model about pairs that the judge left in doubt or could not see. It never changes a fact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.domain.facts import Status
from app.domain.findings import CONFLICTS, Finding, FindingKind
from app.domain.verdicts import Pair, ordered
from app.engines import doubts
from app.engines.conflicts import Side, sides_by_hash
from app.engines.text import text_hash
from app.models.adapters import judge_version
from app.models.chat.exchange import ModelFailed
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.dreams.opinion_questions import opinions_on, suspects_among
from app.services.facts.ledger import as_fact
from app.services.llm.language_model import LanguageModel
from app.services.llm.work_queue import WorkQueue
from app.store import facts, findings, judgements, opinions
from app.store.tables import DreamRow, FindingRow, OpinionRow, ProjectRow

PAIRS_PER_QUESTION = 10
NEW_PER_QUESTION = 20


@dataclass(frozen=True, slots=True)
class ProjectState:
    """One project's passages, findings and opinions, as the store had them at one moment."""

    sides: dict[str, list[Side]]
    doubtful: dict[Pair, FindingRow]
    # The pairs of facts that have a finding, open or decided.
    raised: set[tuple[int, ...]]
    opinions: dict[Pair, OpinionRow]

    def unraised(self, pair: Pair) -> Iterator[tuple[Side, Side]]:
        """Yields the pairs of facts behind a pair of texts that have no finding yet."""
        for one, other in product(self.sides.get(pair[0], ()), self.sides.get(pair[1], ())):
            ids = tuple(sorted({one.fact.id, other.fact.id}))
            if len(ids) == 2 and ids not in self.raised:
                yield one, other

    def main_passages(self) -> list[str]:
        """Returns the hash of one passage for each fact, newest first.

        It returns none for a project without facts of its own, so that user scope is not read again for each.
        """
        main_passages = [
            key for key, group in reversed(self.sides.items()) if any(side.stands_for_fact for side in group)
        ]
        has_own = any(side.fact.project_id is not None for group in self.sides.values() for side in group)
        return main_passages if has_own and len(main_passages) > 1 else []

    def holds(self, pair: Pair) -> bool:
        """Says whether both texts of a pair are still here."""
        return pair in self.doubtful or all(key in self.sides for key in pair)

    def texts(self, pair: Pair) -> tuple[str, str]:
        if row := self.doubtful.get(pair):
            return row.first_passage, row.second_passage or ""
        return self.sides[pair[0]][0].passage, self.sides[pair[1]][0].passage


class SecondOpinion:
    """Works through the projects, and adds the language model's opinions to their findings."""

    def __init__(self, context: Context, model: LanguageModel) -> None:
        self._context = context
        self._model = model
        self._queue: WorkQueue[int] = WorkQueue(context, model, self._step)
        self._done_at: dict[int, object] = {}

    def fault(self) -> str:
        """Returns why a project's questions were set aside, or nothing."""
        return self._queue.fault(self._projects())

    def catch_up(self, *, now: bool = False) -> None:
        """Asks about the pairs that the judge left in doubt."""
        self._queue.run(self._projects(), now=now)

    def _projects(self) -> list[int]:
        with self._context.database.read() as db:
            newest = select(ProjectRow.id).where(ProjectRow.capture).order_by(col(ProjectRow.session_ended_at).desc())
            return list(db.exec(newest))

    def _step(self, project_id: int, failures: int) -> bool:
        with self._context.database.read() as db:
            version = facts.version(db), db.exec(select(func.max(DreamRow.finished_at))).one()
            project = db.get(ProjectRow, project_id)
            if self._done_at.get(project_id) == version or not (project and project.capture):
                return False
            state = self._read_state(db, project_id)
            verdicts = judgements.verdicts_among(db, judge_version(), state.sides)
            screened = opinions.screened(db, project_id)
        near = sorted(
            (p for p in verdicts if verdicts[p].conflict >= doubts.BORDERLINE), key=lambda p: -verdicts[p].conflict
        )
        unsure = [*state.doubtful, *(pair for pair in near if any(state.unraised(pair)))]
        unasked = [pair for pair in dict.fromkeys(unsure) if pair not in state.opinions]
        main_passages = state.main_passages()
        new = [key for key in main_passages if key not in screened][: max(NEW_PER_QUESTION >> failures, 2)]
        if unasked:
            self._ask(project_id, unasked[: max(PAIRS_PER_QUESTION >> failures, 1)])
        elif new:
            self._screen(project_id, state, new, [key for key in main_passages if key in screened])
        else:
            self._done_at[project_id] = version
        self._update_findings(project_id)
        return bool(unasked or new)

    def _read_state(self, db: Session, project_id: int) -> ProjectState:
        active = [as_fact(row, self._context.now()) for row in facts.visible_in(db, project_id, [Status.ACTIVE])]
        doubtful = {
            ordered(text_hash(row.first_passage), text_hash(row.second_passage or "")): row
            for row in findings.list_open(db, project_id)
            if row.kind in CONFLICTS and findings.own_score(row) < doubts.SURE and not row.has_opinion
        }
        return ProjectState(
            sides_by_hash(active), doubtful, set(findings.by_facts(db, project_id)), opinions.by_pair(db)
        )

    def _ask(self, project_id: int, pairs: Sequence[Pair]) -> None:
        with self._context.database.read() as db:
            inputs = Inputs.read(db, partial(self._with_texts, project_id, pairs))
        if not inputs.asked:
            return
        if not (answered := opinions_on(self._model, project_id, [texts for _, texts in inputs.asked])):
            raise ModelFailed("The language model gave no opinion on the pairs that it was shown.", about_text=True)
        with self._context.database.write() as db:
            intact = dict(inputs.intact(db))
            for place, (conflict, reason) in answered.items():
                if (pair := inputs.asked[place][0]) in intact:
                    db.merge(OpinionRow(first=pair[0], second=pair[1], conflict=conflict, reason=reason))

    def _with_texts(self, project_id: int, pairs: Sequence[Pair], db: Session) -> list[tuple[Pair, tuple[str, str]]]:
        """Reads the texts of those pairs that the project still has, unless it has been excluded."""
        if not ((project := db.get(ProjectRow, project_id)) and project.capture):
            return []
        state = self._read_state(db, project_id)
        return [(pair, state.texts(pair)) for pair in pairs if state.holds(pair)]

    def _screen(self, project_id: int, state: ProjectState, new: list[str], older: list[str]) -> None:
        """Has the model read a list of passages for conflicts.

        Only the suspects that it holds to, pair by pair, count.
        """
        keys = [*new, *doubts.older_to_show(new, older, state.sides)]
        passages = [state.sides[key][0].passage for key in keys]
        named = suspects_among(self._model, project_id, passages[: len(new)], passages[len(new) :])
        pairs = dict.fromkeys(ordered(keys[one], keys[other]) for one, other in named)
        if suspects := [pair for pair in pairs if pair not in state.opinions and any(state.unraised(pair))]:
            self._ask(project_id, suspects)
        with self._context.database.write_cache() as db:
            opinions.save_screened(db, project_id, new)

    def _update_findings(self, project_id: int) -> None:
        """Adds the stored opinions to doubtful findings, and raises the conflicts that only the model saw.

        It reads the store afresh, since facts may have changed while the model was thinking.
        """
        with self._context.database.write() as db:
            state, found = self._read_state(db, project_id), {}
            for pair, opinion in state.opinions.items():
                if row := state.doubtful.get(pair):
                    findings.add_opinion(
                        row, doubts.score_after_opinion(findings.own_score(row), conflict=opinion.conflict), opinion
                    )
                for sides in state.unraised(pair) if opinion.conflict else ():
                    ids, texts = tuple(side.fact.id for side in sides), tuple(side.passage for side in sides)
                    detail = findings.opinion_detail(opinion)
                    found[frozenset(ids)] = Finding(
                        FindingKind.CONTRADICTION, ids, doubts.FOUND_SCORE, texts, detail, has_opinion=True
                    )
            findings.save(db, project_id, list(found.values()), (), self._context.now())
