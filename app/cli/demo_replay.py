"""Replays the demo's history with the clock set back, so that its dreams have their own days, and fade."""

from contextlib import closing
from datetime import timedelta
from pathlib import Path

from app.agents.claude.demo import episodes
from app.domain.dreams import Depth
from app.domain.findings import Resolution
from app.main import build_services
from app.services.dreams.schedule import due_dreams
from app.services.screens.first_run import end_first_run
from app.system.child import OnProgress
from app.system.paths import Paths

# Long enough for a session to count as ended.
AFTERWARDS = timedelta(minutes=20)


def replay_demo(script: Path, paths: Paths, code: Path, report: OnProgress = lambda *_: None) -> None:
    """Writes each episode of the demo, and runs capture and the dreams that follow it. It needs the models."""
    history = episodes(script, paths.claude, code)
    now = history[0].at
    with closing(build_services(paths, lambda: now)) as services:
        for done, episode in enumerate(history):
            report("Living through the demo's weeks", done, len(history))
            now = episode.at + AFTERWARDS
            episode.write()
            services.capture.scan()
            services.memory_upkeep.catch_up()
            if episode.dream:
                services.dreamer.start(services.projects.identify(str(episode.root)), Depth(episode.dream)).result()
            for finding in services.inbox.open_findings(None) if episode.keep_newer else ():
                if episode.keep_newer in finding.passages[-1] and len(finding.facts) > 1:
                    services.review.resolve_all([finding.id], Resolution.KEEP_NEWER)
            with services.context.database.read() as db:
                due = due_dreams(db, now)
            for dream in due:
                services.dreamer.start(*dream).result()
        end_first_run(services.context)
