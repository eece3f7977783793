"""Shows the tray icon and keeps it up to date."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from app.desktop.look import Look, TrayIcon
from app.desktop.tray_menu import TrayMenu
from app.services.base.activity import Activity

log = logging.getLogger(__name__)

MIN_SECONDS_BETWEEN_LOOKS = 1
# Some things change unannounced: a snooze ends, the day turns, a command switches start at login.
MAX_SECONDS_BETWEEN_LOOKS = 60
# Redrawing closes an open menu on some systems, so the line that ticks is not allowed to do it often.
MIN_SECONDS_BETWEEN_TICKS = 10


def run_tray(menu: TrayMenu, activity: Activity, quitting: threading.Event) -> None:
    """Shows the tray icon until quitting is set, or returns sooner if this desktop can show none."""

    def run() -> None:
        look = menu.look()
        icon = _icon_for_this_system(look, quitting)
        follow = partial(_keep_up_to_date, icon, look, menu, activity, quitting)
        # macOS draws only from the main thread. Elsewhere that thread has to stay free for signals.
        here, beside = (icon.run, follow) if sys.platform == "darwin" else (follow, icon.run)
        threading.Thread(target=_logging_failure, args=(beside,), name="tray", daemon=True).start()
        here()

    _logging_failure(run)


def _icon_for_this_system(look: Look, quitting: threading.Event) -> TrayIcon:
    if sys.platform == "linux":
        from app.desktop.icons.linux import LinuxIcon

        # An app that outlived its desktop would be found running at the next login, and show no icon.
        return LinuxIcon(look, on_logout=quitting.set)
    from app.desktop.icons.native import NativeIcon

    return NativeIcon(look)


def _keep_up_to_date(
    icon: TrayIcon, shown: Look, menu: TrayMenu, activity: Activity, quitting: threading.Event
) -> None:
    changed, due, ticked = threading.Event(), 0.0, float("-inf")
    with activity.listening(changed.set):
        while not quitting.wait(MIN_SECONDS_BETWEEN_LOOKS):
            now = time.monotonic()
            if not changed.is_set() and now < due:
                continue
            changed.clear()
            due = now + MAX_SECONDS_BETWEEN_LOOKS
            try:
                look = menu.look()
            except Exception:  # A store that cannot be read just now must not take Quit away.
                log.exception("The tray could not be brought up to date")
                continue
            if look == shown:
                continue
            if replace(look, capture=shown.capture) == shown and now < ticked + MIN_SECONDS_BETWEEN_TICKS:
                due = ticked + MIN_SECONDS_BETWEEN_TICKS
            else:
                shown, ticked = look, now
                icon.show(look)
    icon.stop()


def _logging_failure(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:  # Each back end has its own errors for a display that it cannot use.
        log.exception("No tray icon could be shown; serving without one")
