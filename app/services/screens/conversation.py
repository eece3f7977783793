"""Opens a session to be read: what it was about and left behind, and a page of its turns."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from typing import TypeVar

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from app.agents.registry import READERS
from app.domain.errors import BadInput
from app.domain.projects import is_inside
from app.domain.turns import Turn, TurnKind
from app.engines.paging import TURN_CHARACTERS, TurnView, page
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.monologue.recent_work import RecentWork
from app.services.screens.by_id import find_message, find_session
from app.store import cursors, turns
from app.store.tables import ProjectRow, SessionRow, TurnRow

# Of the size, for the files and for the commits.
LIST_SHARE = 0.1
COMMIT_CHARACTERS = 90

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Stretch:
    """Which of a session's turns are wanted. With no message named, they are its first."""

    size: int
    around: str | None = None
    before: str | None = None
    after: str | None = None
    # Characters of the message `around` that have been read already.
    skip: int = 0
    # Without them there are no edits, and only the commands that met an error.
    commands: bool = True


@dataclass(frozen=True, slots=True)
class SessionCommit:
    hash: str
    subject: str
    message_id: str


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    title: str
    project: str
    branch: str
    agent: str
    started_at: datetime
    last_turn_at: datetime
    ended: bool
    open: list[str]
    # Empty once the agent's own transcript is gone.
    resume: str
    # Both lists are cut to their share of the size.
    files: list[str]
    file_count: int
    commits: list[SessionCommit]
    commit_count: int
    # The whole id of the message that the turns are around.
    hit: str | None
    earlier_turns: int
    later_turns: int
    turns: list[TurnView]


def open_conversation(
    context: Context, recent_work: RecentWork, session_id: str, project_id: int | None, wanted: Stretch
) -> Conversation:
    """Returns a page of a session, or of the one that a fork has handed the message to."""
    named = [message for message in (wanted.around, wanted.before, wanted.after) if message]
    if len(named) > 1:
        raise BadInput("Turns are either around a message, before it or after it.", "Give one of the three.")
    if wanted.skip and not wanted.around:
        raise BadInput("Only the message that the turns are around can be skipped into.", "Name that message too.")
    message: list[TurnRow] = []
    with context.database.read() as db:
        found = find_session(context, db, session_id, project_id)
        if named:
            found, message = find_message(context, found, named[0])
        session, readable = found.session, found.turns
        root = db.get_one(ProjectRow, project_id or session.project_id).root
        files, commits = _files(db, readable, root), _commits(db, readable)
        listed_files, files_size = _within(files, lambda path: len(path) + 4, wanted.size)
        listed_commits, commits_size = _within(commits, lambda one: len(one.subject) + COMMIT_CHARACTERS, wanted.size)
        shown, earlier, later = _page(db, readable, message, wanted, wanted.size - files_size - commits_size)
        title, branch, is_whole = found.title_or_request, found.branch, found.is_whole
        resume = _resume_command(db, session)
    return Conversation(
        session.id,
        title,
        root,
        branch,
        session.agent,
        session.started_at,
        session.last_turn_at,
        session.ended_at is not None,
        recent_work.left_open(session.id) if is_whole else [],
        resume,
        listed_files,
        len(files),
        listed_commits,
        len(commits),
        message[0].message_id if wanted.around else None,
        earlier,
        later,
        shown,
    )


def _page(
    db: Session, readable: ColumnElement[bool], message: list[TurnRow], wanted: Stretch, size: int
) -> tuple[list[TurnView], int, int]:
    """Returns the turns that fit, and how many more there are before them and after them."""
    # Forgetting leaves a turn in its place, without its words.
    has_words = (col(TurnRow.text) != "") | (col(TurnRow.kind) == TurnKind.INTERRUPTION)
    told, place = readable & (col(TurnRow.kind) != TurnKind.WAIT) & has_words, col(TurnRow.id)
    if not wanted.commands:
        told &= col(TurnRow.kind).not_in([TurnKind.COMMAND, TurnKind.EDIT]) | (col(TurnRow.context) != "")
    first, last = (message[0].id, message[-1].id) if message else (0, 0)
    nearest = select(TurnRow).where(told).limit(size // TURN_CHARACTERS + 1)
    earlier = [] if wanted.after else db.exec(nearest.where(place < first).order_by(place.desc())).all()[::-1]
    later = [] if wanted.before else db.exec(nearest.where(place > last).order_by(place)).all()
    hit = ([row for row in message if row.kind is not TurnKind.WAIT] or message) if wanted.around else []
    before, middle, after = ([_redacted(row) for row in rows] for rows in (earlier, hit, later))
    if wanted.skip and wanted.skip >= (length := sum(len(turn.text) for turn in middle)):
        raise BadInput(f"That message has only {length:,} characters.", "Skip fewer.")
    shown = page(before, middle, after, size, wanted.skip)
    on_page = {turn.message_id for turn in shown}
    ids = [row.id for row in (*earlier, *hit, *later) if row.message_id in on_page]
    start, end = (ids[0], ids[-1]) if ids else (last + 1, last) if wanted.after else (first, first - 1)
    count = select(func.count()).select_from(TurnRow).where(told)
    return shown, db.exec(count.where(place < start)).one(), db.exec(count.where(place > end)).one()


def _redacted(row: TurnRow) -> Turn:
    """Returns a turn redacted again, since it may have been stored before its kind of secret was known."""
    return replace(turns.as_turn(row), text=redact(row.text), context=redact(row.context))


def _files(db: Session, readable: ColumnElement[bool], root: str) -> list[str]:
    edits = select(TurnRow.text).where(readable, TurnRow.kind == TurnKind.EDIT).order_by(col(TurnRow.id))
    paths = (path[len(root) + 1 :] if is_inside(path, root) else path for path in db.exec(edits) if path)
    return [redact(path) for path in dict.fromkeys(paths)]


def _commits(db: Session, readable: ColumnElement[bool]) -> list[SessionCommit]:
    rows = db.exec(select(TurnRow).where(readable, TurnRow.kind == TurnKind.COMMIT).order_by(col(TurnRow.id)))
    return [SessionCommit(row.context, redact(row.text), row.message_id) for row in rows]


def _within(items: list[Item], cost: Callable[[Item], int], size: int) -> tuple[list[Item], int]:
    """Returns the first items, as many as fit in a list's share of the size, and what they take."""

    fitting = [total for total in accumulate(map(cost, items)) if total <= size * LIST_SHARE]
    return items[: len(fitting)], max(fitting, default=0)


def _resume_command(db: Session, session: SessionRow) -> str:
    on_disk = [one for one in cursors.of_sessions(db, [session.id])[session.id] if os.path.isfile(one.path)]  # noqa: PTH113
    reader = next((reader for reader in READERS if reader.name == session.agent), None)
    # The id is a file's name, which a client would take for an option if it began with a dash.
    if not (on_disk and reader and session.id[0].isalnum()):
        return ""
    latest = max(on_disk, key=lambda cursor: cursor.modified)
    return reader.resuming(session.id, latest.path, latest.reader_state).command_line()
