"""Turns file events into a nudge. They are only hints: a timer rescans whatever they miss."""

import logging
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

log = logging.getLogger(__name__)

# Our own reads cause opened and closed events, which would wake us for ever.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, root: Path, on_change: Callable[[], None]) -> None:
        self._root = root
        self._on_change = on_change
        self._observer = Observer()
        self._observer.start()
        self._gave_up = False

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if "subagents" not in str(event.src_path):
            self._on_change()

    def ensure_watching(self) -> None:
        """The root may appear late, and a root that is deleted and made again ends its watch without a word."""
        if self._gave_up or any(emitter.is_alive() for emitter in self._observer.emitters) or not self._root.is_dir():
            return
        self._observer.unschedule_all()
        try:
            self._observer.schedule(self, str(self._root.resolve()), recursive=True, event_filter=_CHANGES)
        except OSError as error:
            self._gave_up = not isinstance(error, FileNotFoundError)
            log.warning("Cannot watch %s, so only the timer will find changes: %s", self._root, error)
        self._on_change()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
