"""Shows the icon in either of Linux's two kinds of tray.

Today's is on the session bus and needs no toolkit; the older one embeds X11 windows.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from dbus_fast import DBusFastError, Message, MessageType
from dbus_fast.aio import MessageBus

from app.desktop.icons.lost_display import when_gtk_loses_the_display
from app.desktop.icons.status_notifier import ITEM_PATH, MENU_PATH, BusItem, BusMenu
from app.desktop.look import Look

if TYPE_CHECKING:
    from app.desktop.icons.native import NativeIcon
    from app.desktop.icons.plain_x11 import PlainX11Icon

log = logging.getLogger(__name__)

WATCHER = "org.kde.StatusNotifierWatcher"
BUS = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


class LinuxIcon:
    """The tray icon on Linux, which moves between the two kinds of tray as panels come and go.

    At login the app often starts before the panel.
    """

    def __init__(self, look: Look, on_logout: Callable[[], None]) -> None:
        self._on_logout = on_logout
        self._menu = BusMenu(look)
        self._item = BusItem(self._menu)
        self._loop = asyncio.new_event_loop()
        self._panel_changed = asyncio.Event()
        self._hosted = self._stopped = False
        self._older: NativeIcon | PlainX11Icon | None = None
        self._older_thread = threading.Thread(target=self._run_older, name="older tray", daemon=True)

    def run(self) -> None:
        try:
            self._loop.run_until_complete(self._follow_the_panel())
        except (OSError, DBusFastError) as error:
            log.info("No session bus for the tray: %s", error)
            self._set_hosted(False)

    def show(self, look: Look) -> None:
        self._menu.look = look
        self._loop.call_soon_threadsafe(self._item.announce)
        if self._older:
            self._older.show(look)

    def stop(self) -> None:
        """Stops the icon in the older tray. The one on the bus goes when the process does."""
        self._stopped = True
        if self._older:
            self._older.stop()
            self._older_thread.join(2)

    async def _follow_the_panel(self) -> None:
        bus = await MessageBus().connect()
        bus.export(ITEM_PATH, self._item)
        bus.export(MENU_PATH, self._menu)
        bus.add_message_handler(self._on_message)
        rule = f"type='signal',member='NameOwnerChanged',arg0='{WATCHER}'"
        await bus.call(Message(*BUS, "AddMatch", signature="s", body=[rule]))
        registering = asyncio.create_task(self._register_with_each_panel(bus))
        with suppress(OSError, EOFError):
            await bus.wait_for_disconnect()  # type: ignore[no-untyped-call]
        registering.cancel()
        self._on_logout()

    async def _register_with_each_panel(self, bus: MessageBus) -> None:
        while True:
            self._panel_changed.clear()
            register = (WATCHER, "/StatusNotifierWatcher", WATCHER, "RegisterStatusNotifierItem")
            reply = await bus.call(Message(*register, signature="s", body=[bus.unique_name]))
            self._set_hosted(reply.message_type is MessageType.METHOD_RETURN)
            await self._panel_changed.wait()

    def _on_message(self, message: Message) -> None:
        if message.member == "NameOwnerChanged" and message.body[0] == WATCHER:
            self._panel_changed.set()

    def _set_hosted(self, hosted: bool) -> None:
        self._hosted = hosted
        if self._older:
            self._older.set_visible(not hosted)
        elif not hosted and self._older_thread.ident is None:
            self._older_thread.start()

    def _run_older(self) -> None:
        """Creates and runs the icon for the older tray. GTK has to be loaded by the thread that runs it."""
        try:
            older = self._older = _older_icon(self._menu.look, self._on_logout)
            older.show(self._menu.look)
            older.set_visible(not self._hosted)
            older.run()
            self._on_logout()
        except Exception:  # Each of pystray's back ends has its own errors for a display that it cannot use.
            if not self._stopped:
                log.exception("No tray was found; the icon appears when a panel with one starts")


def _older_icon(look: Look, on_logout: Callable[[], None]) -> "NativeIcon | PlainX11Icon":
    from pystray import Icon

    if Icon.HAS_MENU:
        from app.desktop.icons.native import NativeIcon

        when_gtk_loses_the_display(on_logout)
        return NativeIcon(look)
    from app.desktop.icons.plain_x11 import PlainX11Icon

    return PlainX11Icon(look)
