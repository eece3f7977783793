"""Each store in stores/ was written by a released version, and lies beside what that version said about it."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app.api.server import ANY_PORT, Server
from app.main import build_services
from app.store.database import MIGRATIONS
from app.system.owner import Ownership
from tests.support.state import rows

STORES = sorted(Path(__file__).parents[1].joinpath("stores").glob("*.db"))
MOVES_WITH_THE_CLOCK = {"strength", "ended"}


def says_as_much(now, then):
    """Output may gain fields."""
    if isinstance(then, dict):
        return all(key in now and (key in MOVES_WITH_THE_CLOCK or says_as_much(now[key], then[key])) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(says_as_much, now, then))
    return now == then


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.stem)
def test_it_opens_whole_after_a_backup(store, dormouse, paths):
    paths.create_home()
    shutil.copy(store, paths.database)
    tables = [name for [name] in rows(paths.database, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    counts = {name: rows(paths.database, f'SELECT count(*) FROM "{name}"') for name in tables}
    if store.stem == "0003":
        # The one plan that it had applied becomes a decision.
        counts["decision"] = [(counts["decision"][0][0] + 1,)]

    with closing(build_services(paths)) as services, closing(Server(services, ANY_PORT)) as server:
        # One server answers every command, but starts none of the app's own work on the store.
        ownership = Ownership(paths)
        ownership.try_take()
        ownership.publish(server.address)
        for question, answer in json.loads(store.with_suffix(".json").read_text()).items():
            assert says_as_much(dormouse.json(*question.split()), answer), question
        ownership.release()

    assert {name: rows(paths.database, f'SELECT count(*) FROM "{name}"') for name in tables} == counts
    kept = [rows(backup, "SELECT version_num FROM alembic_version") for backup in paths.backups.glob("*.db")]
    assert kept == ([] if store == STORES[-1] else [[(store.stem,)]])
    assert dormouse.json("undo")["action"] == "undo keep-newer"


def test_the_newest_format_has_a_store_here():
    assert STORES[-1].stem == max(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
