"""Runs a piece of work in a process that is killed, with no warning, at its nth step."""

import multiprocessing
import os
import sys
from contextlib import closing

import psutil
from sqlalchemy import Engine, event

from app.domain.dreams import Depth
from app.main import build_services
from app.system.paths import Paths
from tests.support.command import eventually, is_gone

_FORKS = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_FORKS.set_forkserver_preload([__name__, "alembic.command", "app.store.history"])
NEVER = -1


def run(work, *arguments, killed_at=NEVER, counting="statements"):
    """A step is an SQL statement or a commit, or else a rename. Returns how many were taken."""
    receiver, sender = _FORKS.Pipe(duplex=False)
    process = _FORKS.Process(target=_victim, args=(dict(os.environ), work, arguments, killed_at, counting, sender))
    process.start()
    sender.close()
    steps, children = receiver.recv()
    process.join()
    eventually(lambda: all(map(is_gone, children)))
    return steps


def _victim(environment, work, arguments, killed_at, counting, sender):
    os.environ.clear()
    os.environ.update(environment)
    steps = 0

    def step(*_):
        nonlocal steps
        if (steps := steps + 1) == killed_at:
            sender.send((steps, [child.pid for child in psutil.Process().children()]))
            psutil.Process().kill()

    if counting == "statements":
        event.listen(Engine, "before_cursor_execute", step)
    else:
        sys.addaudithook(lambda name, _: name == "os.rename" and step())
    event.listen(Engine, "commit", step)
    with closing(build_services(Paths.from_environment())) as services:
        work(services, *arguments)
    sender.send((steps, []))


def open_only(services):
    pass


def backfill(services):
    services.capture.catch_up()


def dream(services, folder):
    services.dreamer.start(services.projects.identify(folder), Depth.DEEP).result()


def apply(services, dream_id, approval):
    services.staging.apply(dream_id, approval)
