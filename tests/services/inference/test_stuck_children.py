"""A stuck or starved child costs one answer, which says so, and no more."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import psutil
import pytest
from mcp import Client as McpClient

from app.api.mcp.tools import create_server
from app.api.server import ANY_PORT, Server
from app.cli import client, recall, search
from app.domain.health import Health
from app.services.admin import doctor
from app.services.recall import meaning_index
from app.system import child
from app.system.child import ChildStuck
from app.system.client import Client
from tests.support.command import eventually, is_gone
from tests.support.forgetting import forget_fact
from tests.support.store import dream, import_facts, texts
from tests.support.system import ON_WINE

pytestmark = pytest.mark.skipif(ON_WINE, reason="Wine does not tell how much processor time another process has used")

PRICES = "Prices are stored as integer cents."
OTHER_WORDS = "How should I represent money amounts?"


@pytest.fixture(autouse=True)
def _short_deadline(monkeypatch):
    monkeypatch.setattr(child, "STALL_SECONDS", 3)


@pytest.fixture
def index(services, project, models):
    """The index's process, once it holds a fact."""
    import_facts(services, project, PRICES)
    assert found(services, project, OTHER_WORDS) == ([PRICES], "")
    return psutil.Process(services.index.child.process_id)


@pytest.fixture
def judge(services, models):
    services.judging.readable(["It is running."])
    return psutil.Process(services.judging.child.process_id)


def found(services, project, query):
    answer = services.search.find(project, query, 5)
    return [fact.text for fact in answer.facts], answer.warning


def faults(services):
    return {check.name: check.detail for check in services.doctor.checks() if check.status is Health.FAULT}


@pytest.fixture(autouse=True)
def _an_agent_is_installed(paths):
    (paths.claude / "projects").mkdir(parents=True)


@pytest.mark.parametrize("new_facts", [[], ["Carts last a week."]], ids=["in the query", "in the update"])
def test_search_goes_by_keywords_and_says_why_and_then_recovers(services, project, paths, index, new_facts):
    import_facts(services, project, *new_facts)
    (paths.index / "kept").touch()
    index.suspend()

    facts, warning = found(services, project, "prices")

    assert (facts, "keywords alone. The index process was stuck" in warning) == ([PRICES], True)
    assert (services.overview.faults(), is_gone(index.pid)) == ([warning], True)
    facts, warning = found(services, project, OTHER_WORDS)
    assert (facts[0], warning, services.overview.faults()) == (PRICES, "", [])
    assert (paths.index / "kept").exists()


@pytest.mark.parametrize("face", ["search", "recall", "mcp"])
def test_each_face_says_so(services, repo, index, monkeypatch, capsys, face):
    async def use_tool():
        async with McpClient(create_server(recall.connect, given=str(repo))) as agent:
            return (await agent.call_tool("memory_search", {"query": "prices in cents"})).structured_content

    with closing(Server(services, ANY_PORT)) as server:
        for module in (recall, client):
            monkeypatch.setattr(module, "connect", lambda: nullcontext(Client(server.address)))
        index.suspend()
        if face == "mcp":
            answer = asyncio.run(use_tool())
            result, note = json.dumps(answer["facts"]), answer["warning"]
        else:
            {"search": search.search, "recall": recall.recall}[face]("prices in cents", str(repo), as_json=True)
            result, note = capsys.readouterr()

    assert (PRICES in result, "keywords alone" in note) == (True, True)


def test_a_starved_index_is_not_waited_for_and_not_ended(services, project, index, monkeypatch):
    monkeypatch.setattr(child, "STALL_SECONDS", 600)
    for module in (meaning_index, doctor):
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 1)
    index.suspend()
    try:
        facts, warning = found(services, project, "prices")
        assert (facts, "did not answer within 1 seconds" in warning) == ([PRICES], True)
        assert "did not answer" in faults(services)["index"]
    finally:
        index.resume()

    eventually(lambda: not services.overview.faults())
    assert services.index.child.process_id == index.pid


def test_indexing_that_advances_is_waited_for(services, project, index, monkeypatch):
    for module in (meaning_index, doctor):
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 2)
    monkeypatch.setattr(child, "STALL_SECONDS", 600)
    index.suspend()
    with ThreadPoolExecutor(2) as people, services.context.activity.task("index") as report:
        searching, checking = people.submit(found, services, project, OTHER_WORDS), people.submit(faults, services)
        steps = iter(range(10_000))
        try:
            eventually(lambda: report("Indexing facts", step := next(steps), 10_000) or (step > 20 and checking.done()))
        finally:
            index.resume()
    assert (searching.result(), checking.result()) == (([PRICES], ""), {})


def test_doctor_reports_either_child_until_it_works_again(services, project, index, judge):
    index.suspend()
    judge.suspend()
    reported = faults(services)
    assert {name: detail.partition(" for ")[0] for name, detail in reported.items()} == {
        "models": "The judge process was stuck",
        "index": "The index process was stuck",
    }
    assert faults(services) == {}


def test_doctor_clears_the_fault_that_a_search_left(services, project, index):
    index.suspend()
    assert found(services, project, "prices")[1]
    assert (faults(services), services.overview.faults()) == ({}, [])


def test_forgetting_does_not_hang_behind_a_stuck_call(services, project, index, monkeypatch):
    monkeypatch.setattr(meaning_index, "PATIENCE_SECONDS", 0.5)
    added = services.fact_entry.add(project, "The Zanzibar launch is in March.")
    index.suspend()
    assert found(services, project, "launch")[1]

    forget_fact(services, added)

    assert texts(services) == [PRICES]


def test_a_stuck_judge_fails_one_dream(services, project, judge):
    import_facts(services, project, "The database is PostgreSQL.", "The database is MySQL.")
    judge.suspend()
    with pytest.raises(ChildStuck, match="The judge process was stuck"):
        dream(services, project)
    assert dream(services, project).contradiction_count == 1


def test_and_one_scan(services, session, judge):
    session().user("We never use default exports.")
    judge.suspend()
    assert "The judge process was stuck" in services.capture.scan().waiting_for
    assert (services.capture.scan().facts, services.overview.faults()) == (1, [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs the priorities of Unix")
def test_only_the_judge_gives_way_to_other_programs(index, judge):
    assert (index.nice(), judge.nice()) == (os.nice(0), min(os.nice(0) + child.NICENESS, 19))
