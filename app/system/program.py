"""How to start this installation again: as a child, from an agent's settings or at login."""

import sys
from pathlib import Path

FROZEN: bool = getattr(sys, "frozen", False)


def executable(*, console: bool = True) -> Path:
    """On Windows each program has a twin, named with a w, that opens no console."""
    running = Path(sys.executable)
    if sys.platform == "win32":
        return running.with_stem(running.stem.removesuffix("w") + ("" if console else "w"))
    return running


def running_module(module: str, *, console: bool = True) -> list[str]:
    # -E and -P keep a user's own `app` package, in the working folder or on PYTHONPATH, from being run as ours.
    # The packaged app looks in neither, and takes -m as Python does.
    return [str(executable(console=console)), *([] if FROZEN else ["-E", "-P"]), "-m", module]
