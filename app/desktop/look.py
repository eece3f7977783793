"""What the tray shows, described once for every system's way of drawing it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Protocol

from app.system.paths import bundled

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, slots=True)
class Item:
    """One line of the tray's menu."""

    label: str
    # Without one the item is greyed out. It must return at once, since the desktop's own thread calls it.
    action: Callable[[], None] | None = None
    checked: bool | None = None
    # A hidden item keeps its place, so that a click on a menu drawn a moment ago still means the same item.
    visible: bool = True
    # What a plain click on the icon does.
    default: bool = False

    def choose(self) -> None:
        if self.action:
            self.action()


SEPARATOR = Item("")


@dataclass(frozen=True, slots=True)
class Look:
    """All that the tray shows at one time: the icon's name and the menu."""

    icon: str
    # The two lines at the top of the menu. The second changes all through a session.
    state: Item
    capture: Item
    choices: tuple[Item, ...]

    @property
    def items(self) -> tuple[Item, ...]:
        return (self.state, self.capture, SEPARATOR, *self.choices)

    @property
    def tooltip(self) -> str:
        return f"Dormouse: {self.state.label}"

    def click(self) -> None:
        next(item for item in self.choices if item.default).choose()


class TrayIcon(Protocol):
    """An icon in some kind of tray."""

    def run(self) -> None:
        """Shows the icon, and blocks until `stop` is called."""

    def show(self, look: Look) -> None: ...
    def stop(self) -> None: ...


@cache
def picture(icon: str) -> "Image":
    """Loads the image of the icon with this name."""
    from PIL import Image

    with Image.open(bundled("resources") / "icons" / f"{icon}.png") as image:
        return image.convert("RGBA")
