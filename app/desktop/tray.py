"""The tray icon and its menu. Importing this needs a display."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import timedelta
from functools import cache, partial

from PIL import Image
from pystray import Icon, Menu, MenuItem

from app.desktop.notifications import SNOOZE
from app.desktop.places import moment_of
from app.desktop.tray_state import describe
from app.domain.dreams import Depth
from app.domain.errors import DormouseError
from app.services.suite import Services
from app.system.paths import bundled

MIN_SECONDS_BETWEEN_UPDATES = 1


class Tray:
    def __init__(self, services: Services, show: Callable[[str], object], quitting: threading.Event) -> None:
        self._services = services
        self._show = show
        self._quitting = quitting
        self._changed = threading.Event()
        self._state = describe(services)
        self._icon = Icon("dormouse", _image(self._state.icon), "Dormouse", self._menu())

    def run(self) -> None:
        """On the main thread, until quitting is set."""
        threading.Thread(target=self._wake_on_quit, daemon=True).start()
        with self._services.context.activity.listening(self._changed.set):
            self._icon.run(self._keep_up_to_date)

    def _menu(self) -> Menu:
        state, pause = self._state, self._services.pause
        where = f" in {state.project.name}" if state.project else ""
        dreams = [
            MenuItem(f"{depth.capitalize()} dream{where}", partial(self._dream, depth), enabled=bool(state.project))
            for depth in Depth
        ]
        return Menu(
            MenuItem("Open dashboard", lambda: self._show(""), default=True),
            MenuItem(state.line, self._open_suggestion, enabled=state.suggestion is not None),
            Menu.SEPARATOR,
            *dreams,
            Menu.SEPARATOR,
            MenuItem(
                "End the snooze" if state.snoozed else "Snooze notifications for an hour",
                lambda: self._services.interruptions.snooze(timedelta() if state.snoozed else SNOOZE),
            ),
            MenuItem("Resume" if state.icon == "paused" else "Pause", lambda: pause.set(not pause.is_on)),
            MenuItem("Quit", lambda: self._quitting.set()),
        )

    def _open_suggestion(self) -> None:
        if suggestion := self._state.suggestion:
            self._show(moment_of(suggestion))
            self._services.suggestions.dismiss(suggestion.id)

    def _dream(self, depth: Depth, *_: object) -> None:
        if project := self._state.project:
            try:
                dream = self._services.dreamer.start(self._services.projects.identify(project.root), depth)
            except DormouseError as refusal:
                self._say(str(refusal))
            else:
                dream.add_done_callback(self._dream_ended)

    def _dream_ended(self, dream: Future[int]) -> None:
        if not self._quitting.is_set() and (error := dream.exception()):
            self._say(str(error) if isinstance(error, DormouseError) else "The dream failed. See dormouse.log.")

    def _say(self, message: str) -> None:
        if self._icon.HAS_NOTIFICATION:
            self._icon.notify(message, "Dormouse")

    def _keep_up_to_date(self, icon: Icon) -> None:
        icon.visible = True
        while self._changed.wait() and not self._quitting.wait(MIN_SECONDS_BETWEEN_UPDATES):
            self._changed.clear()
            before, self._state = self._state, describe(self._services)
            if self._state.icon != before.icon:
                icon.icon = _image(self._state.icon)
            if self._state != before:
                icon.menu = self._menu()
        icon.stop()

    def _wake_on_quit(self) -> None:
        self._quitting.wait()
        self._changed.set()


@cache
def _image(name: str) -> Image.Image:
    return Image.open(bundled("resources") / "icons" / f"{name}.png").convert("RGBA")
