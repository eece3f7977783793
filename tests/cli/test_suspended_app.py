"""No command hangs on an app that is suspended, and none gives up on one that is at work."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress

import psutil
import pytest
import typer
from mcp import Client as McpClient

from app.api.mcp.tools import create_server
from app.api.server import ANY_PORT, Server
from app.cli import client as reaching
from app.cli import doctor, resident, safekeeping, search, system
from app.domain.errors import Unavailable
from app.system import app_process, client
from app.system.client import Client, NotAnswering
from app.system.owner import Address, Ownership, published_address
from tests.support.command import eventually, is_gone

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs the signals of Unix")

DEAF_APP = """
import signal, time
from app.system.owner import Ownership
from app.system.paths import Paths
signal.signal(signal.SIGTERM, signal.SIG_IGN)
ownership = Ownership(Paths.from_environment())
ownership.try_take()
ownership.publish_process()
print("starting", flush=True)
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def _short_deadline(monkeypatch):
    for module in (client, reaching):
        monkeypatch.setattr(module, "SILENCE_SECONDS", 3)


@pytest.fixture
def app(dormouse):
    with dormouse.resident("serve") as started:
        process = psutil.Process(started.pid)
        yield process
        with suppress(psutil.NoSuchProcess):
            process.resume()


def test_commands_name_the_cause_and_a_remedy_and_work_once_it_is_resumed(app, repo, capsys):
    app.suspend()
    for command in (lambda: search.search("prices", str(repo)), resident.start, resident.start_quietly):
        with pytest.raises(NotAnswering, match=r"does not answer: it is suspended.*dormouse quit"):
            command()
    with pytest.raises(typer.Exit):
        doctor.doctor(as_json=True)
    first = json.loads(capsys.readouterr().out)[0]
    assert (first["name"], first["status"], "does not answer" in first["detail"]) == ("app", "fault", True)

    app.resume()
    search.search("prices", str(repo))
    assert "Nothing was found." in capsys.readouterr().err


def test_a_second_launch_says_that_and_nothing_else(app, dormouse):
    app.suspend()
    done = dormouse.run()
    assert (done.returncode, done.stderr.strip()) == (1, str(NotAnswering()))


def test_an_mcp_tool_names_the_cause(app, repo):
    async def search():
        async with McpClient(create_server(reaching.connect, given=str(repo))) as agent:
            return await agent.call_tool("memory_search", {"query": "prices"})

    app.suspend()
    result = asyncio.run(search())
    assert (result.is_error, "does not answer" in result.content[0].text) == (True, True)


def test_a_command_that_has_connected_already_gives_up_and_leaves_no_thread_behind(app):
    threads = set(threading.enumerate())
    with reaching.connect() as connected:
        app.suspend()
        with pytest.raises(NotAnswering):
            reaching.post_with_progress(connected, "/scan")
    eventually(lambda: set(threading.enumerate()) <= threads)


def test_an_app_that_refuses_connections_is_given_up_on(paths):
    ownership = Ownership(paths)
    assert ownership.try_take()
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        ownership.publish(Address(bound.getsockname()[1], "token"))
        with pytest.raises(NotAnswering):
            reaching.running_app_or_lock(paths, Ownership(paths))
    ownership.release()


def test_a_long_request_to_a_live_app_is_not_cut_off(services):
    with closing(Server(services, ANY_PORT, lambda: not threading.Event().wait(6))) as server:
        assert Client(server.address).post("/window") == {"shown": True}


@pytest.mark.parametrize(
    "command",
    [system.quit, lambda: safekeeping.restore(yes=True), lambda: system.uninstall(yes=True)],
    ids=["quit", "restore", "uninstall"],
)
def test_a_command_that_stops_the_app_ends_its_process(app, paths, capsys, command):
    safekeeping.backup()
    app.suspend()
    command()
    assert (is_gone(app.pid), published_address(paths), paths.process_id.exists()) == (True, None, False)
    assert "does not answer" in capsys.readouterr().err


def test_one_suspended_as_it_starts_is_found_too_and_killed_if_need_be(paths, monkeypatch):
    monkeypatch.setattr(app_process, "GRACE_SECONDS", 1)
    with subprocess.Popen([sys.executable, "-c", DEAF_APP], stdout=subprocess.PIPE) as starting:
        try:
            starting.stdout.readline()
            psutil.Process(starting.pid).suspend()
            with system.app_stopped(paths) as was_running:
                assert (was_running, starting.wait(60)) == (True, -9)
        finally:
            starting.kill()


def test_a_process_that_only_has_its_number_is_left_alone(app, paths):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        paths.process_id.write_text(str(bystander.pid))
        app.suspend()
        with pytest.raises(Unavailable, match=r"End the process that has .*owner\.lock open"):
            system.quit()
        assert (bystander.poll(), app.status()) == (None, psutil.STATUS_STOPPED)
        bystander.kill()
