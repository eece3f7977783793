"""Lets one process own the store. The others find it through server.port and server.token."""

import os
from dataclasses import dataclass

from filelock import FileLock, Timeout

from app.system.paths import Paths, write_private


@dataclass(frozen=True, slots=True)
class Address:
    """The port that the owner listens on, and the token that it asks for."""

    port: int
    token: str

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def dashboard(self) -> str:
        return f"{self.origin}/dashboard/dreams.html"

    @property
    def sign_in(self) -> str:
        """Returns the dashboard's address with the token in it."""
        # A fragment never leaves the browser, so the token reaches no log or Referer.
        return f"{self.dashboard}#token={self.token}"


class Ownership:
    """The lock on the store, and the files in which its holder publishes its address and process."""

    def __init__(self, paths: Paths) -> None:
        paths.create_home()
        self._paths = paths
        self._lock = FileLock(paths.lock, mode=0o600, thread_local=False)

    def try_take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        self._withdraw_all()
        return True

    def publish_process(self) -> None:
        """Says that the holder is the app, which may be ended, and not a command, which is waited for."""
        write_private(self._paths.process_id, str(os.getpid()))

    def publish(self, address: Address) -> None:
        write_private(self._paths.token, address.token)
        write_private(self._paths.port, str(address.port))

    def withdraw_address(self) -> None:
        self._paths.port.unlink(missing_ok=True)
        self._paths.token.unlink(missing_ok=True)

    def release(self) -> None:
        self._withdraw_all()
        self._lock.release()

    def _withdraw_all(self) -> None:
        self.withdraw_address()
        self._paths.process_id.unlink(missing_ok=True)


def published_address(paths: Paths) -> Address | None:
    try:
        return Address(int(paths.port.read_text("ascii")), paths.token.read_text("ascii").strip())
    except (OSError, ValueError):
        return None
