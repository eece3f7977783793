"""Decides which new suggestions become notifications, and sends those."""

from collections.abc import Callable
from datetime import timedelta

from sqlmodel import col

from app.domain.monologue import Rule
from app.engines.monologue.interruptions import (
    NOT_SHOWN_IN_TRAY,
    UNDELIVERED,
    Notice,
    NotifyPolicy,
    reason_to_hold_back,
)
from app.services.base.context import Context
from app.services.monologue.suggestions import SuggestionView, view_suggestion
from app.store import suggestions
from app.store.tables import MuteRow, SuggestionRow, TurnRow


class Interruptions:
    """Sends or holds back notifications, and keeps the snooze and the muted rules."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._watching_since = context.now()
        # Set by the resident app. It returns whether the desktop took the notification.
        self.deliver: Callable[[SuggestionView], bool] = lambda _: False

    def decide_pending(self) -> None:
        limits, now = self._context.settings.current().notify, self._context.now()
        if now < self._watching_since:
            # The clock was set back, which would make all that is said now look like old history.
            self._watching_since = now - timedelta(seconds=30)
        with self._context.database.read() as db:
            pending = db.exec(suggestions.with_turns().where(col(SuggestionRow.held_back).is_(None))).all()
            if not pending:
                return
            notified = suggestions.with_turns().where(col(SuggestionRow.notified_at).is_not(None))
            sent = [_notice(*pair) for pair in db.exec(notified)]
            muted, snoozed = suggestions.muted_rules(db), suggestions.snoozed_until(db, now) is not None
        policy = NotifyPolicy(self._watching_since, muted, snoozed, limits.per_session, limits.per_day)
        for row, turn in reversed(pending):
            reason = reason_to_hold_back(_notice(row, turn), sent, policy, now)
            # Stored before it is sent, so that a crash in between cannot send it twice.
            with self._context.database.write() as db:
                stored = suggestions.get(db, row.id)
                stored.held_back, stored.needs_attention = reason or UNDELIVERED, reason not in NOT_SHOWN_IN_TRAY
                view = view_suggestion(db, stored, turn)
            if reason is None and self.deliver(view):
                sent.append(_notice(row, turn))
                with self._context.database.write() as db:
                    suggestions.get(db, row.id).sqlmodel_update({"held_back": "", "notified_at": now})

    def snooze(self, duration: timedelta) -> None:
        """Holds back notifications for a time. A duration of nothing ends a snooze."""
        with self._context.database.write() as db:
            db.merge(MuteRow(subject=suggestions.SNOOZE, until=self._context.now() + duration))

    def mute(self, rule: Rule, *, muted: bool = True) -> None:
        with self._context.database.write() as db:
            if muted:
                db.merge(MuteRow(subject=rule, until=None))
            elif row := db.get(MuteRow, rule):
                db.delete(row)


def _notice(row: SuggestionRow, turn: TurnRow) -> Notice:
    return Notice(row.rule, row.quote, turn.project_id, turn.session_id, row.at)
