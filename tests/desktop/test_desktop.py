"""The tray, the window and notifications, on a virtual desktop with real tray hosts and a notification daemon."""

import os
import signal
from importlib.util import find_spec

import psutil
import pytest

from app.system.client import Client
from app.system.login import login_entry
from app.system.owner import published_address
from tests.support.command import PROGRAM, Command, eventually
from tests.support.desktop import have_ended

WINDOW = ("--class", "dormouse-dashboard")
FUR, PAUSED_FUR = (0xE0, 0xA0, 0x4E), (0xA3, 0x9D, 0x94)
OPEN = ("Down",)
QUIT, AT_LOGIN, PAUSE, DREAM = (("Up",) * presses for presses in (0, 2, 4, 7))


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
    def notified():
        return [one["notified"] for one in client.get("/monologue")]

    def has_dreamt():
        return "manual" in [report["trigger"] for report in client.get("/dreams/reports")]

    desktop.start_older_tray()
    desktop.start_notification_daemon()
    dormouse.json("facts", "add", "Prices are in cents.")
    session().fail("make old-history", 3)
    with dormouse.resident() as app:
        client = Client(published_address(paths))
        eventually(lambda: desktop.shows(FUR))
        desktop.choose_from_tray(*DREAM, until=has_dreamt)
        assert not desktop.windows(*WINDOW)
        # A second try at a slow dream is refused, with a notification.
        desktop.run("dunstctl", "close-all")

        desktop.choose_from_tray(*OPEN, until=lambda: desktop.windows(*WINDOW))
        eventually(lambda: dashboard_is_showing(desktop))
        assert "already running" in dormouse.run().stdout
        [window] = desktop.windows(*WINDOW)
        showing = psutil.Process(int(desktop.run("xdotool", "getwindowpid", window)))
        desktop.run("xdotool", "windowactivate", "--sync", window, "key", "alt+F4")
        eventually(lambda: have_ended([showing]) and not dashboard_is_showing(desktop))

        session().fail("make <b>seed</b> && true", 3)
        eventually(lambda: notified() == [True, False])
        desktop.run("dunstctl", "action", "0")
        eventually(lambda: dashboard_is_showing(desktop))
        body = dict(desktop.notifications())["shop: The agent is stuck"]
        assert "make &lt;b&gt;seed&lt;/b&gt; &amp;&amp; true" in body

        session().fail("make docs", 3)
        eventually(lambda: notified() == [True, True, False])
        desktop.run("dunstctl", "context")
        eventually(lambda: client.get("/status")["muted_rules"] == ["stuck"])

        children = psutil.Process(app.pid).children(recursive=True)
        desktop.choose_from_tray(*QUIT, until=lambda: app.poll() is not None)
    assert app.returncode == 0
    assert children
    eventually(lambda: have_ended(children))


@pytest.mark.parametrize("tray", ["start_panel", "start_older_tray"])
def test_the_menu_works_with_nothing_but_pip(pip_only, desktop, dormouse, services, paths, tray):
    if tray == "start_older_tray":
        pytest.importorskip("tkinter")
        desktop.start_older_tray()
    with dormouse.resident() as app:
        if tray == "start_panel":
            # After the app, as often happens at login.
            desktop.start_panel()
            # The panel takes both kinds of icon, and the older one gives way.
            eventually(lambda: desktop.has_bus_icon() and not desktop.windows("--class", "^dormouse$"))
        eventually(lambda: desktop.shows(FUR))
        client = Client(published_address(paths))
        desktop.choose_from_tray(*AT_LOGIN, until=login_entry(paths).exists)
        desktop.choose_from_tray(*PAUSE, until=lambda: client.get("/pulse")["paused"])
        eventually(lambda: desktop.shows(PAUSED_FUR))
        desktop.choose_from_tray(*QUIT, until=lambda: app.poll() is not None)
    assert app.returncode == 0


def test_the_icon_finds_each_new_tray_and_a_frozen_display_does_not_hold_up_the_end(
    pip_only, desktop, dormouse, services, paths
):
    with dormouse.resident() as app:
        desktop.start_older_tray()
        eventually(lambda: desktop.shows(FUR))
        desktop.stop("trayer")
        eventually(lambda: not desktop.windows("--class", "trayer|dormouse"))
        desktop.start_older_tray()
        eventually(lambda: desktop.shows(FUR))
        desktop.programs["Xvfb"].send_signal(signal.SIGSTOP)
        desktop.callback(desktop.programs["Xvfb"].send_signal, signal.SIGCONT)
    assert app.returncode == 0
    assert published_address(paths) is None


@pytest.mark.parametrize(("toolkit", "program"), [("pip_only", "Xvfb"), ("pip_only", "dbus-daemon"), ("gtk", "Xvfb")])
def test_it_ends_with_the_desktop(request, desktop, dormouse, services, paths, toolkit, program):
    request.getfixturevalue(toolkit)
    desktop.start_older_tray()
    with dormouse.resident() as app:
        eventually(lambda: desktop.shows(FUR))
        desktop.stop(program)
        assert app.wait(120) == 0
    assert published_address(paths) is None
