"""Replays the demo's history in the running app. The clock is set back, so its dreams have their own days, and fade."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from app.agents.demo.episodes import Episode, episodes
from app.domain.dreams import Depth
from app.domain.errors import DormouseError
from app.domain.findings import Resolution
from app.models.hub import missing_models
from app.runtime.background import Background
from app.services.dreams.schedule import due_dreams
from app.services.screens.first_run import end_first_run
from app.services.suite import Services
from app.system.clock import utc_now
from app.system.paths import Paths, bundled
from app.system.threads import in_background

log = logging.getLogger(__name__)

# Long enough for a session to count as ended.
AFTERWARDS = timedelta(minutes=20)


class Demo:
    """The demo's clock, and the work that fills its store."""

    def __init__(self, paths: Paths, code: Path, on_filled: Callable[[], None]) -> None:
        self._to_come = deque(episodes(bundled("resources") / "demo.toml", paths, code))
        self._on_filled = on_filled
        self._set_back_to: datetime | None = None

    def now(self) -> datetime:
        return self._set_back_to or utc_now()

    @contextmanager
    def running(self, services: Services) -> Iterator[None]:
        """Fills the store while the block runs, and then starts the app's usual background work."""
        # Without the models there can be no dreams yet. The demo is then a first run, which shows the download.
        if can_dream := not missing_models():
            end_first_run(services.context)
        filling = in_background(lambda: self._fill(services, replay=can_dream))
        try:
            yield
        finally:
            services.interrupt()
            if background := filling.result():
                background.close()

    def _fill(self, services: Services, *, replay: bool) -> Background | None:
        try:
            if replay:
                self._replay(services)
        except DormouseError as error:
            # The person can pause, forget or quit meanwhile.
            log.info("The demo's replay ended early: %s", error)
        finally:
            self._set_back_to = None
        if services.context.activity.stopping.is_set():
            return None
        for episode in self._to_come:
            episode.write()
        self._on_filled()
        return Background(services)

    def _replay(self, services: Services) -> None:
        activity, total = services.context.activity, len(self._to_come)
        with activity.task("demo") as report:
            while self._to_come and not activity.stopping.is_set():
                report("Living through the demo's weeks", total - len(self._to_come), total)
                self._live_through(services, self._to_come.popleft())

    def _live_through(self, services: Services, episode: Episode) -> None:
        self._set_back_to = episode.at + AFTERWARDS
        episode.write()
        services.capture.scan()
        services.memory_upkeep.catch_up()
        if episode.dream:
            services.dreamer.start(services.projects.identify(str(episode.root)), Depth(episode.dream)).result()
        for finding in services.inbox.open_findings(None) if episode.keep_newer else ():
            if episode.keep_newer in finding.passages[-1] and len(finding.facts) > 1:
                services.review.resolve_all([finding.id], Resolution.KEEP_NEWER)
        with services.context.database.read() as db:
            due = due_dreams(db, self.now())
        for dream in due:
            services.dreamer.start(*dream).result()
