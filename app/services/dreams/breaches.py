"""Checks what the assistant said it would do against the project's rules."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from sqlmodel import Session, select

from app.domain.facts import Status
from app.domain.findings import FindingKind, Resolution
from app.domain.projects import project_name
from app.domain.turns import TurnKind
from app.engines import breach
from app.engines.breach import Breach, Constraint, Plan
from app.engines.clauses import statements
from app.engines.neighbours import WordOverlap, as_pairs, shortlists
from app.engines.text import content_words, text_hash
from app.models.adapters import judge_version
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.base.setbacks import Setbacks
from app.services.facts.ledger import as_fact
from app.services.inference.comparing import Comparing
from app.store import facts, judgements, plans, projects, turns
from app.store.tables import FindingRow, TurnRow

Rules = Mapping[str, list[Constraint]]
Plans = Mapping[str, list[Plan]]
Item = TypeVar("Item")

PROMPTS_BEFORE_A_PLAN = 20
WORDS_JUDGED = 6


class Breaches:
    """Judges recent plans against rules, and raises a finding for each breach."""

    def __init__(self, context: Context, comparing: Comparing) -> None:
        self._context = context
        self._comparing = comparing
        self._checking = threading.Lock()
        self._setbacks = Setbacks(context, "Checking the plans in")

    def check_all(self) -> None:
        """Drops the plans that are too old, and checks each project that still has any."""
        with self._context.database.write() as db:
            plans.forget_before(db, self._context.now() - breach.PLANS_CHECKED_FOR)
            planned_in = projects.list_all(db, plans.projects(db))
        self._setbacks.keep_only({project.id for project in planned_in})
        for project in planned_in:
            if not self._setbacks.is_waiting(project.id):
                with self._setbacks.attempt(project.id, project_name(project.root)):
                    self.check(project.id)

    def check(self, project_id: int) -> None:
        """Raises a finding for each plan that breaks a rule. It needs the models only for those that are new."""
        with self._checking:
            with self._context.database.read() as db:
                if not (stated := Inputs.read(db, partial(self._plans, project_id))).asked:
                    return
                rules = Inputs.read(db, partial(self._rules, project_id), key=lambda one: (one.fact.id, one.passage))
            if not rules.asked:
                return
            self._judge_new(project_id, _rules_by_hash(rules.asked), _plans_by_hash(stated.asked))
            with self._context.database.read() as db:
                unraised = _unraised(db, rules.asked, stated.asked)
                said_since = {found: _said_since(db, found, rules.asked) for found in unraised}
            if not unraised:
                return
            overruled = {found.plan for found, words in said_since.items() if self._is_overruled(found, words)}
            with self._context.database.write() as db:
                for found in _unraised(db, rules.intact(db), stated.intact(db)):
                    row = _as_finding(project_id, found, self._context.now())
                    # Stored all the same, so that it is not judged again at every check.
                    row.resolution = Resolution.DISMISS if found.plan in overruled else None
                    db.add(row)

    def _is_overruled(self, found: Breach, words: Sequence[str]) -> bool:
        verdicts = self._comparing.judge_texts([(found.constraint.passage, word) for word in words])
        return any(verdict.conflict >= breach.BREACH_THRESHOLD for verdict in verdicts.values())

    def _plans(self, project_id: int, db: Session) -> list[Plan]:
        recent = plans.since(db, project_id, self._context.now() - breach.PLANS_CHECKED_FOR)
        return [Plan(row.text, turn.id, turn.session_id, turn.at) for row, turn in recent]

    def _rules(self, project_id: int, db: Session) -> list[Constraint]:
        rows = facts.visible_in(db, project_id, [Status.ACTIVE, Status.CANDIDATE])
        spoken, now = facts.said_in_a_session(db), self._context.now()
        return [one for row in rows for one in breach.constraints(as_fact(row, now), spoken=row.id in spoken)]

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


def _unraised(db: Session, constraints: Iterable[Constraint], stated: Iterable[Plan]) -> list[Breach]:
    """Finds the breaches in the stored verdicts that have no finding yet."""
    rules, planned = _rules_by_hash(constraints), _plans_by_hash(stated)
    found = breach.find_breaches(rules, planned, judgements.verdicts_among(db, judge_version(), {*rules, *planned}))
    raised = set(db.exec(select(FindingRow.first_id, TurnRow.session_id).join(TurnRow)).all())
    return [one for one in found if (one.constraint.fact.id, one.plan.session_id) not in raised]


def _said_since(db: Session, found: Breach, rules: Iterable[Constraint]) -> list[str]:
    """Returns what the person said between a rule and a plan, in the plan's words: in that session, or as a rule."""
    prompts = turns.person_before(db, found.plan.session_id, found.plan.turn_id, PROMPTS_BEFORE_A_PLAN)
    said = [(turn.at, sentence) for turn in prompts for sentence in _sentences(turn)]
    said += [(one.fact.stated_at, one.passage) for one in rules if not one.fact.in_file]
    planned = set(content_words(found.plan.text))
    shared = {
        word: len(planned.intersection(content_words(word))) for at, word in said if breach.may_overrule(at, found)
    }
    return sorted(filter(shared.get, shared), key=lambda word: -shared[word])[:WORDS_JUDGED]


def _sentences(turn: TurnRow) -> list[str]:
    return [turn.text] if turn.kind is TurnKind.ANSWER else [one for line in statements(turn.text) for one in line]


def _as_finding(project_id: int, found: Breach, now: datetime) -> FindingRow:
    return FindingRow(
        project_id=project_id,
        kind=FindingKind.BREACH,
        first_id=found.constraint.fact.id,
        second_id=None,
        first_passage=found.constraint.passage,
        second_passage=found.plan.text,
        plan_turn_id=found.plan.turn_id,
        score=found.score,
        detail="",
        found_at=now,
    )


def _rules_by_hash(rules: Iterable[Constraint]) -> Rules:
    return _by_hash(rules, lambda rule: rule.passage)


def _plans_by_hash(stated: Iterable[Plan]) -> Plans:
    return _by_hash(stated, lambda plan: plan.text)


def _by_hash(items: Iterable[Item], text_of: Callable[[Item], str]) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[text_hash(text_of(item))].append(item)
    return dict(groups)
