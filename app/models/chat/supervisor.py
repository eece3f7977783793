"""Runs another maker's program, and ends it when the pipe from the owner closes, as it does even on a hard kill."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from app.system.program import NO_CONSOLE


def main() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    command, folder, variables, text = pickle.load(sys.stdin.buffer)
    program = subprocess.Popen(
        command,
        cwd=folder,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=NO_CONSOLE,
    )
    threading.Thread(target=_end_with_owner, daemon=True).start()
    pickle.dump(program.communicate(text), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _end_with_owner() -> None:
    os.read(sys.stdin.fileno(), 1)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    os._exit(0)


if __name__ == "__main__":
    main()
