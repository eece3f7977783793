"""The icon and its menu as objects on the session bus, which the panel draws. The method names are the protocols'."""

import html
from functools import cache
from typing import Annotated, Any

from dbus_fast import PropertyAccess, Variant
from dbus_fast.annotations import DBusBool, DBusInt32, DBusObjectPath, DBusSignature, DBusStr, DBusUInt32, DBusVariant
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property, dbus_signal

from app.desktop.look import SEPARATOR, Item, Look, picture

ITEM_PATH, MENU_PATH = "/StatusNotifierItem", "/MenuBar"
ROOT = 0

Numbers = Annotated[list[int], DBusSignature("ai")]
Names = Annotated[list[str], DBusSignature("as")]
readable = dbus_property(PropertyAccess.READ)


class BusMenu(ServiceInterface):
    """The menu as a com.canonical.dbusmenu object. An item's number is its place in the menu, counted from 1."""

    def __init__(self, look: Look) -> None:
        super().__init__("com.canonical.dbusmenu")
        self.look = look

    @readable
    def Version(self) -> DBusUInt32:
        return 3

    @dbus_method()
    def GetLayout(
        self, parent: DBusInt32, depth: DBusInt32, names: Names
    ) -> Annotated[list[Any], DBusSignature("u(ia{sv}av)")]:
        rows = self._rows()
        children = [Variant("(ia{sv}av)", [number, row, []]) for number, row in rows.items() if number != ROOT]
        return [1, [parent, rows.get(parent, {}), children if parent == ROOT and depth else []]]

    @dbus_method()
    def GetGroupProperties(self, numbers: Numbers, names: Names) -> Annotated[list[Any], DBusSignature("a(ia{sv})")]:
        return [[number, row] for number, row in self._rows().items() if number in numbers or not numbers]

    @dbus_method()
    def AboutToShow(self, number: DBusInt32) -> DBusBool:
        return False

    @dbus_method()
    def AboutToShowGroup(self, numbers: Numbers) -> Annotated[list[Any], DBusSignature("aiai")]:
        return [[], []]

    @dbus_method()
    def Event(self, number: DBusInt32, kind: DBusStr, data: DBusVariant, time: DBusUInt32) -> None:
        self._happened(number, kind)

    @dbus_method()
    def EventGroup(self, events: Annotated[list[Any], DBusSignature("a(isvu)")]) -> Numbers:
        for number, kind, *_ in events:
            self._happened(number, kind)
        return []

    @dbus_signal()
    def ItemsPropertiesUpdated(self) -> Annotated[list[Any], DBusSignature("a(ia{sv})a(ias)")]:
        return [[[number, row] for number, row in self._rows().items()], []]

    def _rows(self) -> dict[int, dict[str, Variant]]:
        rows = {number: _properties(item) for number, item in enumerate(self.look.items, 1)}
        return {ROOT: {"children-display": Variant("s", "submenu")}} | rows

    def _happened(self, number: int, kind: str) -> None:
        item = dict(enumerate(self.look.items, 1)).get(number)
        if kind == "clicked" and item:
            item.choose()


class BusItem(ServiceInterface):
    """The icon as an org.kde.StatusNotifierItem object."""

    def __init__(self, menu: BusMenu) -> None:
        super().__init__("org.kde.StatusNotifierItem")
        self._menu = menu

    def announce(self) -> None:
        """Tells the panel that the icon, its tooltip and its menu have changed."""
        self.NewIcon()
        self.NewToolTip()
        self._menu.ItemsPropertiesUpdated()

    @readable
    def Category(self) -> DBusStr:
        return "ApplicationStatus"

    @readable
    def Id(self) -> DBusStr:
        return "dormouse"

    @readable
    def Title(self) -> DBusStr:
        return "Dormouse"

    @readable
    def Status(self) -> DBusStr:
        return "Active"

    @readable
    def Menu(self) -> DBusObjectPath:
        return MENU_PATH

    @readable
    def ItemIsMenu(self) -> DBusBool:
        return False

    @readable
    def IconPixmap(self) -> Annotated[list[Any], DBusSignature("a(iiay)")]:
        return [[size, size, _argb(self._menu.look.icon, size)] for size in (22, 32, 64)]

    @readable
    def ToolTip(self) -> Annotated[list[Any], DBusSignature("(sa(iiay)ss)")]:
        return ["", [], "Dormouse", html.escape(self._menu.look.state.label, quote=False)]

    @dbus_method()
    def Activate(self, x: DBusInt32, y: DBusInt32) -> None:
        self._menu.look.click()

    @dbus_signal()
    def NewIcon(self) -> None:
        pass

    @dbus_signal()
    def NewToolTip(self) -> None:
        pass


def _properties(item: Item) -> dict[str, Variant]:
    if item is SEPARATOR:
        return {"type": Variant("s", "separator")}
    # A single underscore would mark a shortcut key.
    row = {"label": Variant("s", item.label.replace("_", "__"))}
    row |= {"enabled": Variant("b", item.action is not None), "visible": Variant("b", item.visible)}
    if item.checked is not None:
        row |= {"toggle-type": Variant("s", "checkmark"), "toggle-state": Variant("i", int(item.checked))}
    return row


@cache
def _argb(icon: str, size: int) -> bytes:
    from PIL import Image

    red, green, blue, alpha = picture(icon).resize((size, size), Image.Resampling.LANCZOS).split()
    return Image.merge("RGBA", (alpha, red, green, blue)).tobytes()
