import asyncio
import secrets
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future

import uvicorn

from app.api.factory import create_app
from app.api.guard import Guard, Keys
from app.services.suite import Services
from app.system.owner import Address

PREFERRED_PORT = 49849
ANY_PORT = 0


class _Resting(uvicorn.Server):
    """Sleeps until it is closed. Uvicorn would wake ten times a second to see whether it should stop."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.closing: Future[None] = Future()

    async def main_loop(self) -> None:
        await self.on_tick(0)
        await asyncio.wrap_future(self.closing)


class Server:
    """Serves on 127.0.0.1 from a thread, since the tray needs the main one."""

    def __init__(self, services: Services, port: int, show_window: Callable[[], bool] = lambda: False) -> None:
        listener = _listen(port)
        self.address = Address(listener.getsockname()[1], secrets.token_urlsafe())
        self.keys = Keys(self.address)
        app = Guard(create_app(services, self.keys, show_window), self.keys)
        config = uvicorn.Config(
            app, lifespan="off", ws="none", loop="asyncio", log_config=None, access_log=False, proxy_headers=False
        )
        config.timeout_graceful_shutdown, config.date_header = 3, False
        self._server = _Resting(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.closing.set_result(None)
        self._thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return socket.create_server(("127.0.0.1", ANY_PORT))
