import secrets
import socket
import threading
from collections.abc import Callable

import uvicorn

from app.api.factory import create_app
from app.api.guard import Guard, Keys
from app.services.suite import Services
from app.system.owner import Address

PREFERRED_PORT = 49849
ANY_PORT = 0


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
        config.timeout_graceful_shutdown = 3
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return socket.create_server(("127.0.0.1", ANY_PORT))
