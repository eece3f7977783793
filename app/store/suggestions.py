"""Stores what the monologue said, the corrections that it compares with, and what the person has muted."""

from datetime import datetime

from sqlmodel import Session, and_, col, func, or_, select
from sqlmodel.sql.expression import Select

from app.domain.errors import NotFound
from app.domain.monologue import Rule
from app.store.tables import CorrectionRow, MuteRow, SuggestionRow, TurnRow

SNOOZE = "all"
# An API error ends in a request id that is new each time.
SAME_UP_TO = 120


def get(db: Session, suggestion_id: int) -> SuggestionRow:
    if row := db.get(SuggestionRow, suggestion_id):
        return row
    raise NotFound(f"There is no suggestion {suggestion_id}.", "See `dormouse monologue`.")


def with_turns() -> Select[SuggestionRow, TurnRow]:
    """Returns the query for suggestions with their turns, newest first."""
    query = select(SuggestionRow, TurnRow).join(TurnRow)
    return query.order_by(col(SuggestionRow.at).desc(), col(SuggestionRow.id).desc())


def add_new(db: Session, row: SuggestionRow, session_id: str) -> None:
    """Adds a suggestion, unless its rule has spoken about that message, or said the same thing in that session."""
    same_words = and_(
        TurnRow.session_id == session_id, func.substr(SuggestionRow.quote, 1, SAME_UP_TO) == row.quote[:SAME_UP_TO]
    )
    said = with_turns().where(
        SuggestionRow.rule == row.rule, or_(SuggestionRow.message_id == row.message_id, same_words)
    )
    if not db.exec(said.limit(1)).first():
        db.add(row)


def end_waits(db: Session, session_id: str) -> None:
    """Stops a session's "waiting on you" suggestions from asking for attention."""
    waits = with_turns().where(SuggestionRow.rule == Rule.WAITING_ON_YOU, col(SuggestionRow.needs_attention))
    for row, _ in db.exec(waits.where(TurnRow.session_id == session_id)):
        row.needs_attention = False


def corrections(db: Session, project_id: int, outside_session: str, limit: int) -> list[tuple[str, TurnRow]]:
    """Returns the corrections made in a project's other sessions, with their turns, newest first."""
    query = select(CorrectionRow.text, TurnRow).join(TurnRow).where(TurnRow.project_id == project_id)
    # Without this SQLite goes through every turn, and not only the few that are corrections.
    query = query.where(col(TurnRow.id).in_(select(CorrectionRow.turn_id)))
    others = query.where(TurnRow.session_id != outside_session, ~col(TurnRow.rewound))
    return list(db.exec(others.order_by(col(TurnRow.at).desc()).limit(limit)))


def snoozed_until(db: Session, now: datetime) -> datetime | None:
    row = db.get(MuteRow, SNOOZE)
    return row.until if row and row.until and row.until > now else None


def muted_rules(db: Session) -> list[Rule]:
    return [Rule(subject) for subject in db.exec(select(MuteRow.subject).where(MuteRow.subject != SNOOZE))]
