"""Notices the same thing said again in other words: within a project, and across projects."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.domain.facts import LIKELY, Evidence, Speaker, Statement, Status
from app.domain.verdicts import Appraisal, Pair, ordered
from app.engines import extraction
from app.engines.neighbours import Near, as_pairs
from app.engines.passages import passages
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.facts import ledger
from app.services.inference.comparing import Comparing
from app.services.inference.judging import Judging
from app.store import facts, projects
from app.store.tables import FactRow, MentionRow, TurnRow

NEAREST = 5
MIN_COSINE = 0.5


@dataclass(frozen=True, slots=True)
class Repeats:
    """What some clauses repeat: their other wordings, and the facts that have those."""

    # For each clause's text, the texts that say the same, itself first.
    wordings: Mapping[str, list[str]]
    fact_ids: dict[str, int]
    appraisals: Mapping[str, Appraisal]

    def rule_chance(self, text: str) -> float:
        return extraction.rule_chance(self.appraisals[text]) if text in self.appraisals else 0.0

    def is_permission(self, text: str) -> bool:
        """Says whether a clause is a permission, in any of its wordings."""
        return any(extraction.permits(self.appraisals[one]) for one in self.wordings[text] if one in self.appraisals)


@dataclass(frozen=True, slots=True)
class _Spoken:
    fact: FactRow
    evidence: list[Evidence]


class Repetition:
    """Asks the judge which texts say the same."""

    def __init__(self, context: Context, comparing: Comparing, judging: Judging) -> None:
        self._context = context
        self._comparing = comparing
        self._judging = judging

    def repeats(
        self, project_id: int, clauses: Collection[tuple[str, float]], appraised: Mapping[str, Appraisal]
    ) -> Repeats:
        """Finds what each clause repeats in a project. A clause is given as its text and its confidence.

        What is `appraised` already is not put to the classifier again.
        """
        if not clauses:
            return Repeats({}, {}, {})
        with self._context.database.read() as db:
            rows = [row for row in facts.visible_in(db, project_id) if row.project_id or row.status is Status.ACTIVE]
            mentions = db.exec(select(MentionRow.text).join(TurnRow).where(TurnRow.project_id == project_id)).all()
        # Sorted so that, of two facts with the same words, the one that holds is found.
        rows.sort(key=lambda row: row.status is Status.ACTIVE)
        fact_ids = {passages(row.text, row.heading)[0]: row.id for row in rows}
        said = {text for text, _ in clauses}
        strong = {text for text, confidence in clauses if confidence >= extraction.PLAUSIBLE}
        weak = extraction.could_repeat(said - strong, {*strong, *fact_ids}) | extraction.could_repeat(mentions, strong)
        wanted, others = strong | (weak & said), {*fact_ids, *weak}
        wordings = {text: [text] for text in said}
        wordings |= self._wordings(f"said-{project_id}", wanted, others, weak - strong - fact_ids.keys())
        appraisals = self._judging.appraise({text for same in wordings.values() for text in same} - appraised.keys())
        return Repeats(wordings, fact_ids, {**appraised, **appraisals})

    def propose_for_user_scope(self) -> None:
        """Makes a user-scope candidate of each thing that the person has said in several projects."""
        with self._context.database.read() as db:
            spoken = Inputs.read(db, _spoken_facts, key=lambda one: (one.fact.id, one.fact.text))
            proposed = _user_scope_texts(db)
        if not _is_widespread(spoken.asked):
            return
        alike = self._wordings("said-anywhere", {one.fact.text for one in spoken.asked}, proposed, ())
        if any(_proposals(spoken.asked, alike, proposed)):
            with self._context.database.write() as db:
                for statement in _proposals(spoken.intact(db), alike, _user_scope_texts(db)):
                    ledger.record(db, None, statement, self._context.now())

    def _wordings(
        self, collection: str, wanted: Collection[str], others: Collection[str], weak: Collection[str]
    ) -> dict[str, list[str]]:
        pool = {text_hash(text): text for text in (*wanted, *others)}
        new = {text_hash(text): text for text in wanted}

        def choose(cosines: Near) -> list[Pair]:
            # Two weak clauses add up to nothing, however alike.
            return [pair for pair in as_pairs(cosines, MIN_COSINE) if not all(pool[key] in weak for key in pair)]

        judged = self._comparing.judge_neighbours(collection, pool, new, choose, nearest=NEAREST)
        wordings = {text: [text] for text in wanted}
        for key, near in judged.cosines.items():
            for other, cosine in near.items():
                first, second, verdict = pool[key], pool[other], judged.verdicts.get(ordered(key, other))
                if verdict and extraction.repeats(first, second, cosine, verdict, weak=first in weak or second in weak):
                    wordings[first].append(second)
        return wordings


def _spoken_facts(db: Session) -> list[_Spoken]:
    """Reads the facts that the person said in a session of an included project, and that stand alone."""
    included = {project.id for project in projects.list_all(db) if project.capture}
    everywhere = facts.visible_in(db, None, [Status.ACTIVE, Status.CANDIDATE])
    holding = [row for row in everywhere if row.project_id in included and not row.in_file]
    evidence = facts.evidence_of(db, (row.id for row in holding))
    return [
        _Spoken(row, evidence[row.id])
        for row in holding
        if any(entry.speaker is Speaker.USER and entry.message_id for entry in evidence[row.id])
        and extraction.may_activate(row.text)
    ]


def _user_scope_texts(db: Session) -> set[str]:
    return set(db.exec(select(FactRow.text).where(col(FactRow.project_id).is_(None))))


def _is_widespread(group: Iterable[_Spoken]) -> bool:
    return len({one.fact.project_id for one in group}) >= extraction.PROJECTS_FOR_USER_SCOPE


def _proposals(spoken: Iterable[_Spoken], alike: Mapping[str, list[str]], proposed: set[str]) -> Iterator[Statement]:
    """Yields one candidate for each group of wordings that is widespread and not yet in the user's scope."""
    by_text, settled = defaultdict(list), set(proposed)
    for one in spoken:
        by_text[one.fact.text].append(one)
    for text in sorted(by_text):
        group = [one for wording in alike[text] for one in by_text.get(wording, ())]
        if _is_widespread(group):
            if settled.isdisjoint(alike[text]):
                yield Statement(text, tuple(entry for one in group for entry in one.evidence), Status.CANDIDATE, LIKELY)
            settled.update(alike[text])
