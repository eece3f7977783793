import json
import re
import subprocess
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

PROGRAM = Path(sysconfig.get_path("scripts"), "dormouse")


def eventually(probe, seconds=120):
    """The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found


def is_gone(process_id):
    try:
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Command:
    """The installed program, run as a person runs it."""

    def __init__(self, folder, program=PROGRAM):
        self._folder = folder
        self._program = program

    def run(self, *arguments):
        command = [self._program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self._folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=600
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def start(self, *arguments):
        command = [self._program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self._folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    @contextmanager
    def resident(self, *arguments):
        with self.start(*arguments) as process:
            try:
                announced = re.search(r"http://\S+", process.stdout.readline())
                assert announced, process.stderr.read()
                process.sign_in = announced[0]
                yield process
            finally:
                process.terminate()
                try:
                    process.wait(60)
                finally:
                    process.kill()
