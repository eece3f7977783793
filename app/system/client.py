"""Calls the owner's HTTP API."""

import json
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

from app.domain.errors import DormouseError, Unavailable
from app.system.owner import Address


class Client:
    """A JSON client of the owner's API, which raises the API's errors as DormouseError."""

    def __init__(self, address: Address) -> None:
        self.address = address

    def get(self, path: str, **query: object) -> Any:
        return self.send("GET", path, None, **query)

    def post(self, path: str, body: object = None, **query: object) -> Any:
        return self.send("POST", path, body, **query)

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
