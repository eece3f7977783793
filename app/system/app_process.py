"""Finds the running app's process, and ends it, for when the app cannot be asked."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from app.system.paths import Paths

GRACE_SECONDS = 6


def is_suspended(paths: Paths) -> bool:
    with suppress(psutil.Error):
        return (app := _find(paths)) is not None and app.status() == psutil.STATUS_STOPPED
    return False


def end_app(paths: Paths) -> bool:
    """Has the app quit, and kills it if it does not. Returns False if its process is not known for certain."""
    if (app := _find(paths)) is None:
        return False
    try:
        family = [app, *app.children(recursive=True)]
        app.terminate()
        # Ctrl-Z suspends the children too, and they have to run to notice that the app has gone.
        for process in family:
            with suppress(psutil.Error):
                process.resume()
        if _outlasts_grace(app):
            app.kill()
            return not _outlasts_grace(app)
    except psutil.NoSuchProcess:
        pass
    except psutil.AccessDenied:
        return False
    return True


def _find(paths: Paths) -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int(paths.process_id.read_text("ascii")))
        # The number alone may be another program's, as when the app runs in a container.
        if any(paths.lock.resolve() == Path(file.path) for file in process.open_files()):
            return process
    return None


def _outlasts_grace(process: psutil.Process) -> bool:
    deadline = time.monotonic() + GRACE_SECONDS
    # Not `wait`, which goes on waiting for a process that has ended until its parent collects it.
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() > deadline:
            return True
        time.sleep(0.1)
    return False
