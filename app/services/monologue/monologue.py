"""Runs the rules over each new turn, and stores what they say."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, SQLModel, col, select

from app.agents.claude.live import BUSY, DEAD, WAITING, live_sessions
from app.domain.monologue import Suggestion
from app.domain.turns import OpenCall, TurnKind
from app.engines.breach import PLANS_CHECKED_FOR
from app.engines.monologue.interruptions import ALREADY_ANSWERED
from app.engines.monologue.rules import blocked, think
from app.engines.plans import stated_plans
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.base.setbacks import Setbacks
from app.services.monologue.interruptions import Interruptions
from app.services.monologue.replay import Replay, corrections_elsewhere
from app.store import suggestions, turns
from app.store.tables import CorrectionRow, PlanRow, SessionRow, SuggestionRow, TurnRow

SHOW_PROGRESS_FROM_SESSIONS = 10


class Monologue:
    """Follows the sessions that have new turns. Only the capture pass calls it, so no turn comes or goes meanwhile."""

    def __init__(self, context: Context, replay: Replay, interruptions: Interruptions) -> None:
        self._context = context
        self._replay = replay
        self._interruptions = interruptions
        self._setbacks = Setbacks(context, "Following session")
        # The revision at which there was last nothing to do. While it stands, no session need be looked at.
        self._idle_at: int | None = None

    def catch_up(self) -> None:
        """Runs the rules over unseen turns, notices agents that are kept waiting, and sends what is due."""
        if (revision := self._context.activity.revision) == self._idle_at:
            return
        unseen = select(TurnRow.id).where(
            TurnRow.session_id == SessionRow.id, TurnRow.id > SessionRow.considered_through
        )
        with self._context.database.read() as db:
            # Oldest first, so that a correction meets the ones before it.
            behind = db.exec(select(SessionRow).where(unseen.exists()).order_by(col(SessionRow.started_at))).all()
        self._setbacks.keep_only({session.id for session in behind})
        with self._context.activity.task("monologue") as report:
            for done, session in enumerate(behind):
                if self._context.activity.stopping.is_set():
                    return
                if len(behind) >= SHOW_PROGRESS_FROM_SESSIONS:
                    report("Following sessions", done, len(behind))
                if not self._setbacks.is_waiting(session.id):
                    with self._setbacks.attempt(session.id, session.id[:8]):
                        self._follow(session)
        with self._context.database.read() as db:
            held = db.exec(select(SessionRow).where(col(SessionRow.open_call) != {})).all()
        self._notice_waits(held)
        self._interruptions.decide_pending()
        self._idle_at = None if held else revision

    def _follow(self, session: SessionRow) -> None:
        now = self._context.now()
        with self._context.database.read() as db:
            memory, corrections = self._replay.memory(db, session), corrections_elsewhere(db, session)
            rows = turns.not_rewound(db, session.id, after=session.considered_through)
        noted: list[SQLModel] = []
        spoken: list[SuggestionRow] = []
        for row in rows:
            turn = turns.as_turn(row)
            memory, thoughts = think(memory, turn, corrections)
            held_back = ALREADY_ANSWERED if turn.kind is TurnKind.WAIT else None
            spoken += [_row(thought, row.id, held_back) for thought in thoughts if isinstance(thought, Suggestion)]
            if memory.correction and memory.correction.message_id == turn.message_id:
                noted.append(CorrectionRow(turn_id=row.id, text=memory.correction.text))
            if now - turn.at < PLANS_CHECKED_FOR:
                noted += [PlanRow(turn_id=row.id, text_hash=text_hash(plan), text=plan) for plan in stated_plans(turn)]
        with self._context.database.write() as db:
            for new in noted:
                db.merge(new)
            if any(row.kind not in (TurnKind.RECAP, TurnKind.ERROR) for row in rows):
                suggestions.end_waits(db, session.id)
            for suggestion in spoken:
                suggestions.add_new(db, suggestion, session.id)
            stored = db.get_one(SessionRow, session.id)
            stored.considered_through, stored.considered_at = turns.last_id(db, session.id), now

    def _notice_waits(self, held: Sequence[SessionRow]) -> None:
        clients = live_sessions(self._context.claude.root) if held else {}
        for session in held:
            wait = _long_wait(session, clients.get(session.id), self._context.now())
            if wait or session.ended_at:
                with self._context.database.write() as db:
                    _close_wait(db, session, wait)


def _long_wait(session: SessionRow, client: str | None, now: datetime) -> Suggestion | None:
    call = OpenCall.from_saved(session.open_call)
    if client != WAITING and (client in (BUSY, DEAD) or not call.needs_person):
        return None
    thought = blocked(call.request, call.message_id, call.at, session.ended_at or now)
    if not isinstance(thought, Suggestion):
        return None
    # An agent that is still waiting is news now, however long ago it asked.
    return replace(thought, at=now) if client == WAITING or session.ended_at is None else thought


def _close_wait(db: Session, session: SessionRow, wait: Suggestion | None) -> None:
    db.get_one(SessionRow, session.id).open_call = {}
    if wait and (last_turn := turns.last_id(db, session.id)):
        suggestions.add_new(db, _row(wait, last_turn, None), session.id)


def _row(suggestion: Suggestion, turn_id: int, held_back: str | None) -> SuggestionRow:
    return SuggestionRow(
        turn_id=turn_id,
        rule=suggestion.rule,
        message_id=suggestion.message_id,
        reason=suggestion.reason,
        quote=suggestion.quote,
        earlier_message_id=suggestion.earlier.message_id if suggestion.earlier else None,
        at=suggestion.at,
        held_back=held_back,
    )
