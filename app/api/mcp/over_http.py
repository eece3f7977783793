"""Serves the MCP tools at /mcp. The SDK takes 30 MB and a second to load, so that waits for the first request."""

import asyncio
from contextlib import nullcontext
from typing import Any

from litestar import asgi
from litestar.handlers import ASGIRouteHandler
from litestar.types import Receive, Scope, Send

from app.system.client import Client
from app.system.owner import Address


def mcp_route(address: Address) -> ASGIRouteHandler:
    loaded: asyncio.Future[Any] | None = None
    running: list[asyncio.Task[None]] = []

    async def keep_running(ready: asyncio.Future[Any]) -> None:
        try:
            manager = await asyncio.to_thread(_session_manager, address)
        except Exception as error:  # noqa: BLE001 - raised again in the request that waits for it
            ready.set_exception(error)
            return
        async with manager.run():
            ready.set_result(manager)
            await asyncio.Event().wait()

    @asgi("/mcp", copy_scope=True)
    async def mcp(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal loaded
        if loaded is None:
            loaded = asyncio.get_running_loop().create_future()
            running.append(asyncio.create_task(keep_running(loaded)))
        await (await asyncio.shield(loaded)).handle_request(scope, receive, send)

    return mcp


def _session_manager(address: Address) -> Any:
    from app.api.mcp.tools import create_server

    server = create_server(lambda: nullcontext(Client(address)))
    server.streamable_http_app(stateless_http=True, json_response=True)
    return server.session_manager
