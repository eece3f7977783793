"""Finds sessions and messages by their ids, and says why one may not be read."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from app.domain.errors import BadInput, NotFound, Refused
from app.engines.text import shorten
from app.services.base.context import Context
from app.services.privacy.off_the_record import reason_if_excluded
from app.services.privacy.readable import Readable, readable_sessions
from app.services.projects.sessions import SHORTEST_ID, ids_named
from app.store.tables import ProjectRow, SessionRow, TurnRow

LONGEST_ID = 80

_WHY_GONE = "It may have been forgotten, or be older than the record is kept for."


def sessions_of(project_id: int | None) -> list[ColumnElement[bool]]:
    """Returns the conditions, if any, that a session began in the project or went there."""
    went_there = (
        select(TurnRow.id).where(TurnRow.session_id == SessionRow.id, TurnRow.project_id == project_id).exists()
    )
    return [] if project_id is None else [(col(SessionRow.project_id) == project_id) | went_there]


def find_session(context: Context, db: Session, given: str, project_id: int | None) -> Readable:
    named = ids_named(db, select(SessionRow.id).where(*sessions_of(project_id)), col(SessionRow.id), given)
    where = "is stored" if project_id is None else "is stored for this project"
    found = _opened(context, db, _only(named, "session", given, where), project_id)
    if project_id is not None:
        _refuse_if_excluded(db, project_id)
    return found


def find_message(context: Context, within: Readable, given: str) -> tuple[Readable, list[TurnRow]]:
    """Returns the session that holds one of this session's messages, and the message's turns."""
    db, session, project_id = within.db, within.session, within.project_id
    ids, column = select(TurnRow.message_id), col(TurnRow.message_id)
    if project_id is not None:
        ids = ids.where(TurnRow.project_id == project_id)
    named = ids_named(db, ids.where(TurnRow.session_id == session.id), column, given)
    where = f"is stored in session {session.id[:SHORTEST_ID]}"
    message_id = _only(named or ids_named(db, ids, column, given), "message", given, where)
    rows = list(db.exec(select(TurnRow).where(column == message_id).order_by(col(TurnRow.id))))
    holder = _opened(context, db, rows[0].session_id, project_id)
    _refuse_if_excluded(db, rows[0].project_id)
    # What a fork shares with its original is stored once, under either, and was said while both went on.
    if holder.session.id != session.id and not session.started_at <= rows[0].at <= session.last_turn_at:
        raise NotFound(f"That message is not in session {session.id[:SHORTEST_ID]}.", f"It is in {holder.session.id}.")
    # A commit outlasts the rewind of the command that made it.
    if not (standing := [row for row in rows if not row.rewound]):
        raise Refused("That message was taken back by a rewind.", "The rest of its session can still be read.")
    return holder, standing


def _opened(context: Context, db: Session, session_id: str, project_id: int | None) -> Readable:
    if found := next(readable_sessions(context, db, [session_id], project_id), None):
        # A session goes on talking about the project where it began, wherever it moves.
        _refuse_if_excluded(db, found.session.project_id)
        return found
    raise Refused("That session is excluded.", "It was run with DORMOUSE_DISABLE=1.")


def _only(named: list[str], noun: str, given: str, where: str) -> str:
    quoted = f"“{shorten(given, LONGEST_ID)}”"
    if len(named) > 1:
        raise BadInput(f"More than one {noun} has an id that begins {quoted}.", f"Give more of it: {', '.join(named)}.")
    if not named:
        too_short = f"Give at least {SHORTEST_ID} characters of its id."
        raise NotFound(f"No {noun} {quoted} {where}.", too_short if len(given) < SHORTEST_ID else _WHY_GONE)
    return named[0]


def _refuse_if_excluded(db: Session, project_id: int) -> None:
    if reason := reason_if_excluded(db.get_one(ProjectRow, project_id)):
        raise Refused(reason, "Its conversations are not shown until its capture is switched on again.")
