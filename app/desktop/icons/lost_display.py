"""Catches the loss of the X display, at which GTK would end the process and skip the app's own shutdown."""

import atexit
import ctypes
import os
import threading
from collections.abc import Callable

IOErrorHandler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
# Xlib holds only a handler's address, so it has to be kept alive here.
_handlers: list[object] = []


def when_gtk_loses_the_display(react: Callable[[], None]) -> None:
    """Has `react` called when the display goes, after which GTK's thread stops for good.

    Call it once GTK is loaded, since loading sets GTK's own handler.
    """

    def handle(_display: int) -> None:
        # Python's last step, freeing GTK's objects, would wait for the display for ever.
        atexit.register(os._exit, 0)
        react()
        # Xlib exits if the handler returns.
        threading.Event().wait()

    _handlers.append(handler := IOErrorHandler(handle))
    ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(handler)
