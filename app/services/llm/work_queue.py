"""Works through what waits for the language model, so that one piece that keeps failing holds up no other."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import timedelta
from threading import Lock
from typing import Generic, TypeVar

from app.domain.errors import Unavailable
from app.models.chat.exchange import ModelFailed
from app.services.base.backoff import Backoff
from app.services.base.context import Context
from app.services.llm.language_model import LanguageModel
from app.services.llm.spending import CapReached
from app.services.privacy.off_the_record import OffTheRecord

Key = TypeVar("Key")

# In the background, each kind of work gets a turn at the day's cap.
STEPS_PER_TURN = 6
MAX_FAILURES_IN_A_ROW = 3


class WorkQueue(Generic[Key]):
    """Runs a step for each key until it has nothing left to do, and makes a key that fails wait."""

    def __init__(self, context: Context, model: LanguageModel, step: Callable[[Key, int], bool]) -> None:
        """Takes the `step`, which is told how often its key has just failed and returns False if it has no work."""
        self._context = context
        self._model = model
        self._step = step
        self._working = Lock()
        self._settings = model.settings
        self._retries: dict[Key, Backoff] = defaultdict(lambda: Backoff(timedelta(minutes=10), timedelta(days=1)))
        self._faults: dict[Key, str] = {}

    def fault(self, queued: Iterable[Key]) -> str:
        """Returns why the first of these keys that was set aside failed, or nothing."""
        return next(filter(None, map(self._faults.get, queued)), "")

    def run(self, keys: Iterable[Key], *, now: bool) -> None:
        """Runs a few steps if the model is ready. `now` ignores every wait, does it all and raises what stopped it."""
        with self._working:
            if self._settings != self._model.settings:
                self._settings = self._model.settings
                self._retries.clear()
                self._faults.clear()
            if now or self._model.is_ready:
                try:
                    self._run(keys, now=now)
                except Unavailable:
                    if now:
                        raise

    def _run(self, keys: Iterable[Key], *, now: bool) -> None:
        steps = failures = 0
        for key in keys:
            retry = self._retries[key]
            while now or not retry.is_waiting(self._context.now()):
                if self._must_stop() or (steps >= STEPS_PER_TURN and not now):
                    return
                try:
                    worked = self._step(key, retry.failures)
                except Unavailable as error:
                    if not self._set_aside(key, error) or (failures := failures + 1) >= MAX_FAILURES_IN_A_ROW:
                        raise
                    break
                except Exception:
                    # The request may have been paid for, so a fault of our own must not repeat it every minute.
                    retry.fail(self._context.now())
                    raise
                retry.clear()
                self._faults.pop(key, None)
                if not worked:
                    break
                steps, failures = steps + 1, 0

    def _set_aside(self, key: Key, error: Unavailable) -> bool:
        """Makes a key wait if the failure may be its own, and returns whether other keys are still worth trying."""
        if isinstance(error, CapReached) or (isinstance(error, ModelFailed) and not error.about_text):
            return False
        self._retries[key].fail(self._context.now())
        self._faults[key] = str(error)
        return True

    def _must_stop(self) -> bool:
        with self._context.database.read() as db:
            return self._context.activity.stopping.is_set() or OffTheRecord(db).is_paused
