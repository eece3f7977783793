"""Sends suggestions to the desktop's notification service."""

import asyncio
import html
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from typing import TYPE_CHECKING

from app.desktop.places import open_suggestion
from app.domain.projects import project_name
from app.services.monologue.suggestions import SuggestionView
from app.services.suite import Services
from app.system.paths import bundled

if TYPE_CHECKING:
    from desktop_notifier import DesktopNotifier

log = logging.getLogger(__name__)

SNOOZE = timedelta(hours=1)
PATIENCE_SECONDS = 5


class Notifications:
    """Delivers suggestions as notifications.

    Clicks come back through an event loop, so one runs on a thread of its own.
    """

    def __init__(self, services: Services, show: Callable[[str], object]) -> None:
        self._services = services
        self._show = show
        self._notifier: DesktopNotifier | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="notifications", daemon=True)
        self._thread.start()
        services.interruptions.deliver = self._deliver

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _deliver(self, suggestion: SuggestionView) -> bool:
        # Loading it is no part of the time that the desktop gets to answer.
        import_module("desktop_notifier")
        sending = asyncio.run_coroutine_threadsafe(self._send(suggestion), self._loop)
        try:
            return sending.result(PATIENCE_SECONDS)
        except Exception:  # Each system's back end has its own errors, and none of them should stop capture.
            sending.cancel()
            log.warning("A notification could not be sent", exc_info=True)
            return False

    async def _send(self, suggestion: SuggestionView) -> bool:
        from desktop_notifier import Button

        self._notifier = self._notifier or _notifier()
        interruptions, dispatched = self._services.interruptions, threading.Event()
        await self._notifier.send(
            f"{project_name(suggestion.project)}: {suggestion.title}",
            _body(f"“{suggestion.quote}”\n{suggestion.reason}"),
            buttons=[
                Button("Mute this kind", lambda: interruptions.mute(suggestion.rule)),
                Button("Snooze 1 hour", lambda: interruptions.snooze(SNOOZE)),
            ],
            on_clicked=lambda: open_suggestion(self._services, self._show, suggestion),
            on_dispatched=dispatched.set,
        )
        # A system with no back end gets one that accepts everything and can do nothing.
        delivered = dispatched.is_set() and bool(await self._notifier.get_capabilities())
        self._notifier = self._notifier if delivered else None
        return delivered


def tell_person(message: str) -> None:
    """Sends a notification about a failure that has no terminal or window to be shown in."""
    # A command has no log, so the library's complaint about a missing desktop would go to stderr as a traceback.
    logging.getLogger("desktop_notifier").addHandler(logging.NullHandler())
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(_notifier().send("Dormouse", _body(message)), PATIENCE_SECONDS))


def _notifier() -> "DesktopNotifier":
    # Imported here, since most runs of the app never send one.
    from desktop_notifier import DesktopNotifier, Icon

    return DesktopNotifier("Dormouse", Icon(bundled("resources") / "icons" / "watching.png"))


def _body(text: str) -> str:
    """Escapes a notification's text on Linux, whose daemons read it as markup."""
    return html.escape(text, quote=False) if sys.platform == "linux" else text
