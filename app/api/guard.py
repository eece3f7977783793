"""Checks each request's Host, Origin and token, since any web page and any local user can reach a loopback port."""

import json
import secrets
import time
from dataclasses import asdict

from litestar.datastructures import Headers
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from app.api.failures import Failure
from app.system.owner import Address

SIGN_IN_PATH = "/api/sign-in"
CODE_SECONDS = 120

_RESPONSE_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]


class Keys:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._codes: dict[str, float] = {}

    def one_time_address(self) -> str:
        """Gives the dashboard's address with a code that works once, briefly: others can read a browser's arguments."""
        code = secrets.token_urlsafe()
        self._codes[code] = time.monotonic() + CODE_SECONDS
        return f"{self.address.dashboard}#code={code}"

    def admit(self, path: str, presented: str) -> bool:
        if secrets.compare_digest(presented.encode(), self.address.token.encode()):
            return True
        return path == SIGN_IN_PATH and time.monotonic() < self._codes.pop(presented, 0)


def is_public(path: str) -> bool:
    return path in ("/", "/api/health", "/dashboard") or path.startswith("/dashboard/")


class Guard:
    """Turns away requests from other sites or without the token. It wraps the whole app, so no route escapes it."""

    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app = app
        self._keys = keys
        self._hosts = {f"{name}:{keys.address.port}" for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_RESPONSE_HEADERS]
            await send(message)

        headers = Headers.from_scope(scope)
        host, origin = headers.get("host"), headers.get("origin")
        scheme, _, presented = headers.get("authorization", "").partition(" ")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            await _refuse(send_with_policy, 403, "Requests from other sites are refused.")
        elif is_public(scope["path"]) or (scheme.lower() == "bearer" and self._keys.admit(scope["path"], presented)):
            await self._app(scope, receive, send_with_policy)
        else:
            await _refuse(send_with_policy, 401, "Send the token in server.token as Authorization: Bearer.")


async def _refuse(send: Send, status: int, title: str) -> None:
    body = json.dumps(asdict(Failure(title, ""))).encode()
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": body, "more_body": False})
