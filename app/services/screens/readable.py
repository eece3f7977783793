"""Finds sessions and messages by their ids, and decides which of their turns may be read.

A project may read the sessions that began in it and, of any other, the turns that were said in it.
"""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from app.domain.errors import BadInput, NotFound, Refused
from app.domain.turns import TurnKind
from app.engines.summary import what_was_asked
from app.engines.text import shorten
from app.services.privacy.off_the_record import reason_if_excluded
from app.services.projects.sessions import SHORTEST_ID, ids_named
from app.store.tables import ProjectRow, SessionRow, TurnRow

OPENING_PROMPTS = 8
LONGEST_ID = 80

_WHY_GONE = "It may have been forgotten, or be older than the record is kept for."


def is_readable(session: SessionRow, project_id: int | None) -> ColumnElement[bool]:
    """Returns the condition that a turn is this session's, still stands, and may be read from the project."""
    return (col(TurnRow.session_id) == session.id) & ~col(TurnRow.rewound) & _is_allowed(session, project_id)


def is_withheld(db: Session, session: SessionRow, project_id: int | None) -> bool:
    """Says whether some of a session may not be read, and so neither may what sums it up."""
    hidden = select(TurnRow.id).where(TurnRow.session_id == session.id, ~_is_allowed(session, project_id))
    return db.exec(hidden.limit(1)).first() is not None


def title_of(db: Session, session: SessionRow, project_id: int | None) -> str:
    """Returns a session's own title, or else what was asked in it."""
    if session.title and not is_withheld(db, session, project_id):
        return session.title
    typed = col(TurnRow.kind).in_([TurnKind.PROMPT, TurnKind.ARGUMENTS])
    prompts = select(TurnRow.text).where(is_readable(session, project_id), typed).order_by(col(TurnRow.id))
    return what_was_asked(db.exec(prompts.limit(OPENING_PROMPTS)).all())


def sessions_of(project_id: int | None) -> list[ColumnElement[bool]]:
    """Returns the conditions, if any, that a session began in the project or went there."""
    went_there = (
        select(TurnRow.id).where(TurnRow.session_id == SessionRow.id, TurnRow.project_id == project_id).exists()
    )
    return [] if project_id is None else [(col(SessionRow.project_id) == project_id) | went_there]


def find_session(db: Session, given: str, project_id: int | None) -> SessionRow:
    named = ids_named(db, select(SessionRow.id).where(*sessions_of(project_id)), col(SessionRow.id), given)
    where = "is stored" if project_id is None else "is stored for this project"
    session = db.get_one(SessionRow, _only(named, "session", given, where))
    _refuse_if_excluded(db, session.project_id)
    return session


def find_message(
    db: Session, session: SessionRow, given: str, project_id: int | None
) -> tuple[SessionRow, list[TurnRow]]:
    """Returns the session that holds one of this session's messages, and the message's turns."""
    ids, column = select(TurnRow.message_id).join(SessionRow), col(TurnRow.message_id)
    if project_id is not None:
        ids = ids.where((col(TurnRow.project_id) == project_id) | (col(SessionRow.project_id) == project_id))
    named = ids_named(db, ids.where(TurnRow.session_id == session.id), column, given)
    where = f"is stored in session {session.id[:SHORTEST_ID]}"
    message_id = _only(named or ids_named(db, ids, column, given), "message", given, where)
    rows = list(db.exec(select(TurnRow).where(column == message_id).order_by(col(TurnRow.id))))
    holder = db.get_one(SessionRow, rows[0].session_id)
    for said_in in (holder.project_id, rows[0].project_id):
        _refuse_if_excluded(db, said_in)
    # What a fork shares with its original is stored once, under either, and was said while both went on.
    if holder.id != session.id and not session.started_at <= rows[0].at <= session.last_turn_at:
        raise NotFound(f"That message is not in session {session.id[:SHORTEST_ID]}.", f"It is in {holder.id}.")
    # A commit outlasts the rewind of the command that made it.
    if not (standing := [row for row in rows if not row.rewound]):
        raise Refused("That message was taken back by a rewind.", "The rest of its session can still be read.")
    return holder, standing


def _is_allowed(session: SessionRow, project_id: int | None) -> ColumnElement[bool]:
    included = col(TurnRow.project_id).in_(select(ProjectRow.id).where(ProjectRow.capture))
    return included if project_id in (None, session.project_id) else included & (col(TurnRow.project_id) == project_id)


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
