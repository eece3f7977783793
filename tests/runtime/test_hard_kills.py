"""After SIGKILL at any point and a restart, all is as if nothing had happened."""

import random
import re
import shutil
from contextlib import closing
from pathlib import Path

from app.domain.actions import Approval
from app.main import build_services
from tests.support import killing
from tests.support.memory import UNTIDY, contents, write_memory
from tests.support.state import rows
from tests.support.store import import_facts

ALL = Approval(confirm=True, approve_forget=True)
WHAT_COUNTS = (
    "SELECT id, summary, started_at, last_turn_at FROM session",
    "SELECT session_id, message_id, part, kind, text, awaits FROM turn",
    "SELECT text, status, round(strength, 3), significance FROM fact",
    "SELECT text, quote, message_id FROM fact JOIN evidence ON fact_id = fact.id",
    "SELECT text, status, reason FROM change",
    "SELECT rule, message_id FROM suggestion",
    "SELECT kind, first_passage, second_passage, round(score, 1) FROM finding",
    "SELECT DISTINCT inputs_considered, contradiction_count, themes FROM dream WHERE state = 'done'",
)


def store(paths):
    assert rows(paths.database, "PRAGMA integrity_check") == [("ok",)]
    return [sorted(rows(paths.database, query), key=repr) for query in WHAT_COUNTS]


class Saved:
    def __init__(self, *folders):
        self._copies = {folder: shutil.copytree(folder, f"{folder}.saved") for folder in folders}

    def put_back(self):
        for folder, copy in self._copies.items():
            shutil.rmtree(folder)
            shutil.copytree(copy, folder)


def points(steps, count):
    return random.Random(9).sample(range(1, steps + 1), count)


def test_backfill(session, paths, repo):
    (repo / "CLAUDE.md").write_text("- Carts last a week.\n- Orders have a uuid.\n")
    for number in range(12):
        transcript = session().talk(f"Remember that shard {number % 8} is read-only.", "Noted.", "No, use a branch.")
        transcript.fail("npm test", times=4)
    killing.run(killing.open_only)
    saved = Saved(paths.home)
    steps, expected = killing.run(killing.backfill), store(paths)
    assert all(expected[:6])

    for point in points(steps, 8):
        saved.put_back()
        killing.run(killing.backfill, killed_at=point)
        killing.run(killing.backfill)
        assert store(paths) == expected, point


def test_dream(paths, repo, models):
    with closing(build_services(paths)) as services:
        lines = ("The database is PostgreSQL.", "The database is MySQL.", "Tests run with pytest.")
        import_facts(services, services.projects.identify(str(repo)), *lines)
    saved = Saved(paths.home)
    steps, expected = killing.run(killing.dream, str(repo)), store(paths)
    assert all(expected[-2:])
    saved.put_back()

    for point in sorted(points(steps, 4)):
        killing.run(killing.dream, str(repo), killed_at=point)
    killing.run(killing.dream, str(repo))

    assert store(paths) == expected


def test_apply(paths, repo, models):
    def undated(files):
        return {name: re.sub(rb"\d{4}-[\dT:-]+", b"", content) for name, content in files.items() if name[0] != "."}

    folder = write_memory(paths, repo, UNTIDY)
    with closing(build_services(paths)) as services:
        plan = services.memory_dream.run(str(folder), Approval(), persist=True).id
        with services.memory_files.history(folder):
            before = contents(folder)
    saved = Saved(paths.home, folder)
    steps, after = killing.run(killing.apply, plan, ALL, counting="renames"), undated(contents(folder))

    for point in range(1, steps + 1):
        saved.put_back()
        killing.run(killing.apply, plan, ALL, killed_at=point, counting="renames")
        assert all(found in (before.get(name), after[name]) for name, found in undated(contents(folder)).items())
        with closing(build_services(paths)) as services:
            assert {action.state for action in services.staging.apply(plan, ALL).actions} == {"applied"}, point
            assert undated(contents(folder)) == after
            services.undo.plan(plan)
        assert contents(folder) == before


def test_migration(paths):
    paths.create_home()
    shutil.copy(Path(__file__).parents[1].joinpath("stores") / "0002.db", paths.database)
    saved = Saved(paths.home)
    steps = killing.run(killing.open_only)
    expected = store(paths), rows(paths.database, "SELECT sql FROM sqlite_master ORDER BY name")

    for point in points(steps, 6):
        saved.put_back()
        killing.run(killing.open_only, killed_at=point)
        killing.run(killing.open_only)
        assert (store(paths), rows(paths.database, "SELECT sql FROM sqlite_master ORDER BY name")) == expected
