"""A committed write is what tells the screens and the indexes that something has changed."""

import pytest
from sqlalchemy import update

from app.domain.facts import Status
from app.store import facts, judgements
from app.store.sql import run
from app.store.tables import FactRow
from tests.support.store import import_facts


@pytest.fixture
def database(services, project):
    import_facts(services, project, "Prices are in cents.")
    return services.context.database


@pytest.mark.parametrize(
    "change",
    [
        lambda db: setattr(db.get(FactRow, 1), "heading", "Money"),
        lambda db: db.exec(update(FactRow).values(status=Status.RETIRED)),
        lambda db: run(db, "UPDATE fact SET project_id = NULL"),
        lambda db: db.delete(db.get(FactRow, 1)),
    ],
)
def test_however_a_fact_is_changed_it_is_announced_once_it_can_be_read(services, database, change):
    def look():
        with database.read() as db:
            versions.append(facts.version(db))

    versions = []
    look()
    with services.context.activity.listening(look), database.write() as db:
        change(db)
    assert len(versions) == len(set(versions)) == 2


def test_a_write_that_changes_nothing_fails_or_fills_a_cache_is_not(services, database):
    before = services.context.activity.revision
    with database.write() as db:
        db.exec(update(FactRow).where(FactRow.id == 2).values(votes=1))
    with pytest.raises(KeyError), database.write() as db:
        db.exec(update(FactRow).values(votes=1))
        raise KeyError
    with database.write_cache() as db:
        judgements.save_vectors(db, {"key": b"vector"})
    assert services.context.activity.revision == before


def test_facts_under_a_renamed_heading_stay_in_keyword_search(services, project, repo):
    services.index.child.close()
    for heading in ("Money", "Billing"):
        (repo / "CLAUDE.md").write_text(f"## {heading}\n- Prices are in cents.\n")
        services.capture.catch_up()
        found = [services.search.find(project, word, 5).facts for word in ("cents", heading)]
        assert [[(fact.id, fact.heading) for fact in one] for one in found] == [[(1, heading)]] * 2


def test_a_session_is_found_by_its_latest_title(services, project, session):
    services.index.child.close()
    transcript = session().talk("Fix the cart.", "Done.")
    for title in ("Rounding", "Invoices"):
        transcript.append({"type": "ai-title", "aiTitle": title})
        services.capture.catch_up()
        assert [one.id for one in services.search.find(project, title, 5).sessions] == [transcript.id]
    assert services.search.find(project, "Rounding", 5).sessions == []
