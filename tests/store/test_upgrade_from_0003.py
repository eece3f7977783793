"""What format 0003 kept in receipts and in wordings, each added to a store that it wrote."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from app.domain.facts import Status
from app.main import build_services
from tests.support.state import rows
from tests.support.store import facts

RELEASED = Path(__file__).parents[1] / "stores" / "0003.db"
EMPTY_TOPIC_PLAN, SPACES, TABS = 2, 1, 2


@pytest.fixture
def upgraded(paths, clock):
    """Runs statements on the old store, each with its values, and then opens it."""
    paths.create_home()
    shutil.copy(RELEASED, paths.database)
    with ExitStack() as opened:

        def upgrade(*statements):
            with closing(sqlite3.connect(paths.database)) as database, database:
                for statement, *values in statements:
                    database.execute(statement, values)
            return opened.enter_context(closing(build_services(paths, clock)))

        yield upgrade


def applied(kind, receipt):
    return {"kind": kind, "reason": "", "state": "applied", "receipt": receipt}


def test_a_plan_that_was_applied_can_still_be_undone_by_name(upgraded, paths):
    [(text, at)] = rows(paths.database, f"SELECT text, strength_at FROM fact WHERE id = {TABS}")
    quotes = [number for [number] in rows(paths.database, f"SELECT id FROM evidence WHERE fact_id = {SPACES}")]
    was = {"status": "active", "text": text, "superseded_by": None, "reviewed_at": None, "strength": 1.0}
    was["strength_at"] = f"{at}Z"
    actions = [
        applied("propose_forget", {"changes": [{"id": TABS, "before": was, "after": was | {"status": "retired"}}]}),
        applied("add_fact", {"changes": [], "fact_id": SPACES, "evidence": quotes, "weighed": {}}),
    ]
    services = upgraded(
        ("UPDATE fact SET status = 'retired' WHERE id = ?", TABS),
        ("UPDATE staged SET actions = ? WHERE id = ?", json.dumps(actions), EMPTY_TOPIC_PLAN),
    )
    assert services.undo.decision().action == "undo keep-newer"

    undone = services.undo.plan(EMPTY_TOPIC_PLAN)

    statuses = {fact.id: fact.status for fact in facts(services)}
    assert [action.state for action in undone.actions] == ["undone", "undone"]
    assert (statuses[TABS], SPACES in statuses) == (Status.ACTIVE, False)


def test_a_tidy_keeps_its_commit(upgraded, paths):
    [(folder, actions)] = rows(paths.database, "SELECT subject, actions FROM staged WHERE origin = 'memory'")
    commits = {place: one["receipt"]["commit"] for place, one in enumerate(json.loads(actions)) if one["receipt"]}

    upgraded()

    [kept] = rows(paths.database, "SELECT memory_folder, memory_commit, action_places FROM decision WHERE staged_id")
    assert kept == (folder, *set(commits.values()), json.dumps(list(commits)))


def test_the_number_of_a_deleted_decision_is_not_given_again(upgraded):
    services = upgraded(("UPDATE sqlite_sequence SET seq = 40 WHERE name = 'decision'",))

    assert services.review.reject(TABS).id == 42


def test_a_repository_inside_an_excluded_one_is_excluded_too(upgraded, paths):
    columns = ", ".join(row[1] for row in rows(paths.database, "PRAGMA table_info(project)")[2:])
    copy = f"INSERT INTO project (root, {columns}) SELECT root || ?, {columns} FROM project WHERE id = 1"

    upgraded((copy, "/vendor/cart"), (copy, "-front"), ("UPDATE project SET capture = 0 WHERE id = 1",))

    switches = rows(paths.database, "SELECT capture, excluded_with_parent FROM project ORDER BY id")
    assert switches == [(0, 0), (0, 1), (1, 0)]


def test_what_was_told_by_its_wording_becomes_a_field(upgraded, paths):
    left = "INSERT INTO change (fact_id, at, status, text, reason) VALUES (?, '2026-01-01 00:00:00', 'retired', '', ?)"

    upgraded(
        ("UPDATE finding SET detail = 'The language model thinks that these conflict: no.' WHERE id = 2",),
        ("UPDATE fact SET status = 'retired' WHERE id IN (?, ?)", TABS, SPACES),
        (left, TABS, "removed from its file"),
        (left, SPACES, "rejected"),
    )

    assert rows(paths.database, "SELECT id FROM finding WHERE has_opinion") == [(2,)]
    assert rows(paths.database, "SELECT id FROM fact WHERE left_its_file") == [(TABS,)]


def test_findings_keep_their_decisions_and_no_id_is_given_out_again(upgraded, paths):
    links = "SELECT id, finding_id FROM decision WHERE finding_id IS NOT NULL"
    before = rows(paths.database, links)
    upgraded(("UPDATE sqlite_sequence SET seq = 40 WHERE name = 'finding'",))

    assert rows(paths.database, links) == before != []
    assert rows(paths.database, "SELECT seq FROM sqlite_sequence WHERE name = 'finding'") == [(40,)]
