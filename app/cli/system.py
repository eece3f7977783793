"""Commands that start Dormouse at login, quit it and uninstall it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from typing import Annotated

import typer

from app.cli.client import POLL_SECONDS, running_app_or_lock
from app.cli.options import AsJson, Position, Yes, consent
from app.cli.output import note, print_json, say
from app.domain.errors import Refused, Unavailable
from app.system.client import NotAnswering
from app.system.owner import Ownership
from app.system.paths import Paths


def start_at_login(
    position: Annotated[Position | None, typer.Argument(help="Leave it out to see which it is.")] = None,
    as_json: AsJson = False,
) -> None:
    """Start the tray app when you log in, or stop doing so."""
    from app.system.login import set_start_at_login, starts_at_login

    paths = Paths.from_environment()
    if position:
        set_start_at_login(paths, on=position is Position.ON)
    on = starts_at_login(paths)
    if as_json:
        print_json({"start_at_login": on})
    else:
        say(f"Dormouse {'starts' if on else 'does not start'} when you log in.")


def quit() -> None:
    """Stop the running app, as Quit in the tray does."""
    paths = Paths.from_environment()
    with app_stopped(paths) if paths.database.exists() else nullcontext(False) as was_running:
        say("Dormouse has stopped." if was_running else "Dormouse is not running.")


def uninstall(
    yes: Yes = False,
    purge: Annotated[bool, typer.Option("--purge", help="Also delete the facts, history and settings.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove the hooks, MCP entries, skill and start at login. Shows what it will do first."""
    from app.services.admin.uninstall import Uninstall

    paths = Paths.from_environment()
    removal = Uninstall(paths, purge=purge)
    result, show = removal.preview(), note if as_json else say
    for step in result.steps:
        show(f"- {step}")
    if result.steps:
        consent("This cannot be undone. Go on?" if purge else "Go on?", given=yes)
        with app_stopped(paths) if paths.database.exists() else nullcontext():
            result = removal.apply()
        removal.remove_empty_home()
    if as_json:
        print_json(asdict(result))
    else:
        say("Done." if result.applied else "There is nothing to remove.")
        for kept in result.kept:
            say(kept)
    if result.faults:
        raise Refused(" ".join(result.faults), "Correct that, and run the command again.")


@contextmanager
def app_stopped(paths: Paths) -> Iterator[bool]:
    """Stops any running app and holds the lock, so that nothing starts meanwhile. Yields whether one was running."""
    ownership, was_running = Ownership(paths), False
    while _tell_app_to_stop(paths, ownership):
        was_running = True
        time.sleep(POLL_SECONDS)
    try:
        yield was_running
    finally:
        ownership.release()


def _tell_app_to_stop(paths: Paths, ownership: Ownership) -> bool:
    """Asks the app to quit, or ends it if it does not answer. Returns False if there is none, and the lock is ours."""
    from app.system.app_process import end_app

    try:
        if (app := running_app_or_lock(paths, ownership)) is None:
            return False
        app.post("/quit")
    except NotAnswering as error:
        note(f"{error.title} Ending its process…")
        if not end_app(paths):
            remedy = f"End the process that has {paths.lock} open, with `kill -KILL` or in the task manager."
            raise Unavailable("Its process could not be found or ended.", remedy) from error
    except Unavailable:
        # It quit before it answered.
        pass
    return True
