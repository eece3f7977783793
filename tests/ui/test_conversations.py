"""Searching and reading conversations, on one invented history."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from app.system.paths import Paths
from tests.conftest import HOMES
from tests.support.agents import ClaudeSession, CodexSession
from tests.support.browser import chromium, serious_findings, watched_page
from tests.support.clock import MovableClock
from tests.support.command import Command

HOSTILE = "<img src=x onerror=alert(1)><i>c++</i>"
CAUSE = "The webhook timed out because the proxy closes idle sockets after 30 seconds."


def write_history(root):
    paths, clock = Paths.from_environment(), MovableClock()
    shop, garden = root / "shop", root / "garden"
    for folder in (shop, garden):
        folder.mkdir()
    clock.advance(days=-10)
    long = ClaudeSession(paths, shop, clock)
    long.append({"type": "custom-title", "customTitle": "Tidy the shelves"})
    for number in range(500):
        long.talk(f"Count shelf {number}.", f"Shelf {number} holds {number * 7} trays.")
        if number == 250:
            long.user(f"Why does the webhook fail? The page shows {HOSTILE}")
            long.run("curl localhost/hook", "socket hang up", code=52)
            long.edit(f"{shop}/proxy.conf")
            cause = long.assistant(f"## Cause\n\n{CAUSE}\n\n```\nkeepalive {HOSTILE}\n```")
            long.run("git commit -am Keep", "[main 1a2b3c4] Keep sockets alive")
    clock.advance(days=8)
    beds = CodexSession(paths, garden, clock).talk("Send a webhook when the beds are dry.", "A webhook goes at dawn.")
    return SimpleNamespace(long=long, cause=cause, beds=beds, last_day=clock().astimezone().date())


@pytest.fixture(scope="module")
def history(models, tmp_path_factory):
    root = tmp_path_factory.mktemp("history").resolve()
    with pytest.MonkeyPatch.context() as patch, chromium() as browser:
        for name, folder in HOMES.items():
            patch.setenv(name, str(root / folder))
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
            patch.delenv(name, raising=False)
        written = write_history(root)
        with Command(root).resident("serve") as app:
            Command(root).json("scan")
            yield SimpleNamespace(browser=browser, sign_in=app.sign_in, **vars(written))


@pytest.fixture
def page(history):
    options = {"viewport": {"width": 1400, "height": 900}, "permissions": ["clipboard-read", "clipboard-write"]}
    with watched_page(history.browser, **options) as opened:
        opened.goto(f"{history.sign_in}&screen=facts")
        expect(opened.get_by_role("heading", level=1)).to_have_text("Facts")
        yield opened


def visit(page, session, message=""):
    page.evaluate("(to) => (location.hash = to)", f"screen=conversations&session={session}&message={message}")


def marked(page):
    return page.get_by_label("Conversation", exact=True).locator("[aria-current=true]")


def test_from_any_screen_to_the_turn_and_back_by_keyboard(page):
    # Its letters are keys too, and none may be taken for one.
    page.keyboard.type("/proxy idle sockets")
    box, results = page.get_by_label("Search conversations"), page.get_by_label("Passages").get_by_role("link")
    expect(box).to_have_value("proxy idle sockets")
    answer = results.filter(has_text=CAUSE)
    expect(answer.locator("mark")).to_have_text(["proxy", "idle", "sockets"])
    expect(answer).to_contain_text(
        re.compile(r"The assistant.*Tidy the shelves.*shop · main · session \w{8}", re.DOTALL)
    )
    page.keyboard.press("Enter")
    expect(results.first).to_be_focused()
    for _ in range(next(place for place, text in enumerate(results.all_inner_texts()) if CAUSE in text)):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(marked(page)).to_be_focused()
    expect(marked(page).locator("mark").first).to_be_in_viewport()
    page.keyboard.type("kk")
    expect(page.locator(".turn-said:focus")).to_contain_text(HOSTILE)
    expect(page.locator("main :is(img, i)")).to_have_count(0)

    page.go_back()
    expect(answer).to_be_focused()
    expect(answer).to_be_in_viewport()
    expect(box).to_have_value("proxy idle sockets")
    page.keyboard.type("/c++ (")
    expect(box).to_have_value("c++ (")
    expect(results.filter(has_text=HOSTILE).first).to_be_visible()
    expect(page.locator("main :is(img, i)")).to_have_count(0)


def test_filters_and_the_project_switcher_narrow_a_search(page, history):
    page.keyboard.press("/")
    sessions = page.get_by_label("Sessions").get_by_role("link")
    expect(sessions).to_contain_text(["Send a webhook when the beds are dry.", "Tidy the shelves"])
    page.keyboard.type("webhook")
    results = page.get_by_label("Passages").get_by_role("link")
    shop, garden = results.filter(has_text="shop · main"), results.filter(has_text="garden · main")
    expect(shop.first).to_be_visible()
    page.get_by_label("Agent").select_option(label="Codex")
    expect(shop).to_have_count(0)
    page.get_by_label("Speaker").select_option(label="You")
    expect(results).to_have_text([re.compile("^You.*when the beds are dry")])
    page.get_by_label("Project", exact=True).select_option(label="shop")
    expect(page.get_by_text("Nothing was found")).to_be_visible()
    page.get_by_role("link", name="Search all projects").click()
    expect(garden).to_have_count(1)
    page.get_by_role("link", name="Clear the filters").click()
    expect(shop.first).to_be_visible()
    page.get_by_label("From").fill(history.last_day.isoformat())
    expect(shop).to_have_count(0)
    page.get_by_label("Search conversations").fill("")
    expect(sessions).to_have_count(1)


def test_a_long_session_is_read_outwards_from_a_turn(page, history):
    visit(page, history.long.id, history.cause)
    talk, about = page.get_by_label("Conversation", exact=True), page.get_by_label("About the session")
    expect(marked(page)).to_contain_text(CAUSE)
    for shown in (marked(page), page.get_by_role("heading", name="Tidy the shelves"), about.get_by_text("proxy.conf")):
        expect(shown).to_be_in_viewport()
    expect(talk.get_by_text("socket hang up")).to_have_count(0)
    talk.get_by_text("1 command, 1 file edited · 1 failed").click()
    expect(talk.get_by_text("socket hang up")).to_be_visible()

    earlier = talk.get_by_role("button", name="Show earlier turns")
    earlier.scroll_into_view_if_needed()
    was_first = talk.locator("article").first.element_handle()
    top = was_first.bounding_box()["y"]
    earlier.click()
    expect(talk.get_by_text("Count shelf 0.")).to_be_attached()
    assert was_first.bounding_box()["y"] == pytest.approx(top, abs=2)
    talk.get_by_role("button", name="Show later turns").click()
    expect(talk.get_by_text("Shelf 499 holds")).to_be_attached()
    assert re.findall(r"Count shelf (\d+)", talk.inner_text()) == list(map(str, range(500)))

    about.get_by_role("link", name="Keep sockets alive").click()
    expect(marked(page)).to_contain_text("1a2b3c4")
    expect(marked(page)).to_be_in_viewport()
    about.get_by_role("button", name="Copy the command").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"shop && claude --resume {history.long.id}")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Search conversations")).to_be_in_viewport()


def test_a_quote_whose_turn_or_session_is_gone_says_so(page, history):
    visit(page, history.beds.id, "0badcafe-0000")
    expect(page.get_by_role("heading", level=1)).to_have_text("This is no longer stored")
    page.get_by_role("link", name="Read the session").click()
    expect(page.get_by_label("Conversation", exact=True)).to_contain_text("A webhook goes at dawn.")
    visit(page, "0badcafe-0000", history.cause)
    expect(page.get_by_role("main")).to_contain_text("It may have been forgotten")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 420)])
def test_a_session_has_no_serious_accessibility_finding_and_stays_within_the_window(page, history, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, history.long.id, history.cause)
    expect(marked(page)).to_be_in_viewport()
    page.get_by_text("1 failed").click()
    assert page.get_by_role("main").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    assert serious_findings(page) == []
