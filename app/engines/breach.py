"""Finds the facts that bind the assistant, and the plans of its that go against one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.facts import Fact, Status
from app.domain.verdicts import Verdict
from app.engines.passages import passages
from app.engines.signals import approves, is_one_off

PLANS_CHECKED_FOR = timedelta(days=30)
LIKELY_RULE = 0.5
MIN_CLOSENESS = 0.2
RULES_PER_PLAN = 2
PLANS_PER_RULE = 8
BREACH_THRESHOLD = 0.7

_BINDING = re.compile(
    r"\b(?:never|always|must|not|no|only|avoid|use[sd]?|pinned|stuck|locked|frozen|lacks?|cannot|without|requires?|prefer"
    r"|instead|should|keep|stay|stick|limit\w*|cap\w*|at (?:most|least)|max\w*|forbidden|banned|unavailable|unsupported"
    r"|every\w*|all|has to|have to|needs?|through|leave|off.limits)\b|n['’]t\b",
    re.IGNORECASE,
)
_FOLLOWS_THE_PERSON = re.compile(
    r"^(?:(?:good|great|fair|nice) (?:call|idea|point|catch|thinking|suggestion)|you['’]re (?:\w+ )?right|agreed)\b"
    r"|\b(?:as|like) you (?:asked|said|suggest(?:ed)?|requested|wanted)\b|\bas requested\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Constraint:
    """A passage of a fact that the assistant has to respect."""

    fact: Fact
    passage: str
    # None where the date says nothing about when the rule began to hold, as with a file's.
    since: datetime | None


@dataclass(frozen=True, slots=True)
class Plan:
    """A sentence in which the assistant said what it would do."""

    text: str
    turn_id: int
    session_id: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Breach:
    """A plan that goes against a constraint."""

    constraint: Constraint
    plan: Plan
    score: float


def constraints(fact: Fact, *, spoken: bool) -> Iterator[Constraint]:
    """Yields the passages of a fact that bind the assistant. `spoken` means that it was said in a session."""
    holds = fact.status is Status.ACTIVE or (fact.status is Status.CANDIDATE and fact.confidence > LIKELY_RULE)
    for passage in passages(fact.text, fact.heading) if holds else ():
        binds = _BINDING.search(passage) or not (fact.in_file or approves(passage))
        if binds and not is_one_off(passage):
            yield Constraint(fact, passage, fact.created_at if spoken else None)


def could_break(plan: Plan, constraint: Constraint) -> bool:
    """Says whether a constraint already held when a plan was stated, and the plan was not the person's own idea.

    People often state a rule because a plan has just gone against it, and need not be told so.
    """
    held = constraint.since is None or constraint.since <= plan.at
    return held and not _FOLLOWS_THE_PERSON.search(plan.text)


def find_breaches(
    rules: Mapping[str, list[Constraint]], plans: Mapping[str, list[Plan]], verdicts: Mapping[tuple[str, str], Verdict]
) -> list[Breach]:
    """Returns the plans that the judge finds at odds with a rule.

    It keeps at most one for a rule in a session, and one for a plan: the surest.
    """
    found = [
        Breach(constraint, plan, round(verdict.conflict * (1 if constraint.fact.status is Status.ACTIVE else 0.8), 3))
        for pair, verdict in verdicts.items()
        if verdict.conflict >= BREACH_THRESHOLD
        for rule_key, plan_key in (pair, pair[::-1])
        for constraint in rules.get(rule_key, ())
        for plan in plans.get(plan_key, ())
        if could_break(plan, constraint)
    ]
    by_plan = _surest(found, lambda breach: (breach.plan.session_id, breach.plan.text))
    return _surest(by_plan, lambda breach: (breach.plan.session_id, breach.constraint.fact.id))


def may_overrule(said_at: datetime, found: Breach) -> bool:
    """Says whether something that the person said at this time came between the rule and the plan."""
    rule, plan = found.constraint, found.plan
    latest = rule.fact.stated_at if rule.since and rule.fact.stated_at <= plan.at else rule.since
    return said_at <= plan.at and (latest is None or latest < said_at)


def _surest(breaches: Iterable[Breach], key: Callable[[Breach], object]) -> list[Breach]:
    return list({key(breach): breach for breach in sorted(breaches, key=lambda breach: breach.score)}.values())
