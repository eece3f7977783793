"""Stores a transcript's events as sessions and turns."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from app.domain.turns import MemoryWrite, OpenCall, Retraction, Title, TranscriptEvent, Turn, TurnKind
from app.engines.summary import summarise
from app.services import ledger
from app.services.pause import said_while_paused
from app.services.projects import project_for
from app.store import projects, search, turns
from app.store.tables import CursorRow, ProjectRow, SessionRow, TurnRow

AGENT = "claude-code"


def store_events(
    db: Session, events: Sequence[TranscriptEvent], session_id: str, file_modified: float, now: datetime
) -> None:
    if not events:
        return
    paused = said_while_paused(db)
    retracted = {event.message_id for event in events if isinstance(event, Retraction)}
    said = [e for e in events if isinstance(e, Turn) and e.message_id not in retracted and not paused(e.at)]
    if retracted:
        ledger.withdraw(db, retracted)
        db.exec(delete(TurnRow).where(col(TurnRow.message_id).in_(retracted)))
    session = db.get(SessionRow, session_id) or (_open_session(db, said[0], now) if said else None)
    if session is None:
        return
    if _store_turns(db, session, said, file_modified, now):
        # A copied history has fresh files and old rows; its sessions are not live.
        backfilled = projects.milestone(db, projects.FIRST_BACKFILL) is not None
        grew_at = min(now, datetime.fromtimestamp(file_modified, UTC))
        session.active_at = grew_at if backfilled else min(grew_at, session.last_turn_at)
        session.ended_at = None
    for event in events:
        if isinstance(event, Title) and not paused(
            max(session.last_turn_at, datetime.fromtimestamp(file_modified, UTC))
        ):
            session.title = event.text
        elif isinstance(event, MemoryWrite) and (project := projects.holding(db, event.folder)):
            project.memory_slug = event.memory_slug
    _summarise(db, session)


def store_open_call(db: Session, session_id: str, call: dict[str, Any]) -> None:
    if session := db.get(SessionRow, session_id):
        session.open_call = {} if call and said_while_paused(db)(OpenCall.from_saved(call).at) else call


def _open_session(db: Session, first: Turn, now: datetime) -> SessionRow:
    session = SessionRow(
        id=first.session_id,
        project_id=project_for(db, first.folder, now).id,
        agent=AGENT,
        started_at=first.at,
        last_turn_at=first.at,
        active_at=first.at,
        ended_at=first.at,
    )
    db.add(session)
    db.flush()
    return session


def _store_turns(db: Session, session: SessionRow, said: list[Turn], file_modified: float, now: datetime) -> bool:
    holders = turns.holders(db, {turn.message_id for turn in said})
    _claim_from_forks(db, session, holders, file_modified)
    fresh = list({(turn.message_id, turn.part): turn for turn in said if turn.message_id not in holders}.values())
    session.last_turn_at = max([session.last_turn_at, *(turn.at for turn in said)])
    if not fresh:
        return False
    home = db.get_one(ProjectRow, session.project_id)
    places = {folder: project_for(db, folder, now, home) for folder in dict.fromkeys(turn.folder for turn in fresh)}
    for folder in {turn.folder for turn in fresh if turn.branch not in ("", "HEAD")}:
        places[folder].has_branches = True
    turns.add(db, [(turn, places[turn.folder].id) for turn in fresh])
    session.branch = fresh[-1].branch
    if any(turn.kind is TurnKind.PROMPT for turn in fresh):
        ledger.withdraw(db, turns.mark_rewound(db, session.id))
    return True


def _claim_from_forks(db: Session, session: SessionRow, holders: dict[str, str], file_modified: float) -> None:
    """Newest first, a fork is read before its original. The copied turns go back to the older file's session."""
    for other in set(holders.values()) - {session.id}:
        if file_modified < (db.exec(select(func.max(CursorRow.modified)).where(CursorRow.name == other)).one() or 0):
            turns.hand_over(db, [message for message, holder in holders.items() if holder == other], session.id)
            _summarise(db, db.get_one(SessionRow, other))


def _summarise(db: Session, session: SessionRow) -> None:
    session.summary = summarise(session.title, turns.opening_prompts(db, session.id), turns.last_reply(db, session.id))
    search.forget_session(db, session.id)
