"""Commands that start the app and keep it running."""

import shlex
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.client import running_app_or_lock
from app.cli.output import note, say
from app.domain.errors import DormouseError
from app.system.owner import Address, Ownership
from app.system.paths import DEMO_PREFIX, Paths
from app.system.shells import for_powershell

if TYPE_CHECKING:
    from app.runtime.demo import Demo


def start() -> None:
    """Starts the tray app, or opens the window of the one that is running."""
    paths = Paths.from_environment()
    _run(paths, desktop=True, show_window=not paths.database.exists())


def start_quietly() -> None:
    """Starts the tray app at login, with no window and no sign-in address, which would end up in the system's log."""
    paths = Paths.from_environment()
    ownership = Ownership(paths)
    with _failure_on_desktop():
        if not running_app_or_lock(paths, ownership):
            _run_as_owner(paths, ownership, lambda _: None, desktop=True)


def serve() -> None:
    """Run the app without a tray or window, and print the dashboard's address."""
    _run(Paths.from_environment(), desktop=False)


def demo() -> None:
    """Run the app on a small invented history, in a temporary home."""
    from app.runtime.demo import Demo

    # So that the folder goes even if we are stopped before the app has set its own handlers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix=DEMO_PREFIX, ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        paths, code = Paths.of_demo(root), root / "code"
        note(f"The demo lives in {root}, and is deleted when you quit. Your own files are not read.")
        filling = Demo(paths, code, on_filled=lambda: _invite(paths, code / "seed-shop"))
        _run(paths, desktop=True, show_window=True, demo=filling)


def _invite(paths: Paths, project: Path) -> None:
    if sys.platform == "win32":
        way_in = f"$env:DORMOUSE_HOME = {for_powershell(str(paths.home))}; cd {for_powershell(str(project))}"
    else:
        way_in = f"export DORMOUSE_HOME={shlex.quote(str(paths.home))}; cd {shlex.quote(str(project))}"
    say(f"The demo's history is in. To try commands on it, paste this into another terminal:\n  {way_in}")


def _run(paths: Paths, *, desktop: bool, show_window: bool = False, demo: "Demo | None" = None) -> None:
    ownership = Ownership(paths)
    with _failure_on_desktop() if desktop else nullcontext():
        if running := running_app_or_lock(paths, ownership):
            if desktop:
                running.post("/window")
            say(f"Dormouse is already running. Dashboard: {running.address.sign_in}")
        else:
            _run_as_owner(paths, ownership, _announce, desktop=desktop, show_window=show_window, demo=demo)


def _run_as_owner(
    paths: Paths,
    ownership: Ownership,
    announce: Callable[[Address], None],
    *,
    desktop: bool,
    show_window: bool = False,
    demo: "Demo | None" = None,
) -> None:
    try:
        ownership.publish_process()
        from app.main import run_resident

        run_resident(paths, ownership, announce, desktop=desktop, show_window=show_window, demo=demo)
    finally:
        ownership.release()


@contextmanager
def _failure_on_desktop() -> Iterator[None]:
    """Shows a failure as a notification if there is no terminal, as after a start from an icon or at login."""
    try:
        yield
    except DormouseError as error:
        if not (sys.stderr and sys.stderr.isatty()):
            from app.system.notifier import tell_person

            tell_person(f"Dormouse could not start. {error}")
        raise


def _announce(address: Address) -> None:
    say(f"Dormouse is running. Dashboard: {address.sign_in}")
