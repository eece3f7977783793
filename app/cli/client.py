"""Reaches the store through whichever process owns it, becoming that process if there is none."""

import time
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any

from app.cli.output import note
from app.cli.progress import progress_display
from app.domain.errors import Unavailable
from app.system.client import SILENCE_SECONDS, Client, NotAnswering
from app.system.owner import Ownership, published_address
from app.system.paths import Paths
from app.system.threads import in_background

POLL_SECONDS = 0.3


def post_with_progress(client: Client, path: str, body: object = None, **query: object) -> Any:
    """Posts a request, and shows the app's progress until the answer comes."""
    reply = in_background(lambda: client.post(path, body, **query))
    with progress_display() as show:
        while not wait([reply], POLL_SECONDS).done:
            show(client.get("/pulse")["progress"])
    return reply.result()


def running_app_or_lock(paths: Paths, ownership: Ownership) -> Client | None:
    """Returns a client of the running app, or None once the lock is ours.

    It waits for another command, and for an app that is starting or quitting, but not for one that does not answer.
    """
    waiting_since, told, silent_polls = time.monotonic(), False, 0
    while not ownership.try_take():
        if address := published_address(paths):
            try:
                Client(address).get("/health")
                return Client(address)
            except NotAnswering:
                raise
            except Unavailable:
                # Some systems refuse a connection once enough of them wait for a suspended app.
                pass
        silent_polls = silent_polls + 1 if address or _app_is_suspended(paths) else 0
        if silent_polls * POLL_SECONDS > SILENCE_SECONDS:
            raise NotAnswering
        if not told and time.monotonic() - waiting_since > POLL_SECONDS:
            note("Another Dormouse process is using the store. Waiting for it…")
            told = True
        time.sleep(POLL_SECONDS)
    return None


def _app_is_suspended(paths: Paths) -> bool:
    # Imported here, so that a command that need not wait starts quickly.
    from app.system.app_process import is_suspended

    return is_suspended(paths)


@contextmanager
def connect() -> Iterator[Client]:
    """Yields a client of the running app or, if there is none, of a server that this process runs meanwhile."""
    paths = Paths.from_environment()
    ownership = Ownership(paths)
    if client := running_app_or_lock(paths, ownership):
        yield client
        return
    try:
        # Imported here, so that a command against the running app starts quickly.
        from app.main import serve_one_command

        with serve_one_command(paths) as address:
            yield Client(address)
    finally:
        ownership.release()


@contextmanager
def asking_about_history() -> Iterator[Client]:
    """Connects, and afterwards warns if the history is still unread."""
    with connect() as client:
        yield client
        warn_if_history_unread(client.get("/status"))


def warn_if_history_unread(status: dict[str, Any]) -> None:
    """Keeps an empty answer from being taken for a true one."""
    if not status["history_read"]:
        note("Your history has not been read through yet. The app does that, as does `dormouse scan`.", "yellow")
