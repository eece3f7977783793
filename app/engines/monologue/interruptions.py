"""Decides whether a suggestion may interrupt the person."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.domain.monologue import PRIORITY, URGENT, Rule

MAX_AGE_TO_NOTIFY = timedelta(minutes=10)
DAY = timedelta(days=1)

LOW_PRIORITY = "Its priority is low, so it is only logged and passed to the next dream."
OLD_HISTORY = "It did not happen just now, while the app was running."
MUTED = "You muted this rule."
ALREADY_ANSWERED = "You had already answered."
SNOOZED = "Notifications were snoozed."
SAID_BEFORE = "You have been notified of the same thing before."
SESSION_LIMIT = "This session has had its share of notifications."
DAY_LIMIT = "The last 24 hours have had their share of notifications."
UNDELIVERED = "No notification service took it."

# With these reasons, a suggestion does not show on the tray icon either.
NOT_SHOWN_IN_TRAY = (LOW_PRIORITY, OLD_HISTORY, MUTED, ALREADY_ANSWERED)


@dataclass(frozen=True, slots=True)
class Notice:
    """A suggestion that was, or might be, sent as a notification."""

    rule: Rule
    quote: str
    project_id: int
    session_id: str
    at: datetime

    def repeats(self, other: "Notice") -> bool:
        """Says whether this tells the person the same thing as another notice.

        The same error or question in another session holds up another agent, and so is news again.
        """
        place = "session_id" if self.rule is Rule.WAITING_ON_YOU else "project_id"
        return (self.rule, self.quote, getattr(self, place)) == (other.rule, other.quote, getattr(other, place))


@dataclass(frozen=True, slots=True)
class NotifyPolicy:
    """The settings and state that limit notifications."""

    watching_since: datetime
    muted: Collection[Rule]
    snoozed: bool
    per_session: int
    per_day: int


def reason_to_hold_back(notice: Notice, sent: Sequence[Notice], policy: NotifyPolicy, now: datetime) -> str | None:
    """Returns why a notice should not be sent, or None if it may be."""
    reasons = (
        (LOW_PRIORITY, PRIORITY[notice.rule] < URGENT),
        (OLD_HISTORY, notice.at < max(policy.watching_since, now - MAX_AGE_TO_NOTIFY)),
        (MUTED, notice.rule in policy.muted),
        (SNOOZED, policy.snoozed),
        (SAID_BEFORE, any(notice.repeats(other) for other in sent)),
        (SESSION_LIMIT, sum(other.session_id == notice.session_id for other in sent) >= policy.per_session),
        (DAY_LIMIT, sum(now - other.at < DAY for other in sent) >= policy.per_day),
    )
    return next((reason for reason, applies in reasons if applies), None)
