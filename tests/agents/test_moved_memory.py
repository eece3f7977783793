"""Memory folders that autoMemoryDirectory has moved. Which file wins is as in Claude Code 2.1.358."""

import json

import pytest

from app.agents.claude.layout import slug
from app.domain.actions import Approval
from app.services.curation.memory import views as memory_views
from app.store.injections import Given
from tests.support.memory import contents
from tests.support.store import import_facts, texts

INDEX = "- Prices are kept in cents.\n- [Gone](gone.md)\n"


def move(settings, to, encoding="utf-8"):
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(json.dumps({"autoMemoryDirectory": str(to)}), encoding=encoding)


@pytest.fixture
def notes(home):
    (home / "notes").mkdir()
    (home / "notes" / "MEMORY.md").write_text(INDEX)
    return home / "notes"


def test_the_nearest_settings_decide(services, paths, repo, home):
    claude, usual = services.context.claude, paths.claude / "projects" / slug(str(repo)) / "memory"
    for file, named, expected in (
        (paths.claude / "settings.json", "~/all", home / "all"),
        (repo / ".claude" / "settings.json", home / "team", home / "team"),
        (repo / ".claude" / "settings.local.json", "~/mine", home / "mine"),
        (repo / ".claude" / "settings.local.json", "relative", usual),
    ):
        move(file, named, "utf-8-sig")
        assert claude.memory_of(str(repo)) == expected


@pytest.mark.parametrize("settings", ["{", "[]", '{"autoMemoryDirectory": 7}', '{"autoMemoryDirectory": "/a\\u0000"}'])
def test_settings_that_make_no_sense_move_nothing(services, repo, settings):
    usual = services.context.claude.memory_of(str(repo))
    (repo / ".claude").mkdir()
    (repo / ".claude" / "settings.json").write_text(settings)
    assert services.context.claude.memory_of(str(repo)) == usual


def test_a_projects_moved_folder_is_read_checked_and_kept(services, repo, project, notes, models):
    move(repo / ".claude" / "settings.local.json", "~/notes")
    services.capture.catch_up()
    assert texts(services) == ["Prices are kept in cents."]
    assert not services.recall.for_prompt(project, "How are prices kept?", Given(), wait=True).facts
    for named in (repo, notes, slug(str(repo))):
        place = services.memory_survey.place(str(named))
        assert (place.folder, place.project_id) == (notes, project)
    services.memory_upkeep.take_snapshots()
    assert services.memory_files.has_history(notes)


def test_a_folder_that_all_projects_share_exchanges_no_facts(services, paths, repo, project, home, notes, models):
    move(paths.claude / "settings.json", notes)
    (home / "other").mkdir()
    services.projects.identify(str(home / "other"))
    import_facts(services, project, "Releases are cut on Mondays.")
    services.capture.catch_up()
    assert texts(services) == ["Releases are cut on Mondays."]
    [found] = memory_views.faults_by_project(services.context, None)
    assert [fault.kind for fault in found.faults] == ["dangling"]

    done = services.memory_dream.run(str(repo), Approval(confirm=True), write_facts=True)
    assert done.commit
    assert list(contents(notes)) == ["MEMORY.md"]


def test_a_repository_cannot_have_any_folder_copied(services, repo, project, home):
    (home / "keys").mkdir()
    (home / "keys" / "id").write_text("private")
    (home / "keys" / "about.md").write_text("- Keys are rotated yearly.\n")
    move(repo / ".claude" / "settings.json", "~/keys")
    services.capture.catch_up()
    services.memory_upkeep.take_snapshots()
    assert (texts(services), services.memory_files.has_history(home / "keys")) == ([], False)
