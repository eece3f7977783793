"""Shows suggestions to people, and carries out what they do with one."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from app.domain.errors import Refused
from app.domain.facts import Evidence, Speaker, Statement, Status
from app.domain.monologue import PRIORITY, TITLES, Rule
from app.engines.clauses import without_opener
from app.services.base.context import Context
from app.services.facts import ledger
from app.services.facts.decisions import Recorder
from app.services.facts.fact_entry import ADDED_SIGNIFICANCE, checked_text
from app.services.facts.fact_list import FactView, view_facts
from app.store import facts, suggestions, turns
from app.store.tables import CorrectionRow, ProjectRow, SuggestionRow, TurnRow

ATTENTION_LASTS = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class SuggestionView:
    id: int
    rule: Rule
    priority: int
    title: str
    reason: str
    quote: str
    project: str
    session_id: str
    message_id: str
    # Where the words that the reason quotes were said, while that turn is stored.
    earlier_session_id: str | None
    earlier_message_id: str | None
    turn_id: int
    at: datetime
    notified: bool
    held_back: str
    needs_attention: bool
    # The fact that a repeated correction was saved as.
    saved_as: int | None


@dataclass(frozen=True, slots=True)
class SavedRule(FactView):
    decision_id: int


def view_suggestion(db: Session, row: SuggestionRow, turn: TurnRow) -> SuggestionView:
    earlier = row.earlier_message_id
    return SuggestionView(
        row.id,
        row.rule,
        PRIORITY[row.rule],
        TITLES[row.rule],
        row.reason,
        row.quote,
        db.get_one(ProjectRow, turn.project_id).root,
        turn.session_id,
        row.message_id,
        turns.sessions_holding(db, [earlier]).get(earlier) if earlier else None,
        earlier,
        turn.id,
        row.at,
        row.notified_at is not None,
        row.held_back or "",
        row.needs_attention,
        row.saved_as,
    )


def needing_attention(db: Session, now: datetime) -> list[SuggestionView]:
    recent = suggestions.with_turns().where(
        col(SuggestionRow.needs_attention), SuggestionRow.at > now - ATTENTION_LASTS
    )
    muted = suggestions.muted_rules(db)
    return [view_suggestion(db, row, turn) for row, turn in db.exec(recent).all() if row.rule not in muted]


class Suggestions:
    """Lists and dismisses suggestions, and turns a repeated correction into a fact."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def recent(self, project_id: int | None, limit: int | None = None) -> list[SuggestionView]:
        query = suggestions.with_turns().limit(limit)
        with self._context.database.read() as db:
            found = db.exec(query if project_id is None else query.where(TurnRow.project_id == project_id)).all()
            return [view_suggestion(db, *pair) for pair in found]

    def dismiss(self, suggestion_id: int) -> None:
        with self._context.database.write() as db:
            suggestions.get(db, suggestion_id).needs_attention = False

    def save_as_rule(self, suggestion_id: int, text: str = "") -> SavedRule:
        """Makes a repeated correction an active fact, as a decision that can be undone."""
        now = self._context.now()
        with self._context.database.write() as db:
            row, recorder = suggestions.get(db, suggestion_id), Recorder(db, now)
            # As a candidate first, which is what an undo leaves if the person has said it again since.
            fact = recorder.add(*_as_candidate(db, row, text, now))
            with recorder.watching([fact]):
                if fact.status is not Status.ACTIVE:
                    facts.set_status(db, fact, Status.ACTIVE, now, "saved as a rule")
                fact.reviewed_at, row.saved_as = now, fact.id
            decision = recorder.record("save-rule", suggestion_id=row.id)
            [view] = view_facts(db, [fact], now)
        return SavedRule(**{field.name: getattr(view, field.name) for field in fields(view)}, decision_id=decision.id)

    def propose(self, suggestion_id: int) -> int:
        """Makes a repeated correction a candidate, so that what is then decided about it can be undone."""
        now = self._context.now()
        with self._context.database.write() as db:
            return ledger.record(db, *_as_candidate(db, suggestions.get(db, suggestion_id), "", now), now).id


def corrections_behind(db: Session, row: SuggestionRow) -> list[Evidence]:
    """Returns both times that a repeated correction was said, the earlier first."""
    both = col(TurnRow.message_id).in_([row.message_id, row.earlier_message_id])
    said = db.exec(select(CorrectionRow.text, TurnRow).join(TurnRow).where(both).order_by(col(TurnRow.at)))
    return [Evidence(Speaker.USER, quote, turn.at, turn.session_id, turn.message_id) for quote, turn in said]


def _as_candidate(db: Session, row: SuggestionRow, text: str, now: datetime) -> tuple[int, Statement]:
    """Gives a repeated correction's project and statement, and marks it as dealt with."""
    if row.rule is not Rule.REPEATED_CORRECTION:
        raise Refused("Only a repeated correction can be saved as a rule.", "Use `dormouse facts add`.")
    wording = checked_text(text or without_opener(row.quote))
    cited = tuple(corrections_behind(db, row)) or (Evidence(Speaker.USER, wording, now),)
    row.needs_attention = False
    statement = Statement(wording, cited, Status.CANDIDATE, significance=ADDED_SIGNIFICANCE)
    return db.get_one(TurnRow, row.turn_id).project_id, statement
