"""Calls the owner's HTTP API."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import quote, urlencode

from app.domain.errors import BadInput, DormouseError, Unavailable
from app.system.owner import Address
from app.system.threads import finishes, in_background

SILENCE_SECONDS = 15


class NotAnswering(Unavailable):
    """The app holds the store, but does not even say that it is alive."""

    def __init__(self) -> None:
        super().__init__(
            "Dormouse is running but does not answer: it is suspended or stuck.",
            "Resume it (`fg`, after Ctrl-Z), or run `dormouse quit` and start it again.",
        )


class Client:
    """A JSON client of the owner's API, which raises the API's errors as DormouseError.

    A request may take any time, as long as the app answers its health check meanwhile.
    """

    def __init__(self, address: Address) -> None:
        self.address = address

    def get(self, path: str, **query: object) -> Any:
        return self.send("GET", path, None, **query)

    def post(self, path: str, body: object = None, **query: object) -> Any:
        return self.send("POST", path, body, **query)

    def send(self, method: str, path: str, body: object, **query: object) -> Any:
        given = urlencode({name: value for name, value in query.items() if value is not None}, errors="replace")
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with _hanging_up(self.address) as line, _hanging_up(self.address) as second_line:
            reply = in_background(lambda: self._exchange(line, method, f"{path}?{given}", content))
            signs_of_life = self._signs_of_life(second_line)
            if not finishes(reply, SILENCE_SECONDS, lambda: next(signs_of_life)):
                raise NotAnswering
            return reply.result()

    def _signs_of_life(self, connection: HTTPConnection) -> Iterator[int]:
        """Keeps one health check under way, and yields how many have been answered. It never waits."""
        answered = 0
        while True:
            check = in_background(lambda: self._exchange(connection, "GET", "/health", None))
            yield answered
            while not check.done():
                yield answered
            answered += not check.exception()

    def _exchange(self, connection: HTTPConnection, method: str, path: str, content: bytes | None) -> Any:
        try:
            connection.request(method, f"/api{path}", content, {"Authorization": f"Bearer {self.address.token}"})
            response = connection.getresponse()
            answer = json.loads(response.read())
        except (OSError, HTTPException, ValueError) as error:
            raise Unavailable("Dormouse stopped before it answered.", "Run the command again.") from error
        finally:
            connection.close()
        if response.status >= 400:
            raise DormouseError(answer["title"], answer["remedy"])
        return answer


def conversation_path(session_id: str) -> str:
    # Anything else would change the request's path.
    if not session_id.strip(". ") or "/" in session_id or not session_id.isprintable():
        raise BadInput("That is not a session's id.", "See `dormouse sessions`, or a search's results.")
    return f"/conversations/{quote(session_id)}"


@contextmanager
def _hanging_up(address: Address) -> Iterator[HTTPConnection]:
    """Gives a connection that opens at its first use. Leaving the block frees any thread that still waits on it."""
    connection = HTTPConnection("127.0.0.1", address.port)
    try:
        yield connection
    finally:
        if opened := connection.sock:
            with suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)
