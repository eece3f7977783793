"""Commands about Dormouse's place on this computer."""

from collections.abc import Callable
from typing import Annotated

import typer

from app.cli.options import AsJson, Position
from app.cli.output import print_json, say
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


COMMANDS: tuple[Callable[..., None], ...] = (start_at_login,)
