"""Commands about Dormouse's place on this computer."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
