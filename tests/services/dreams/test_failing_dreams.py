"""One project's trouble is shown by name, and stops no other."""

import pytest

from app.domain.dreams import RunState
from app.domain.projects import Switch
from app.services.dreams import dream as dreaming
from tests.support.store import dream


@pytest.fixture
def ended(services, session, repo, home, clock):
    (home / "other").mkdir()
    services.capture.catch_up()
    for folder in (repo, home / "other"):
        clock.advance(seconds=-1)
        session(folder).user("hi")
    services.capture.catch_up()
    clock.advance(hours=1)
    services.capture.catch_up()


@pytest.fixture
def broken(repo, monkeypatch):
    roots, real = [str(repo)], dreaming.repository_of
    monkeypatch.setattr(dreaming, "repository_of", lambda root: 1 / 0 if root in roots else real(root))
    return roots


def test_a_failing_dream_waits_while_the_others_run(services, ended, broken, clock):
    services.dreamer.run_due(lambda: False)

    states = sorted(one.state for one in services.reports.timeline(None, 9))
    assert (states, services.dreamer.due()) == ([RunState.DONE, RunState.FAILED], [])
    assert [fault.startswith("The dream about shop failed") for fault in services.overview.faults()] == [True]

    broken.clear()
    clock.advance(minutes=5)
    services.dreamer.run_due(lambda: False)
    assert (len(services.reports.current(None)), services.overview.faults()) == (2, [])


def test_excluding_the_project_clears_its_fault(services, ended, broken, project):
    services.dreamer.run_due(lambda: False)
    services.projects.set_switch(project, Switch.CAPTURE, on=False)

    assert (services.dreamer.due(), services.overview.faults()) == ([], [])


def test_a_package_file_that_cannot_be_parsed_fails_no_dream(services, project, repo):
    (repo / "package.json").write_text("[" * 5000 + "]" * 5000)

    assert dream(services, project).state is RunState.DONE
