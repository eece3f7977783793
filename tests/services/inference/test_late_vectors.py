"""A text that is forgotten while its turn at the index is awaited leaves no vector."""

import threading

import pytest

from app.engines.text import text_hash
from tests.support.forgetting import forget_fact
from tests.support.state import files_holding
from tests.support.store import dream, import_facts

SECRET, PRICES = "The Zanzibar launch is in March.", "Prices are stored as integer cents."


class OvertakenLock:
    """A lock that something else gets to use first, once."""

    def __init__(self, first):
        self._lock, self._first = threading.Lock(), [first]

    def __enter__(self):
        while self._first:
            self._first.pop()()
        self._lock.acquire()

    def __exit__(self, *_):
        self._lock.release()


@pytest.fixture(autouse=True)
def _forgetting_goes_first(services, project, models, monkeypatch):
    import_facts(services, project, PRICES)
    secret = services.fact_entry.add(project, SECRET)
    monkeypatch.setattr(services.index, "_working", OvertakenLock(lambda: forget_fact(services, secret)))


def traces(services, paths):
    with services.context.database.read() as db:
        keys = db.connection().exec_driver_sql("SELECT text_hash FROM passage").scalars().all()
    return [key for key in keys if key.endswith(text_hash(SECRET))] + files_holding(paths.index, text_hash(SECRET))


def test_in_a_search_which_still_finds_the_rest_by_meaning(services, project, paths):
    found = services.search.find(project, "How should I represent money amounts?", 5)
    assert ([fact.text for fact in found.facts], traces(services, paths)) == ([PRICES], [])


def test_in_a_dream_which_still_finds_the_conflicts_of_the_rest(services, project, paths):
    import_facts(services, project, "The database is PostgreSQL.", "The database is MySQL.")
    assert (dream(services, project).contradiction_count, traces(services, paths)) == (1, [])
