"""Watches the agents' folders for changes. File events are only hints: a timer rescans whatever they miss."""

import logging
import os
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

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
    """Collects the paths of changed transcripts and notes, and calls `on_change` for each change."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._observer = Observer()
        self._observer.start()
        # For each root, its inode and its watch, or no watch if the system refused one.
        self._watches: dict[Path, tuple[int, ObservedWatch | None]] = {}
        self._lock = threading.Lock()
        self._touched: set[str] | None = None

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = os.fsdecode(event.dest_path or event.src_path)
        if not (event.is_directory or path.endswith((".jsonl", ".jsonl.zst", ".md"))) or f"{os.sep}subagents" in path:
            return
        with self._lock:
            # Events name the real path, and a root may be a link.
            for root, (_, watch) in self._watches.items():
                if watch and self._touched is not None and path.startswith(watch.path + os.sep):
                    self._touched.add(str(root) + path.removeprefix(watch.path))
        self._on_change()

    def take_touched(self) -> set[str] | None:
        """Returns the paths that have changed since this was last asked, or None if any file may have."""
        with self._lock:
            touched, self._touched = self._touched, set()
        return touched

    def mark_all_changed(self) -> None:
        """Reports that any file may have changed."""
        with self._lock:
            self._touched = None
        self._on_change()

    def watch(self, roots: Collection[Path]) -> None:
        """Watches those of the roots that exist, and no others.

        Call it again and again: a root may appear late, and one that is deleted or moved away ends its watch without a
        word.
        """
        present = {root: inode for root in roots if (inode := _inode(root)) is not None}
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        kept = {}
        for root, (inode, watch) in self._watches.items():
            if present.get(root) == inode and (watch is None or watch in alive):
                kept[root] = inode, watch
            elif watch:
                with suppress(KeyError):
                    self._observer.unschedule(watch)
        started = {root: (inode, self._start(root)) for root, inode in present.items() if root not in kept}
        with self._lock:
            self._watches = kept | started
        if started:
            self.mark_all_changed()

    def _start(self, root: Path) -> ObservedWatch | None:
        try:
            return self._observer.schedule(self, str(root.resolve()), recursive=True, event_filter=_CHANGES)
        except OSError as error:
            log.warning("Cannot watch %s, so only the timer will find changes: %s", root, error)
            return None

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()


def _inode(folder: Path) -> int | None:
    with suppress(OSError):
        return folder.stat().st_ino
    return None
