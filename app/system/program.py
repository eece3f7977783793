"""How to start this installation again: as a child, from an agent's settings or at login."""

import os
import subprocess
import sys
from pathlib import Path

FROZEN: bool = getattr(sys, "frozen", False)
# For subprocess's creationflags. Without it, each console program that the tray app runs flashes a window on Windows.
NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def executable(*, console: bool = True) -> Path:
    """Returns the path of the running program.

    On Windows each program has a counterpart, named with a w, that opens no console.
    """
    running = Path(sys.executable)
    if sys.platform == "win32":
        return running.with_stem(running.stem.removesuffix("w") + ("" if console else "w"))
    return running


def running_module(module: str, *, console: bool = True) -> list[str]:
    """Returns the command line that runs one of our modules."""
    # -E and -P keep a user's own `app` package, in the working folder or on PYTHONPATH, from being run as ours.
    # The packaged app looks in neither, and takes -m as Python does.
    return [str(executable(console=console)), *([] if FROZEN else ["-E", "-P", "-X", "utf8"]), "-m", module]


def restart_in_utf8() -> None:
    """Starts this process again in UTF-8 mode, unless it already names files in UTF-8.

    Agents write paths in UTF-8 whatever the locale, and Python settles on how it names files only as it starts.
    """
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [os.fsencode(sys.executable), b"-X", b"utf8", *map(_in_utf8, sys.orig_argv[1:])])


def _in_utf8(argument: str) -> bytes:
    """Encodes an argument for the restart. A path keeps its bytes. Anything else was typed in the locale's encoding."""
    is_path = os.path.exists(argument)  # noqa: PTH110 - Path.exists raises for a long text
    return os.fsencode(argument) if is_path else argument.encode(errors="surrogateescape")
