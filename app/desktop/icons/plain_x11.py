"""The icon in an X11 tray, without GTK. pystray's has no menu, misses a tray that starts late, and can block Quit."""

import select
import socket
import threading
from contextlib import suppress
from typing import Any

from Xlib import X, Xutil
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, XError
from Xlib.protocol.event import ClientMessage

from app.desktop.look import SEPARATOR, Look, picture
from app.system.child import end, spawn, tell

SIZE = 24
REQUEST_DOCK = 0
XEMBED_VERSION, XEMBED_MAPPED = 0, 1


class PlainX11Icon:
    """A tray icon drawn with Xlib.

    Only the thread that runs it talks to the display, so no other can be left waiting for that.
    """

    def __init__(self, look: Look) -> None:
        self._look = look
        self._visible, self._stopped = True, False
        self._display = Display()
        # A tray may go between any two requests, and the event that follows says so.
        self._display.set_error_handler(lambda *_: None)
        self._tray: Any = X.NONE
        self._window: Any = None
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        self._menu = threading.Thread()

    def run(self) -> None:
        with suppress(ConnectionClosedError):
            # A new tray announces itself to the root window.
            self._display.screen().root.change_attributes(event_mask=X.StructureNotifyMask)
            while not self._stopped:
                with suppress(XError):
                    self._dock()
                    self._draw()
                self._await_change()

    def show(self, look: Look) -> None:
        self._look = look
        self._wake()

    def set_visible(self, visible: bool) -> None:
        self._visible = visible
        self._wake()

    def stop(self) -> None:
        self._stopped = True
        self._wake()

    def _wake(self) -> None:
        with suppress(BlockingIOError):
            self._waker.send(b".")

    def _await_change(self) -> None:
        display = self._display
        display.flush()
        if not display.pending_events() and self._woken in select.select([display, self._woken], [], [])[0]:
            self._woken.recv(4096)
        while display.pending_events():
            event = display.next_event()
            if event.type == X.DestroyNotify and event.window == self._tray:
                # The next tray may get the same number.
                self._tray = None
            # On release, since the menu cannot take the pointer while a button is held on the icon.
            elif event.type == X.ButtonRelease and event.detail in (X.Button1, X.Button3) and not self._menu.is_alive():
                self._menu = threading.Thread(
                    target=_pop_up, args=(self._look, event.root_x, event.root_y), daemon=True
                )
                self._menu.start()

    def _dock(self) -> None:
        """Asks the tray to embed the icon, if the tray has changed.

        Each tray is asked once, with a new window: one that is asked twice may throw the icon out.
        """
        display, atom = self._display, self._display.get_atom
        selection = atom(f"_NET_SYSTEM_TRAY_S{display.get_default_screen()}")
        tray = display.get_selection_owner(selection) if self._visible else X.NONE
        if tray == self._tray:
            return
        if self._window:
            self._window.destroy()
        self._tray, self._window = tray, self._new_window() if tray else None
        if tray:
            tray.change_attributes(event_mask=X.StructureNotifyMask)
            request = (32, [X.CurrentTime, REQUEST_DOCK, self._window.id, 0, 0])
            tray.send_event(ClientMessage(window=tray, client_type=atom("_NET_SYSTEM_TRAY_OPCODE"), data=request))

    def _new_window(self) -> Any:
        events = X.ExposureMask | X.StructureNotifyMask | X.ButtonPressMask | X.ButtonReleaseMask
        window = self._display.screen().root.create_window(
            0, 0, SIZE, SIZE, 0, X.CopyFromParent, event_mask=events, background_pixmap=X.ParentRelative
        )
        window.set_wm_class("dormouse", "dormouse")
        window.set_wm_name("Dormouse")
        window.set_wm_normal_hints(flags=Xutil.PMinSize, min_width=SIZE, min_height=SIZE)
        embedding = self._display.get_atom("_XEMBED_INFO")
        window.change_property(embedding, embedding, 32, [XEMBED_VERSION, XEMBED_MAPPED])
        return window

    def _draw(self) -> None:
        if not self._window:
            return
        size = self._window.get_geometry()
        image = picture(self._look.icon).resize((size.width, size.height))
        mask = self._window.create_pixmap(size.width, size.height, 1)
        stencil = mask.create_gc(foreground=1, background=0)
        mask.put_pil_image(stencil, 0, 0, image.getchannel("A").point(lambda alpha: 255 * (alpha > 127), "1"))
        pen = self._window.create_gc(clip_mask=mask)
        self._window.clear_area()
        self._window.put_pil_image(pen, 0, 0, image.convert("RGB"))
        for resource in (pen, stencil, mask):
            resource.free()


def _pop_up(look: Look, x: int, y: int) -> None:
    items = [item for item in look.items if item.visible]
    rows = [None if item is SEPARATOR else (item.label, bool(item.action), item.checked) for item in items]
    process = spawn("app.desktop.icons.popup_process")
    tell(process, (x, y, rows))
    assert process.stdout
    chosen, failed = process.stdout.read(), process.wait()
    end(process)
    if failed:
        # This Python has no Tk, so the click opens the dashboard.
        look.click()
    elif chosen:
        items[int(chosen)].choose()
