"""Reports a command's failure with its cause and what to do, and never with a traceback."""

import errno
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from app.cli.output import note
from app.domain.errors import DormouseError
from app.system.clock import utc_now
from app.system.paths import Paths

_REMEDIES = {
    errno.EACCES: "Check its owner and permissions.",
    errno.EPERM: "Check its owner and permissions.",
    errno.EFBIG: "Split it. Nothing was changed.",
    errno.EROFS: "Use a place that can be written to.",
    errno.ENOSPC: "Free some disk space, and try again.",
    errno.EDQUOT: "Free some disk space, and try again.",
}


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:  # noqa: BLE001 - the last stop before the terminal
        note(explanation(error), "red")
        sys.exit(1)


def explanation(error: Exception) -> str:
    """Returns what to tell the person about an error. The traceback of an unexpected one goes to the log."""
    if isinstance(error, DormouseError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        usual = "Check the path, and try again." if error.filename else "Try again, or run `dormouse doctor`."
        return f"{error.filename or 'Dormouse'}: {error.strerror}. {_REMEDIES.get(error.errno, usual)}"
    return f"Dormouse hit an unexpected error ({type(error).__name__}). {_logged(error)}Try `dormouse doctor`."


def _logged(error: Exception) -> str:
    try:
        paths = Paths.from_environment()
        paths.create_home()
        paths.log.touch(mode=0o600)
        with paths.log.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{utc_now().astimezone():%Y-%m-%d %H:%M:%S} ERROR A command failed\n")
            traceback.print_exception(error, file=log)
    except (OSError, RuntimeError):
        return ""
    return f"The details are in {paths.log}. "
