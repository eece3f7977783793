"""Writes the brief: what the next session should know about the last ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from app.domain.monologue import OpenWork
from app.domain.repository import Fate, GitNow
from app.engines.monologue.settling import SessionMemory
from app.engines.text import shorten

REMEMBERED_FOR = timedelta(days=14)
MAX_LINES = 12
MAX_SESSIONS = 3
MAX_LINE = 420
MAX_WORK = 3
MAX_COMMITS = 3
MAX_FILES = 5
MAX_NAME = 80


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a session's work stands today."""

    session: SessionMemory
    work: list[OpenWork]
    git: GitNow
    # Of the project's sessions.
    is_latest: bool

    @property
    def recap(self) -> str:
        """Returns the client's recap, unless the next steps that it names may have been taken since."""
        holds = bool(self.work) or (self.is_latest and self.git.branch.fate is not Fate.MERGED)
        return self.session.memory.recap.removesuffix("(disable recaps in /config)") if holds else ""

    @property
    def goals(self) -> list[str]:
        return [one.goal for one in self.work if one.goal]

    @property
    def open_questions(self) -> list[str]:
        return [one.question for one in self.work if one.question]


def worth_telling(standing: Standing, told: Sequence[Standing]) -> bool:
    """Says whether a session belongs in the brief, after the later ones that are `told` already.

    One that is finished does only if it made the latest commits, or its branch waits to be merged.
    """
    session, git = standing.session, standing.git
    if standing.work or standing.recap or git.uncommitted:
        return True
    is_new_branch = all(other.session.branch != session.branch for other in told)
    waits = git.branch.fate is Fate.UNMERGED and is_new_branch and bool(git.commits)
    return waits or (not told and bool(git.commits))


def brief(standings: Sequence[Standing]) -> str:
    """Returns the text of the brief.

    The sessions share the lines evenly, and what one does not need goes to the latest.
    """
    blocks = [[_heading(one), *(f"- {shorten(line, MAX_LINE)}" for line in _lines(one))] for one in standings]
    while sum(map(len, blocks)) > MAX_LINES:
        max(reversed(blocks), key=len).pop()
    return "\n".join(line for block in blocks for line in block)


def _heading(standing: Standing) -> str:
    session = standing.session
    name = shorten(session.title, MAX_NAME)
    title = f" “{name}”" if name and not any(name.rstrip("…") in one.text for one in standing.work) else ""
    branch = f" on branch {shorten(session.branch, MAX_NAME)}" if session.branch not in ("", "HEAD") else ""
    state = "ended" if session.ended else "still open, last active"
    return (
        f"Session {session.session_id[:8]}{title}{branch}, {state} {session.last_turn_at.astimezone():%Y-%m-%d %H:%M}:"
    )


def _lines(standing: Standing) -> Iterator[str]:
    """Yields a session's lines of the brief, the most useful first, since the last may be cut."""
    git = standing.git
    yield from (one.text for one in standing.work[:1])
    if git.uncommitted:
        more = f" and {count} more" if (count := len(git.uncommitted[MAX_FILES:])) else ""
        yield f"Edited and still uncommitted: {', '.join(git.uncommitted[:MAX_FILES])}{more}"
    if now := "; ".join(_branch_now(standing)):
        yield f"In git now: {now}."
    yield from (one.text for one in standing.work[1:MAX_WORK])
    if standing.recap:
        yield f"The client's recap: {standing.recap}"
    if subjects := list(dict.fromkeys(shorten(commit.subject, MAX_NAME) for commit in reversed(git.commits))):
        yield f"Committed: {'; '.join(subjects[:MAX_COMMITS])}"


def _branch_now(standing: Standing) -> Iterator[str]:
    git, branch = standing.git, standing.session.branch
    name, trunk = shorten(branch, MAX_NAME), shorten(git.branch.trunk, MAX_NAME)
    match git.branch.fate:
        case Fate.MERGED:
            yield f"{name} has been merged into {trunk}"
        case Fate.UNMERGED:
            yield f"{name} has commits that {trunk} lacks"
        case Fate.DELETED:
            yield f"{name} no longer exists"
    if git.checked_out and git.checked_out != branch:
        yield f"the folder is on branch {shorten(git.checked_out, MAX_NAME)}"
