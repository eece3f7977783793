"""Keeps the failure of one project or session from stopping the work on the others."""

import logging
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from app.domain.errors import DormouseError, Unavailable
from app.services.base.backoff import Backoff
from app.services.base.context import Context
from app.system.child import ChildDied, ChildStuck

log = logging.getLogger(__name__)

# The wait doubles between these, so a passing fault costs little and a lasting one does not spin.
FIRST_WAIT = timedelta(minutes=4)
LONGEST_WAIT = timedelta(hours=6)


class Setbacks:
    """For one kind of unattended work, the items that have failed. Each is shown by name, and waits its own time."""

    def __init__(self, context: Context, work: str) -> None:
        self._context = context
        self._work = work
        self._failed: dict[Hashable, Backoff] = {}

    def is_waiting(self, key: Hashable) -> bool:
        return key in self._failed and self._failed[key].is_waiting(self._context.now())

    def keep_only(self, keys: Collection[Hashable]) -> None:
        """Clears the faults of the items that have no work left, such as a project that is now excluded."""
        for key in self._failed.keys() - keys:
            self._clear(key)

    @contextmanager
    def attempt(self, key: Hashable, name: str) -> Iterator[None]:
        """Runs the work on one item, and takes in its failure. What is Unavailable is so for all, and is raised."""
        try:
            yield
        except Exception as error:
            # What was given to a helper process may be what ended it.
            if isinstance(error, Unavailable) and not isinstance(error, ChildDied | ChildStuck):
                raise
            log.exception("%s %s failed", self._work, name)
            self._failed.setdefault(key, Backoff(FIRST_WAIT, LONGEST_WAIT)).fail(self._context.now())
            cause = str(error) if isinstance(error, DormouseError) else "See dormouse.log."
            fault = f"{self._work} {name} failed, and will be tried again. {cause}"
            self._context.activity.set_fault(f"{self._work} {key}", fault)
        else:
            self._clear(key)

    def _clear(self, key: Hashable) -> None:
        if self._failed.pop(key, None):
            self._context.activity.set_fault(f"{self._work} {key}", "")
