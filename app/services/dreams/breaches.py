"""Checks what the assistant said it would do against the project's rules."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from sqlmodel import Session, select

from app.domain.facts import Status
from app.domain.findings import FindingKind
from app.engines import breach
from app.engines.breach import Breach, Constraint, Plan
from app.engines.neighbours import WordOverlap, as_pairs, shortlists
from app.engines.text import text_hash
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.facts.ledger import as_fact
from app.services.inference.comparing import Comparing
from app.store import facts, judgements, plans
from app.store.tables import FactRow, FindingRow, TurnRow

Rules = Mapping[str, list[Constraint]]
Plans = Mapping[str, list[Plan]]


class Breaches:
    def __init__(self, context: Context, comparing: Comparing) -> None:
        self._context = context
        self._comparing = comparing
        self._checking = threading.Lock()

    def check_all(self) -> None:
        with self._context.database.write() as db:
            plans.forget_before(db, self._context.now() - breach.PLANS_CHECKED_FOR)
            planned_in = plans.projects(db)
        for project_id in planned_in:
            self.check(project_id)

    def check(self, project_id: int) -> None:
        """Needs the models only for a plan or a rule that it has not seen before."""
        with self._checking:
            stated: dict[str, list[Plan]] = defaultdict(list)
            with self._context.database.read() as db:
                for row, turn in plans.since(db, project_id, self._context.now() - breach.PLANS_CHECKED_FOR):
                    stated[row.text_hash].append(Plan(row.text, turn.id, turn.session_id, turn.at))
                rules = self._rules(db, project_id) if stated else {}
            if rules:
                self._judge_new(project_id, rules, stated)
                with self._context.database.read() as db:
                    verdicts = judgements.verdicts_among(db, judge_version(), {*rules, *stated})
                self._store(project_id, breach.find_breaches(rules, stated, verdicts))

    def _rules(self, db: Session, project_id: int) -> Rules:
        rows = facts.visible_in(db, project_id, [Status.ACTIVE, Status.CANDIDATE])
        spoken, rules = facts.said_in_a_session(db), defaultdict(list)
        for row in rows:
            for constraint in breach.constraints(as_fact(row, self._context.now()), spoken=row.id in spoken):
                rules[text_hash(constraint.passage)].append(constraint)
        return dict(rules)

    def _judge_new(self, project_id: int, rules: Rules, stated: Plans) -> None:
        checker = f"{judge_version()}-breach"
        with self._context.database.read() as db:
            seen = judgements.searched(db, project_id, checker)
        rule_texts = {key: group[0].passage for key, group in rules.items()}
        plan_texts = {key: group[0].text for key, group in stated.items()}
        texts = rule_texts | plan_texts
        if not (new := texts.keys() - seen.keys()):
            return
        overlap = WordOverlap(texts)

        def judge(name: str, pool: Mapping[str, str], wanted: Mapping[str, str], limit: int) -> None:
            with self._context.activity.task("breaches") as report:
                self._comparing.judge_neighbours(
                    f"{name}-{project_id}",
                    pool,
                    {key: text for key, text in wanted.items() if key in new},
                    lambda cosines: as_pairs(shortlists(cosines, overlap, limit), breach.MIN_CLOSENESS),
                    partial(report, "Checking plans against your rules"),
                )

        judge("rules", rule_texts, plan_texts, breach.RULES_PER_PLAN)
        if not new.issuperset(plan_texts):
            judge("plans", plan_texts, rule_texts, breach.PLANS_PER_RULE)
        with self._context.database.write_cache() as db:
            judgements.save_searched(db, project_id, checker, dict.fromkeys(new, True))

    def _store(self, project_id: int, found: list[Breach]) -> None:
        raised = select(FindingRow.first_id, TurnRow.session_id).join(TurnRow)
        with self._context.database.write() as db:
            known = set(db.exec(raised).all())
            new = [one for one in found if (one.constraint.fact.id, one.plan.session_id) not in known]
            # The fact may have been edited, or either prompt taken back, while the judge was busy.
            intact = [one for one in new if _is_intact(db, one)]
            db.add_all(
                FindingRow(
                    project_id=project_id,
                    kind=FindingKind.BREACH,
                    first_id=one.constraint.fact.id,
                    second_id=None,
                    first_passage=one.constraint.passage,
                    second_passage=one.plan.text,
                    plan_turn_id=one.plan.turn_id,
                    score=one.score,
                    detail="",
                    found_at=self._context.now(),
                )
                for one in intact
            )


def _is_intact(db: Session, found: Breach) -> bool:
    fact = db.get(FactRow, found.constraint.fact.id)
    return bool(fact and fact.text == found.constraint.fact.text and db.get(TurnRow, found.plan.turn_id))
