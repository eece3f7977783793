"""Reaches the store through whichever process owns it, becoming that process if there is none."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

from app.cli.output import note
from app.cli.progress import progress_display
from app.domain.errors import DormouseError, Unavailable
from app.system.owner import Address, Ownership, published_address
from app.system.paths import Paths

POLL_SECONDS = 0.3


class Client:
    def __init__(self, address: Address) -> None:
        self.address = address

    def get(self, path: str, **query: object) -> Any:
        return self.send("GET", path, None, **query)

    def post(self, path: str, body: object = None, **query: object) -> Any:
        return self.send("POST", path, body, **query)

    def post_with_progress(self, path: str, body: object = None) -> Any:
        reply: Future[Any] = Future()

        def request() -> None:
            try:
                reply.set_result(self.post(path, body))
            except Exception as error:  # noqa: BLE001 - raised again by reply.result()
                reply.set_exception(error)

        # A daemon, so that Ctrl-C does not wait for the answer.
        threading.Thread(target=request, daemon=True).start()
        with progress_display() as show:
            while not wait([reply], POLL_SECONDS).done:
                show(self.get("/pulse")["progress"])
        return reply.result()

    def send(self, method: str, path: str, body: object, **query: object) -> Any:
        given = urlencode({name: value for name, value in query.items() if value is not None}, errors="replace")
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = HTTPConnection("127.0.0.1", self.address.port)
        try:
            connection.request(
                method, f"/api{path}?{given}", content, {"Authorization": f"Bearer {self.address.token}"}
            )
            response = connection.getresponse()
            answer = json.loads(response.read())
        except (OSError, HTTPException, ValueError) as error:
            raise Unavailable("Dormouse stopped before it answered.", "Run the command again.") from error
        finally:
            connection.close()
        if response.status >= 400:
            raise DormouseError(answer["title"], answer["remedy"])
        return answer


def running_app_or_lock(paths: Paths, ownership: Ownership) -> Client | None:
    """The running app, or None once the lock is ours."""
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
