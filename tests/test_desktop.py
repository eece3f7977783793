"""The tray, the window and notifications, on a virtual desktop with real tray hosts and a notification daemon."""

import os
from importlib.util import find_spec

import psutil
import pytest

from app.system.client import Client
from app.system.login import login_entry
from app.system.owner import published_address
from tests.support.command import PROGRAM, Command, eventually

WINDOW = ("--class", "dormouse-dashboard")
FUR, PAUSED_FUR = (0xE0, 0xA0, 0x4E), (0xA3, 0x9D, 0x94)
OPEN, DREAM = ("Down",), ("Down", "Down")
QUIT, AT_LOGIN, PAUSE = (("Up",) * presses for presses in (1, 3, 5))


def dashboard_is_showing(desktop):
    """Its logo is drawn only once the page has signed in and heard from the server."""
    return desktop.shows(FUR, (60, 72, 400, 200))


@pytest.fixture
def dormouse(repo):
    """PACKAGED_DORMOUSE names a built program to try in place of the checkout's."""
    return Command(repo, os.environ.get("PACKAGED_DORMOUSE", PROGRAM))


@pytest.fixture
def gtk():
    if find_spec("gi") is None:
        pytest.skip("needs PyGObject for the window")


@pytest.fixture
def pip_only(home, monkeypatch):
    (home / "without_gtk").mkdir()
    (home / "without_gtk" / "gi.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(home / "without_gtk"))


def test_the_menu_the_window_and_a_notification(gtk, desktop, dormouse, session, paths, models):
    def displayed():
        return desktop.run("dunstctl", "count", "displayed") == "1"

    desktop.start_older_tray()
    desktop.start_notification_daemon()
    dormouse.json("facts", "add", "Prices are in cents.")
    session().fail("make old-history", 3)
    with dormouse.resident() as app:
        client = Client(published_address(paths))
        eventually(lambda: desktop.shows(FUR))
        desktop.choose_from_tray(*DREAM)
        eventually(lambda: "micro" in [report["cycle_type"] for report in client.get("/dreams/reports")])
        assert not desktop.windows(*WINDOW)

        desktop.choose_from_tray(*OPEN)
        eventually(lambda: dashboard_is_showing(desktop))
        assert "already running" in dormouse.run().stdout
        assert len(desktop.windows(*WINDOW)) == 1
        desktop.run("xdotool", "key", "alt+F4")
        eventually(lambda: not desktop.windows(*WINDOW))

        session().fail("make <b>seed</b> && true", 3)
        eventually(displayed)
        desktop.run("dunstctl", "action", "0")
        eventually(lambda: dashboard_is_showing(desktop))
        [(title, body)] = desktop.notifications()
        assert title == "shop: The agent is stuck"
        assert "make &lt;b&gt;seed&lt;/b&gt; &amp;&amp; true" in body

        session().fail("make docs", 3)
        eventually(displayed)
        desktop.run("dunstctl", "context")
        eventually(lambda: client.get("/status")["muted_rules"] == ["stuck"])
        assert [one["notified"] for one in client.get("/monologue")] == [True, True, False]

        children = psutil.Process(app.pid).children(recursive=True)
        desktop.choose_from_tray(*QUIT)
        assert app.wait(60) == 0
    assert children
    eventually(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))


@pytest.mark.parametrize("tray", ["start_panel", "start_older_tray"])
def test_the_menu_works_with_nothing_but_pip(pip_only, desktop, dormouse, services, paths, tray):
    if tray == "start_older_tray":
        pytest.importorskip("tkinter")
        desktop.start_older_tray()
    with dormouse.resident() as app:
        if tray == "start_panel":
            # After the app, as often happens at login.
            desktop.start_panel()
        eventually(lambda: desktop.shows(FUR))
        desktop.choose_from_tray(*AT_LOGIN)
        eventually(login_entry(paths).exists)
        desktop.choose_from_tray(*PAUSE)
        eventually(lambda: desktop.shows(PAUSED_FUR))
        assert Client(published_address(paths)).get("/pulse")["paused"]
        desktop.choose_from_tray(*QUIT)
        assert app.wait(60) == 0
