"""Reaches the store through whichever process owns it, becoming that process if there is none."""

import time
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from typing import Any

from app.cli.output import note
from app.cli.progress import progress_display
from app.domain.errors import Unavailable
from app.system.client import Client
from app.system.owner import Ownership, published_address
from app.system.paths import Paths
from app.system.threads import in_background

POLL_SECONDS = 0.3


def post_with_progress(client: Client, path: str, body: object = None) -> Any:
    """Posts a request, and shows the app's progress until the answer comes."""
    reply = in_background(lambda: client.post(path, body))
    with progress_display() as show:
        while not wait([reply], POLL_SECONDS).done:
            show(client.get("/pulse")["progress"])
    return reply.result()


def running_app_or_lock(paths: Paths, ownership: Ownership) -> Client | None:
    """Returns a client of the running app, or None once the lock is ours. It waits for one or the other."""
    waiting_since, told = time.monotonic(), False
    while not ownership.try_take():
        if address := published_address(paths):
            with suppress(Unavailable):
                Client(address).get("/health")
                return Client(address)
        if not told and time.monotonic() - waiting_since > POLL_SECONDS:
            note("Another Dormouse process is using the store. Waiting for it…")
            told = True
        time.sleep(POLL_SECONDS)
    return None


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
