"""pystray's icon for X11 without GTK, given the clicks, the menu and the clear background that it lacks."""

import threading
from typing import Any

from pystray import Icon, Menu
from Xlib import X

from app.system.child import end, spawn, tell


class PlainX11Icon(Icon):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        clicks = X.ButtonPressMask | X.ButtonReleaseMask
        self._window.change_attributes(
            event_mask=X.ExposureMask | X.StructureNotifyMask | clicks, background_pixmap=X.ParentRelative
        )
        # On release, since the menu cannot take the pointer while a button is held on the icon.
        del self._message_handlers[X.ButtonPress]
        self._message_handlers[X.ButtonRelease] = self._on_click

    def _run(self) -> None:
        # pystray says that it is ready before it notes its thread, and a call in between fails and leaves no icon.
        self._thread = threading.current_thread()
        super()._run()

    def _assert_docked(self) -> None:
        """pystray asks anew at every change, and a tray that is asked twice may throw the icon out."""
        if not self._systray_manager:
            super()._assert_docked()

    def _draw(self) -> None:
        size = self._window.get_geometry()
        outline = self.icon.getchannel("A").resize((size.width, size.height)).point(lambda alpha: 255 * (alpha > 127))
        mask = self._window.create_pixmap(size.width, size.height, 1)
        pen = mask.create_gc(foreground=1, background=0)
        mask.put_pil_image(pen, 0, 0, outline.convert("1"))
        self._gc.change(clip_mask=mask)
        self._window.clear_area()
        super()._draw()
        pen.free()
        mask.free()

    def _on_click(self, event: Any) -> None:
        if event.detail in (X.Button1, X.Button3):
            threading.Thread(target=self._pop_up, args=(event.root_x, event.root_y), daemon=True).start()

    def _pop_up(self, x: int, y: int) -> None:
        items = list(self.menu)
        rows = [None if item is Menu.SEPARATOR else (item.text, item.enabled, item.checked) for item in items]
        process = spawn("app.desktop.icons.popup_process")
        tell(process, (x, y, rows))
        assert process.stdout
        chosen, failed = process.stdout.read(), process.wait()
        end(process)
        if failed:
            # This Python has no Tk, so the click opens the dashboard.
            self()
        elif chosen:
            items[int(chosen)](self)
