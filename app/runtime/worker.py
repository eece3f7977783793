"""Runs a background job on a thread of its own, and reports its failures as faults."""

import logging
import threading
from collections.abc import Callable

from app.domain.errors import DormouseError
from app.services.base.activity import Activity

log = logging.getLogger(__name__)


class Worker:
    """Runs one job on its own thread whenever woken. Wakes that arrive during a run lead to one more run."""

    def __init__(self, name: str, job: Callable[[], None], activity: Activity, rest_seconds: float) -> None:
        self._job = job
        self._activity = activity
        self._rest_seconds = rest_seconds
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._loop, name=name, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def join(self) -> None:
        """Waits for the thread to end. Call it once the activity is stopping."""
        self.wake()
        self._thread.join()

    def _loop(self) -> None:
        name = threading.current_thread().name
        while self._woken.wait() and not self._activity.stopping.is_set():
            self._woken.clear()
            try:
                self._job()
                self._activity.set_fault(name, "")
            except DormouseError as error:
                log.warning("%s failed: %s", name, error)
                self._activity.set_fault(name, str(error))
            except Exception:
                log.exception("%s failed", name)
                self._activity.set_fault(name, f"{name} failed and will be tried again. See dormouse.log.")
            if self._activity.stopping.wait(self._rest_seconds):
                return
