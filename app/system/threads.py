"""Runs work on a thread of its own, and waits for it with a deadline."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

TICK_SECONDS = 0.5

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Starts `work` on a daemon thread, and returns its future.

    Quitting does not wait for that thread, as it would for an executor's.
    """
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - raised again by outcome.result()
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def finishes(work: Future[Any], seconds: float, progress: Callable[[], object] = lambda: None) -> bool:
    """Waits for `work`, and says whether it finished. It gives up once `progress` has stood still for `seconds`."""
    # Ticks are counted and no clock is read, so the time that the machine spends asleep does not count.
    seen, ticks = None, 0
    while not wait([work], TICK_SECONDS).done:
        before, seen = seen, progress()
        ticks = ticks + 1 if seen == before else 0
        if ticks * TICK_SECONDS >= seconds:
            return False
    return True
