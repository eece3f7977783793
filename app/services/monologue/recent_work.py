"""Gathers what a project's recent sessions leave behind: its working memory, and the seeds for its next dream."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.agents.work_in_git import WorkInGit
from app.domain.dreams import Depth, RunState
from app.domain.monologue import PRIORITY, URGENT, OpenWork, Seed, WorkingMemory
from app.domain.repository import BranchNow, GitNow
from app.engines.monologue import endings, settling
from app.engines.monologue.brief import MAX_SESSIONS, REMEMBERED_FOR, Standing, brief, worth_telling
from app.engines.monologue.seeds import seeds_in
from app.engines.monologue.settling import SessionMemory
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.monologue.replay import Replay
from app.services.privacy.readable import Readable, readable_sessions
from app.store import cursors, suggestions
from app.store.tables import DreamRow, ProjectRow, SessionRow

SESSIONS_LOOKED_AT = 8
# For all of a brief's calls to git together.
GIT_PATIENCE_SECONDS = 10.0
GIT_PATIENCE_AT_START_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class SessionMemoryView:
    session_id: str
    branch: str
    last_turn_at: datetime
    ended: bool
    goals: list[str]
    open_questions: list[str]
    entities: list[str]


@dataclass(frozen=True, slots=True)
class WorkingMemoryView:
    goals: list[str]
    open_questions: list[str]
    entities: list[str]
    brief: str
    # The same, session by session.
    sessions: list[SessionMemoryView]


class RecentWork:
    """Combines the working memory of a project's latest sessions."""

    def __init__(self, context: Context, replay: Replay) -> None:
        self._context = context
        self._replay = replay

    def working_memory(self, project_id: int, git_patience: float = GIT_PATIENCE_SECONDS) -> WorkingMemoryView:
        """Returns where a project's work stands, checked against its repository as far as `git_patience` lasts."""
        with self._context.database.read() as db:
            sessions = [self._session_memory(one) for one in self._recent(db, project_id)]
            project = db.get(ProjectRow, project_id)
        told = _standings(sessions, WorkInGit(project.root if project else "", git_patience))
        views = list(map(_view, told))
        named = [*sessions[:1], *(standing.session for standing in told)]
        return WorkingMemoryView(
            list(dict.fromkeys(goal for view in views for goal in view.goals)),
            list(dict.fromkeys(question for view in views for question in view.open_questions)),
            list(dict.fromkeys(name for session in named for name in _entities(session))),
            brief(told),
            views,
        )

    def left_open(self, session_id: str) -> list[str]:
        """Returns the work that a session left open when it ended, whatever became of it later."""
        with self._context.database.read() as db:
            if (row := db.get(SessionRow, session_id)) is None:
                return []
            return [work.text for work in _left_open(self._replay.memory(db, row), row.title, row.branch)]

    def seeds(self, db: Session, project_id: int) -> list[Seed]:
        """Collects the seeds of the sessions that have gone on since the last micro dream, the latest first."""
        micro = select(func.max(DreamRow.started_at)).where(
            DreamRow.depth == Depth.MICRO, DreamRow.state == RunState.DONE
        )
        seeds: list[Seed] = []
        since = db.exec(micro.where(DreamRow.project_id == project_id)).one()
        for readable in self._recent(db, project_id):
            session = readable.session
            if since is None or (session.considered_at and session.considered_at > since):
                seeds += seeds_in(self._memory(readable), session.id)
                logged = db.exec(suggestions.with_turns().where(readable.turns))
                seeds += [
                    Seed(row.rule, row.quote, session.id, row.message_id)
                    for row, _ in logged
                    if PRIORITY[row.rule] < URGENT
                ]
        return seeds

    def _recent(self, db: Session, project_id: int) -> list[Readable]:
        query = select(SessionRow.id).where(SessionRow.last_turn_at > self._context.now() - REMEMBERED_FOR)
        own = query.where(SessionRow.project_id == project_id).order_by(col(SessionRow.last_turn_at).desc())
        readable = readable_sessions(self._context, db, db.exec(own).all(), project_id)
        return list(islice((one for one in readable if not one.is_empty), SESSIONS_LOOKED_AT))

    def _memory(self, readable: Readable) -> WorkingMemory:
        memory = self._replay.memory(readable.db, readable.session, None if readable.is_whole else readable.project_id)
        # What was under way when it went elsewhere may well have been finished there.
        return memory if readable.has_its_ending else replace(memory, steps=(), recap="")

    def _session_memory(self, readable: Readable) -> SessionMemory:
        row, memory = readable.session, self._memory(readable)
        folder, times = cursors.first_folder(readable.db, row.id), (row.started_at, row.last_turn_at)
        return SessionMemory(row.id, readable.title, readable.branch, folder, *times, row.ended_at is not None, memory)


def _left_open(memory: WorkingMemory, title: str, branch: str) -> list[OpenWork]:
    """Returns the open work redacted again, since it may have been stored before its kind of secret was known."""
    return [
        replace(work, text=redact(work.text), goal=redact(work.goal), question=redact(work.question))
        for work in endings.left_open(memory, title, branch)
    ]


def _standings(sessions: Sequence[SessionMemory], git: WorkInGit) -> list[Standing]:
    """Returns the sessions that have something to tell. Like those given, the latest comes first."""
    edited = [[str(Path(session.folder, path)) for path in reversed(session.memory.edited)] for session in sessions]
    uncommitted = git.uncommitted({path for paths in edited for path in paths})
    own = git.own_commits([commit for session in sessions for commit in session.memory.commits])
    told: list[Standing] = []
    for session, paths in zip(sessions, edited, strict=True):
        work = _left_open(session.memory, session.title, session.branch)
        work = settling.not_taken_over(work, session, sessions)
        commits = tuple(own[commit] for commit in session.memory.commits if commit in own)
        # A file belongs to the session that edited it last.
        files = tuple(uncommitted.pop(path) for path in paths if path in uncommitted)
        has_news = work or commits or files or session.memory.recap
        branch = git.branch(session.branch, commits) if has_news else BranchNow()
        now = GitNow(git.checked_out(session.folder), branch, commits, files)
        work = work and settling.not_done_in_git(work, session, now, git.commits_since(session.last_turn_at))
        if worth_telling(standing := Standing(session, work, now, session is sessions[0]), told):
            told.append(standing)
        if len(told) == MAX_SESSIONS:
            break
    return told


def _view(standing: Standing) -> SessionMemoryView:
    session = standing.session
    times = session.last_turn_at, session.ended
    return SessionMemoryView(
        session.session_id, session.branch, *times, standing.goals, standing.open_questions, _entities(session)
    )


def _entities(session: SessionMemory) -> list[str]:
    return list(reversed(session.memory.entities))
