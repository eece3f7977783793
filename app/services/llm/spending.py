"""Records what the language model has used, and keeps it within the daily caps."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import func
from sqlmodel import Session, col, delete, select, update

from app.domain.errors import Unavailable
from app.models.chat.endpoint import Endpoint
from app.models.chat.prices import dollars
from app.services.base.context import Context
from app.store.tables import SpendRow
from app.system.settings import LanguageModelSettings

# A request is booked with this much reply. Booking the longest possible would refuse many that fit under the cap.
USUAL_REPLY_TOKENS = 500


class CapReached(Unavailable):
    pass


@dataclass(frozen=True, slots=True)
class Spent:
    requests: int
    input_tokens: int
    output_tokens: int
    # None if the price of any request is unknown.
    dollars: float | None
    # Of the requests whose price is known.
    known_dollars: float


class Spending:
    """Books each request's tokens and cost, and refuses one that would pass a cap."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def in_last(self, days: int) -> Spent:
        """Returns what was spent in so many calendar days by the local clock, today included."""
        with self._context.database.read() as db:
            return self._spent(db, days)

    def reserve(self, settings: LanguageModelSettings, purpose: str, read: int) -> int:
        """Books an estimate before the request, so that one cut off by a crash, or made beside it, counts too."""
        cost = dollars(settings, read, USUAL_REPLY_TOKENS)
        with self._context.database.write() as db:
            today = self._spent(db, 1)
            left = settings.daily_dollars - today.known_dollars
            if today.input_tokens + today.output_tokens + read + USUAL_REPLY_TOKENS > settings.daily_tokens:
                raise _reached(f"{settings.daily_tokens:,} tokens", "llm.daily_tokens")
            if cost != 0 and (cost or 0) >= left:
                raise _reached(f"${settings.daily_dollars:.2f}", "llm.daily_dollars")
            row = SpendRow(
                at=self._context.now(),
                provider=settings.provider,
                model=Endpoint.chosen(settings).model,
                purpose=purpose,
                input_tokens=read,
                output_tokens=USUAL_REPLY_TOKENS,
                dollars=cost,
            )
            db.add(row)
        return row.id

    def settle(self, booking: int, read: int, written: int, cost: float | None) -> None:
        """Replaces a booking's estimate with what the request really used."""
        with self._context.database.write() as db:
            used = {"input_tokens": read, "output_tokens": written, "dollars": cost}
            db.exec(update(SpendRow).where(col(SpendRow.id) == booking).values(used))

    def cancel(self, booking: int) -> None:
        with self._context.database.write() as db:
            db.exec(delete(SpendRow).where(col(SpendRow.id) == booking))

    def _spent(self, db: Session, days: int) -> Spent:
        first_day = self._context.now().astimezone().date() - timedelta(days=days - 1)
        totals = [func.total(column) for column in (SpendRow.input_tokens, SpendRow.output_tokens, SpendRow.dollars)]
        query = select(*[func.count(), func.count(col(SpendRow.dollars)), *totals])
        since = datetime.combine(first_day, time.min).astimezone()
        requests, priced, read, written, cost = db.exec(query.where(SpendRow.at >= since)).one()
        return Spent(requests, int(read), int(written), cost if priced == requests else None, cost)


def _reached(cap: str, setting: str) -> CapReached:
    return CapReached(f"The next request would pass today's cap of {cap}.", f"Wait for tomorrow, or raise {setting}.")
