"""Stores what was read as sessions and turns."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.agents.reader import Reader, ReaderState
from app.domain.turns import MemoryWrite, Presence, Retraction, Title, ToolOutput, Turn, TurnKind
from app.services.capture.outputs import store_outputs
from app.services.capture.withholding import Withholding
from app.services.facts import ledger
from app.services.projects.folders import project_for
from app.services.projects.sessions import summary_of
from app.store import cursors, projects, turns
from app.store.sql import run
from app.store.tables import ProjectRow, SessionRow, TurnRow
from app.system.settings import Settings

# Project ids by folder, whether it was on a branch, and the session's own project. They hold for one pass.
ProjectIds = dict[tuple[str, bool, int | None], int]


class Journal:
    """Writes sessions and turns. It lives for one transaction, which may take in many transcripts."""

    def __init__(self, db: Session, settings: Settings, now: datetime, project_ids: ProjectIds) -> None:
        self._db = db
        self._settings = settings
        self._now = now
        self._withholding = Withholding(db, now, settings.record.kept_from(now))
        self._backfilled = projects.is_history_read(db)
        self._sessions: dict[str, SessionRow] = {}
        self._project_ids = project_ids
        # New sessions are written together at the end, after their turns.
        run(db, "PRAGMA defer_foreign_keys = ON")

    def load_sessions(self, session_ids: Collection[str]) -> None:
        """Loads, in one query, the stored sessions that are about to be written to."""
        known = self._db.exec(select(SessionRow).where(col(SessionRow.id).in_(session_ids)))
        self._sessions |= {row.id: row for row in known}

    def store_events(self, reader: Reader[Any], file_modified: float) -> None:
        """Stores what a reader has found, except what is off the record."""
        grew_at = datetime.fromtimestamp(max(0, min(file_modified, self._now.timestamp())), UTC)
        events = self._withholding.leave_out(reader, grew_at)
        retracted = {event.message_id for event in events if isinstance(event, Retraction)}
        said = [event for event in events if isinstance(event, Turn) and event.message_id not in retracted]
        session = self._sessions.get(reader.session_id)
        if session is None:
            if not said:
                return
            session = self._open_session(reader.name, said[0])
            self._note_repository(session, reader.state)
        if retracted:
            ledger.withdraw(self._db, retracted)
            self._db.exec(delete(TurnRow).where(col(TurnRow.message_id).in_(retracted)))
        if said and self._store_turns(session, said, file_modified):
            # A copied history has fresh files and old rows; its sessions are not live.
            session.active_at = grew_at if self._backfilled else min(grew_at, session.last_turn_at)
            session.ended_at = None
        elif retracted and not turns.last_id(self._db, session.id):
            self._db.delete(self._sessions.pop(session.id))
            return
        self._follow(session, [event for event in events if not isinstance(event, Turn)])
        session.open_call = reader.open_call()
        if events:
            self._summarise(session)

    def _follow(self, session: SessionRow, events: list[Any]) -> None:
        if titles := [event.text for event in events if isinstance(event, Title)]:
            session.title = titles[-1]
        for event in events:
            if isinstance(event, MemoryWrite) and (project := projects.holding(self._db, event.folder)):
                project.memory_slug = event.memory_slug
            elif isinstance(event, Presence):
                # A client that was seen and is not running has gone, so the next pass ends its session.
                session.client_seen = event.closed and session.ended_at is None
        outputs = (event for event in events if isinstance(event, ToolOutput))
        for folder, there in groupby(outputs, lambda output: output.folder):
            project_id = self._project_id(folder, "", session.project_id)
            store_outputs(self._db, list(there), project_id, session.id, self._settings)

    def _open_session(self, agent: str, first: Turn) -> SessionRow:
        session = self._sessions[first.session_id] = SessionRow(
            id=first.session_id,
            project_id=self._project_id(first.folder, first.branch, None),
            agent=agent,
            started_at=first.at,
            last_turn_at=first.at,
            active_at=first.at,
            ended_at=first.at,
        )
        self._db.add(session)
        return session

    def _note_repository(self, session: SessionRow, state: ReaderState) -> None:
        """Keeps what a transcript says of the repository of a folder that was never seen on disk."""
        if not (state.remote or state.commit):
            return
        project = self._db.get_one(ProjectRow, session.project_id)
        if not project.is_checkout:
            project.origin, project.last_commit = project.origin or state.remote, project.last_commit or state.commit

    def _project_id(self, folder: str, branch: str, home_id: int | None) -> int:
        on_a_branch = branch not in ("", "HEAD")
        if (key := (folder, on_a_branch, home_id)) not in self._project_ids:
            home = self._db.get(ProjectRow, home_id) if home_id else None
            project = project_for(self._db, folder, self._now, home)
            project.has_branches |= on_a_branch
            self._project_ids[key] = self._project_ids[folder, on_a_branch, home_id or project.id] = project.id
        return self._project_ids[key]

    def _store_turns(self, session: SessionRow, said: list[Turn], file_modified: float) -> bool:
        holders = turns.sessions_holding(self._db, {turn.message_id for turn in said})
        self._claim_from_forks(session, holders, file_modified)
        session.last_turn_at = max(session.last_turn_at, *(turn.at for turn in said))
        fresh: dict[tuple[str, int], Turn] = {}
        for turn in said:
            if turn.message_id not in holders:
                fresh.setdefault((turn.message_id, turn.part), turn)
        if not fresh:
            return False
        moves = {(turn.folder, turn.branch): turn for turn in fresh.values()}.values()
        project_ids = {turn.folder: self._project_id(turn.folder, turn.branch, session.project_id) for turn in moves}
        turns.add(self._db, fresh.values(), project_ids)
        session.branch = next(reversed(fresh.values())).branch or session.branch
        prompted = any(turn.kind is TurnKind.PROMPT for turn in fresh.values())
        if prompted and (abandoned := turns.mark_rewound(self._db, session.id, len(fresh))):
            ledger.withdraw(self._db, abandoned)
        return True

    def _claim_from_forks(self, session: SessionRow, holders: dict[str, str], file_modified: float) -> None:
        """Gives the turns that a fork copied back to the session of the older file.

        Files are read newest first, so a fork comes before its original.
        """
        for other in set(holders.values()) - {session.id}:
            if file_modified < cursors.last_modified(self._db, other):
                copied = [message for message, holder in holders.items() if holder == other]
                turns.hand_over(self._db, copied, session.id)
                self._summarise(self._db.get_one(SessionRow, other))

    def _summarise(self, session: SessionRow) -> None:
        session.summary = summary_of(self._db, session)
