"""Keeps track of what the person wants, and of how often they have had to say so."""

import re
from dataclasses import replace

from app.domain.monologue import Exchange, Goal, Remark
from app.domain.turns import Turn
from app.engines.clauses import without_opener
from app.engines.monologue import prompts
from app.engines.monologue.topics import overlap, remark, terms

MAX_GOALS = 8
EXCHANGES_KEPT = 12
SAME_GOAL = 0.6


def after_prompt(goals: tuple[Goal, ...], turn: Turn, sentences: list[str], exchange: int) -> tuple[Goal, ...]:
    """Returns the goals after a prompt has set, restated or settled any. The one last brought up comes last."""
    opening = " ".join(sentences[:2])
    kept = [goal for goal in goals if exchange - goal.exchange <= EXCHANGES_KEPT]
    if prompts.confirms(opening):
        about = remark(opening, turn).terms
        settled = [goal for goal in kept if len(goal.said.terms & about) >= 2] or kept[-1:]
        kept = [goal for goal in kept if goal not in settled]
    stated = [remark(s, turn) for s in sentences if prompts.states_goal(s) and not prompts.confirms(s)]
    complaint = prompts.complains(opening)
    if not (stated or complaint or prompts.returns_to_something(opening)):
        return tuple(kept)
    again = _restated(kept, [*stated, remark(opening, turn)], complaint=complaint)
    # "Still broken" names nothing, and means what was just being worked on.
    lead = re.split(r"[,.:;!]\s", without_opener(opening))[0]
    if not again and kept and exchange - kept[-1].exchange <= 2 and prompts.complains(lead) and len(terms(lead)) <= 1:
        again = kept[-1]
    if again:
        kept.remove(again)
        kept.append(replace(again, exchange=exchange, times=again.times + (again.exchange != exchange), done=False))
    elif stated:
        kept.append(Goal(max(stated[:2], key=lambda said: len(said.terms)), exchange))
    return tuple(kept[-MAX_GOALS:])


def after_commit(goals: tuple[Goal, ...], subject: str) -> tuple[Goal, ...]:
    """Returns the goals, with those that a commit's subject names marked as done."""
    return tuple(replace(goal, done=True) if _names(subject, goal) else goal for goal in goals)


def after_report(goals: tuple[Goal, ...], report: str, now: Exchange) -> tuple[Goal, ...]:
    """Returns the goals after the assistant has claimed that work is done.

    The claim is about the goals that it names, and about the one just set or agreed to.
    """
    go_ahead = now.prompt is None or not prompts.has_subject(now.prompt.text)

    def is_meant(goal: Goal) -> bool:
        return goal.exchange == now.number or (go_ahead and goal is goals[-1]) or _names(report, goal)

    return tuple(replace(goal, done=True) if is_meant(goal) else goal for goal in goals)


def _names(text: str, goal: Goal) -> bool:
    lower = text.lower()
    return 2 * sum(term in lower for term in goal.said.terms) > len(goal.said.terms)


def _restated(goals: list[Goal], remarks: list[Remark], *, complaint: bool) -> Goal | None:
    for goal in reversed(goals):
        for said in remarks:
            shared, both = goal.said.terms & said.terms, goal.said.terms | said.terms
            if complaint:
                same = len(shared) >= 2 or overlap(goal.said.terms, said.terms) >= 0.5
            elif goal.done:
                # After "add a test for the parser" was done, "add a test for the lexer" is the next job.
                same = len(shared) / len(both) >= SAME_GOAL
            else:
                same = len(shared) >= min(2, len(both)) and overlap(goal.said.terms, said.terms) >= SAME_GOAL
            if same:
                return goal
    return None
