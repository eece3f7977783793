"""Drops from a session's open work whatever has been dealt with since, in another session or in git."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.monologue import OpenWork, Step, WorkingMemory
from app.domain.repository import SHARED_BRANCHES, Commit, Fate, GitNow
from app.engines.monologue import prompts, subjects
from app.engines.monologue.topics import matter, overlap

SAME_MATTER = 0.5
SHORT_REQUEST_TERMS = 6
# Git's dates have no fractions of a second, and a forge's clock is not this machine's.
CLOCK_SLACK = timedelta(minutes=1)
# Work on a branch of its own is taken over by the next session there. On a shared branch nothing tells the jobs apart,
# and after this many sessions it is anyone's guess whether the work is still wanted.
SESSIONS_MOVING_ON = 2


@dataclass(frozen=True, slots=True)
class SessionMemory:
    """One session's part of a project's working memory."""

    session_id: str
    title: str
    branch: str
    # Where it began.
    folder: str
    started_at: datetime
    last_turn_at: datetime
    ended: bool
    memory: WorkingMemory


def not_taken_over(work: Sequence[OpenWork], session: SessionMemory, others: Sequence[SessionMemory]) -> list[OpenWork]:
    """Returns the work that no other session has taken up, or left behind, since this one's last turn."""
    since = session.last_turn_at
    successors = [other for other in others if other is not session and other.started_at >= since and _worked(other)]
    on_its_branch = [other for other in successors if other.branch == session.branch]
    moved_on = len(successors) >= SESSIONS_MOVING_ON if session.branch in SHARED_BRANCHES else bool(on_its_branch)
    if moved_on or any(prompts.resumes(other.memory.steps[0].said) for other in on_its_branch):
        return []
    taken_up = [matter(other.title) for other in successors]
    for other in others:
        taken_up += [matter(commit.subject) for commit in other.memory.commits if commit.at > since]
        taken_up += [matter(step.said) for step in other.memory.steps if step.at > since and _settles(step)]
    return [one for one in work if not any(_same_matter(one.terms, other) for other in taken_up)]


def not_done_in_git(
    work: Sequence[OpenWork], session: SessionMemory, git: GitNow, since: Sequence[Commit]
) -> list[OpenWork]:
    """Returns the work that is left, given the session's branch and the commits made since it stopped."""
    merged_at = git.branch.merged_at or session.last_turn_at
    if git.branch.fate is Fate.MERGED and merged_at >= session.last_turn_at - CLOCK_SLACK and not git.uncommitted:
        return []
    return [one for one in work if not any(_same_matter(one.terms, matter(commit.subject)) for commit in since)]


def _worked(session: SessionMemory) -> bool:
    return any(step.worked for step in session.memory.steps)


def _settles(step: Step) -> bool:
    """Says whether a step deals with its matter, or makes it its own session's. Merely asking about it does not."""
    is_decision = step.said and not step.said.endswith("?") and not prompts.is_question(step.sentences[0])
    return bool(step.worked or subjects.request(step) or is_decision)


def _same_matter(work: frozenset[str], other: frozenset[str]) -> bool:
    # Two words in common say little of a long request.
    least = 1 if len(work) <= 1 else 2 if len(work) <= SHORT_REQUEST_TERMS else 3
    return len(work & other) >= least and overlap(work, other) >= SAME_MATTER
