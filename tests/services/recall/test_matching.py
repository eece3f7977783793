"""Hooks are answered while the index is being brought up to date."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.command import eventually
from tests.support.store import import_facts

PROMPT = "add a surcharge to the prices"


def test_many_hooks_at_once_start_one_update_a_project_and_still_get_the_keywords(services, home, models, monkeypatch):
    projects = []
    for name in ("shop", "blog", "game"):
        (home / name).mkdir()
        projects.append(services.projects.identify(str(home / name)))
        import_facts(services, projects[-1], f"Prices in the {name} are in cents.")
    hold, held, may_go_on = services.index.hold_for_recall, [], threading.Event()

    def hold_slowly(collection, pool):
        held.append(collection)
        may_go_on.wait()
        hold(collection, pool)

    def match(project):
        return services.matching.facts(project, PROMPT, wait=False)

    monkeypatch.setattr(services.index, "hold_for_recall", hold_slowly)
    try:
        with ThreadPoolExecutor(12) as hooks:
            answers = list(hooks.map(match, projects * 8))
    finally:
        may_go_on.set()

    assert [(len(one.found), one.need) for one in answers] == [(1, None)] * 24
    eventually(lambda: all(match(project).need is not None for project in projects))
    assert sorted(held) == [f"recall-{project}" for project in projects]


def test_a_hook_finds_a_new_fact_by_meaning_soon_after(services, project, models):
    import_facts(services, project, "Carts last a week.")
    services.matching.facts(project, PROMPT, wait=True)
    added = services.fact_entry.add(project, "Money is kept in integer cents.")

    def by_meaning():
        return [one.fact.id for one in services.matching.facts(project, PROMPT, wait=False).found if one.cosine]

    assert eventually(lambda: added in by_meaning())
