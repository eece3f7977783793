"""The tray, the window and notifications, on a virtual desktop with a real tray host and notification daemon."""

import os
from importlib.util import find_spec

import pytest
from PIL import ImageGrab

from app.system.client import Client
from app.system.owner import published_address
from tests.support.command import eventually

WINDOW = ("--class", "dormouse-dashboard")
FUR = (0xE0, 0xA0, 0x4E)


def dashboard_is_showing():
    """Its logo is drawn only once the page has signed in and heard from the server."""
    below_the_title_bar = ImageGrab.grab((60, 72, 400, 140), xdisplay=os.environ["DISPLAY"])
    return FUR in {colour for _, colour in below_the_title_bar.getcolors(1 << 16)}


@pytest.fixture
def gtk():
    if find_spec("gi") is None:
        pytest.skip("needs PyGObject for the tray menu and the window")


def test_the_tray_menu_opens_the_window_dreams_pauses_and_quits(gtk, desktop, dormouse, paths, models):
    dormouse.json("facts", "add", "Prices are in cents.")
    with dormouse.resident() as app:
        client = Client(published_address(paths))
        eventually(lambda: desktop.windows("--class", "dormouse"))
        desktop.choose_from_tray("Down", "Down")
        assert eventually(lambda: client.get("/dreams/reports"))[0]["cycle_type"] == "micro"
        desktop.choose_from_tray("End", "Up")
        eventually(lambda: client.get("/pulse")["paused"])
        assert not desktop.windows(*WINDOW)
        desktop.choose_from_tray("Down")
        eventually(dashboard_is_showing)
        assert "already running" in dormouse.run().stdout
        assert len(desktop.windows(*WINDOW)) == 1
        desktop.choose_from_tray("End")
        assert app.wait(60) == 0
    assert not desktop.windows(*WINDOW)


def test_a_notification_arrives_opens_the_dashboard_and_mutes(gtk, desktop, dormouse, session, paths):
    desktop.start_notification_daemon()
    dormouse.json("scan")
    session().fail("make old-history", 3)

    def displayed():
        return desktop.run("dunstctl", "count", "displayed") == "1"

    with dormouse.resident():
        client = Client(published_address(paths))
        session().fail("make <b>seed</b> && true", 3)
        eventually(displayed)
        desktop.run("dunstctl", "action", "0")
        eventually(dashboard_is_showing)
        [(title, body)] = desktop.notifications()
        assert title == "shop: The agent is stuck"
        assert "make &lt;b&gt;seed&lt;/b&gt; &amp;&amp; true" in body

        session().fail("make docs", 3)
        eventually(displayed)
        desktop.run("dunstctl", "context")
        eventually(lambda: client.get("/status")["muted_rules"] == ["stuck"])
        assert [one["notified"] for one in client.get("/monologue")] == [True, True, False]
