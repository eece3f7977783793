"""Sets up the app's log file, which rotates and which only its owner can read."""

import logging
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path


class _PrivateLog(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        """Opens the log, creating it for its owner alone. It is also called for the new file after each rotation."""
        Path(self.baseFilename).touch(mode=0o600)
        return super()._open()


def log_to(file: Path) -> None:
    """Sends all logging to a file. Only the owner of the store calls this, so that one process rotates the file."""
    handler = _PrivateLog(file, maxBytes=1 << 20, backupCount=2, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True)
    logging.getLogger("app").setLevel(logging.INFO)
    # A job that is still busy at its next turn is normal here.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.captureWarnings(True)
