"""Each screen's main action, in one running demo. No two tests touch the same facts or files."""

import re

import pytest
from playwright.sync_api import expect

from tests.conftest import HOMES
from tests.support.browser import PATIENCE_MS, chromium, serious_findings, watched_page
from tests.support.command import Command, eventually

# Each with something that is there once it has loaded.
VIEWS = {
    "screen=conversations": ".recent",
    "screen=conversations&text=carts": ".passage",
    "screen=today": ".folders",
    "screen=dreams": ".report .figures",
    "screen=dreams&view=digest": ".digest li",
    "screen=monologue": ".hedging",
    "screen=facts": ".curve",
    "screen=memory": ".limit",
    "screen=memory&view=history": ".diff",
    "screen=settings": ".check",
}


@pytest.fixture(scope="module")
def demo(models, tmp_path_factory):
    root = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch, chromium() as browser:
        for name, folder in HOMES.items():
            patch.setenv(name, str(root / folder))
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
            patch.delenv(name, raising=False)
        with Command(root).resident("demo") as app:
            assert "history is in" in app.stdout.readline()
            yield browser, app.sign_in
    assert not (root / "state").exists()


@pytest.fixture
def page(demo):
    browser, sign_in = demo
    with watched_page(browser, viewport={"width": 1400, "height": 900}) as opened:
        opened.goto(sign_in)
        yield opened


def go(page, screen, project=None):
    link = page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen)
    link.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(screen)
    if project:
        page.get_by_label("Project", exact=True).select_option(label=project)
        # The address changes before the page does.
        expect(link).to_have_attribute("href", re.compile(project))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_today_by_keyboard(page):
    go(page, "Today")
    findings, toast = page.locator("article.finding"), page.get_by_role("status")
    carts = findings.filter(has_text="deleted after 7 days")
    expect(carts.locator("time")).to_have_count(2)
    before = findings.count()
    for _ in range(next(place for place, text in enumerate(findings.all_inner_texts()) if "7 days" in text) + 1):
        page.keyboard.press("j")
    page.keyboard.press("k")
    expect(carts).to_be_focused()

    page.keyboard.press("n")
    expect(toast).to_contain_text("is superseded: Abandoned carts are deleted after 7 days")
    page.keyboard.type("duu")
    expect(toast).to_contain_text("Undone: Kept the newer")
    expect(findings).to_have_count(before)

    carts.get_by_role("checkbox").click()
    page.keyboard.type("Xd")
    expect(toast).to_contain_text(f"Dismissed: {before}")
    expect(findings).to_have_count(0)
    page.keyboard.press("u")
    expect(findings).to_have_count(before)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Keep the newer")


def test_saving_what_you_keep_saying_and_switching_the_next_session_off(page):
    go(page, "Today", "seed-shop")
    repeat, opening = page.locator(".repeat", has_text="mock the database"), page.get_by_label("Next session")
    expect(repeat).to_contain_text("2 sessions")
    repeat.get_by_role("button", name="Edit").click()
    page.get_by_label("Wording").fill("Tests use the real database.")
    page.keyboard.press("Enter")
    expect(repeat).to_have_count(0)
    expect(opening.locator("pre")).to_contain_text("Tests use the real database.")
    opening.get_by_role("switch").click()
    expect(opening).to_contain_text("are given nothing")


def test_dreams_fade_and_follow_the_project_switcher(page):
    timeline, report = page.get_by_label("Dream timeline"), page.get_by_label("Dream report")
    timeline.locator("a.VAGUE").first.click()
    expect(report).to_contain_text("Little is left")
    expect(timeline).to_contain_text("Next: a deep dream about")
    go(page, "Dreams", "seed-shop")
    button(page, "Deep").click()
    expect(report).to_contain_text(re.compile(r"A deep dream about seed-shop.*you asked for it.*\[CLEAR\]"))

    page.get_by_role("link", name="Weekly digest").click()
    expect(page.locator(".digest .card", has_text="changed")).to_contain_text("we send email through Mailgun")


def test_applying_a_topic_dream_and_taking_it_back(page):
    go(page, "Dreams", "seed-shop")
    page.get_by_role("link", name="Ask about a topic").click()
    page.get_by_label("Topic", exact=True).fill("prices in cents")
    page.keyboard.press("Enter")
    proposal, fact = page.locator(".staged"), page.get_by_label("Fact", exact=True)
    expect(proposal).to_contain_text("Prices are stored as integer cents.")
    [number] = re.findall(r"Fact (\d+): we store every price", proposal.inner_text())
    cited = page.get_by_role("link", name=f"fact {number}", exact=True).first
    expect(button(proposal, "Apply")).to_be_disabled()
    assert serious_findings(page) == []

    proposal.get_by_role("checkbox").check()
    button(proposal, "Apply 1 change").click()
    expect(proposal.locator(".action")).to_contain_text("applied")
    cited.click()
    expect(fact).to_contain_text(re.compile("^superseded.*whole number of cents"))

    page.go_back()
    button(proposal, "Take back what was applied").click()
    expect(page.get_by_role("status")).to_have_text("Taken back")
    cited.click()
    expect(fact).to_contain_text(re.compile("^active.*whole number of cents"))


def follow_to_its_turn(page, link, words):
    link.click()
    turn = page.get_by_label("Conversation", exact=True).locator("[aria-current=true]")
    expect(turn).to_contain_text(words)
    expect(turn).to_be_in_viewport()
    page.go_back()


def test_every_quote_leads_to_its_very_turn(page):
    go(page, "Today")
    side = page.locator(".finding .side", has_text="kept for 30 days")
    follow_to_its_turn(page, side.get_by_role("link", name="session"), "kept for 30 days")

    go(page, "Facts")
    page.get_by_label("Search facts").fill("small pull requests")
    quote = page.get_by_label("Fact", exact=True).locator(".quotes li", has_text="small pull requests").first
    follow_to_its_turn(page, quote.get_by_role("link", name="session"), "small pull requests")

    go(page, "Monologue", "tide-tables")
    page.get_by_label("Turns", exact=True).get_by_role("link", name="The assistant is guessing").click()
    follow_to_its_turn(page, page.locator(".suggestion blockquote a"), "the chart is empty")

    go(page, "Dreams", "seed-shop")
    page.get_by_role("link", name="Ask about a topic").click()
    page.get_by_label("Topic", exact=True).fill("abandoned carts")
    page.keyboard.press("Enter")
    passages = page.get_by_label("Passages").get_by_role("link")
    follow_to_its_turn(page, passages.filter(has_text="for 30 days").first, "for 30 days")
    expect(passages.first).to_be_visible()
    dates = passages.locator("time").evaluate_all("(times) => times.map((time) => Date.parse(time.dateTime))")
    assert len(dates) > 1 and dates == sorted(dates)


def test_a_slow_a_dropped_and_a_senseless_answer_never_leave_the_page_blank(demo):
    browser, sign_in = demo
    with browser.new_context() as context:
        page, held = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.route("**/main.js", lambda route: held.append(route))
        page.route("**/api/timeline*", lambda route: route.fulfill(json={"dreams": []}))
        page.route("**/api/timeline*", lambda route: route.abort(), times=1)
        page.goto(sign_in, wait_until="commit")
        expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
        eventually(lambda: page.title() and held)[0].continue_()
        expect(page.get_by_role("alert")).to_contain_text("That did not load. TypeError")
        page.unroute("**/api/timeline*")
        page.evaluate("location.hash = 'range=month'")
        expect(page.get_by_label("Dream timeline")).to_be_visible()


def test_a_screen_that_is_left_and_a_hidden_tab_give_up_their_connections(page):
    def turn(hidden):
        page.evaluate(f"Object.defineProperty(document, 'hidden', {{value: {hidden}, configurable: true}})")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.route("**/api/checks*", lambda _: None)
    with page.expect_request("**/api/checks*"):
        go(page, "Settings")
    with page.expect_event("requestfailed", lambda request: "/api/checks" in request.url):
        go(page, "Facts")
    with page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        turn("true")
    expect(page.get_by_role("heading", level=1)).to_have_text("Facts")
    with page.expect_response("**/api/events"):
        turn("false")


def test_stepping_through_the_monologue(page):
    go(page, "Monologue", "tide-tables")
    expect(page.get_by_role("img", name="Hedging over 10 turns peaks at 1.00")).to_be_visible()
    prompt = page.get_by_label("Turns", exact=True).get_by_role("link", name="the chart is empty")
    prompt.click()
    expect(page.locator(".turns [aria-current=true]")).to_contain_text("the chart is empty")
    page.keyboard.press("j")
    expect(page.get_by_label("Working memory")).to_contain_text("The assistant is guessing")
    expect(page.locator(".turns [aria-current=true]")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(prompt).to_be_focused()
    page.get_by_role("link", name="Given and learned").click()
    expect(page.get_by_label("Session diff")).to_contain_text("Nothing was injected")
    page.keyboard.press("J")
    expect(page.get_by_label("Session diff")).to_contain_text("I prefer small pull requests")


def test_a_fact_from_added_to_forgotten(page):
    go(page, "Facts", "tide-tables")
    detail, rows = page.get_by_label("Fact", exact=True), page.get_by_role("list", name="Facts").get_by_role("listitem")
    button(page, "Add a fact").click()
    page.get_by_label("Wording").fill("Bojen werden im MÄRZ geprüft.")
    page.keyboard.press("Enter")
    expect(detail).to_contain_text("MÄRZ")
    expect(rows.first).to_contain_text("MÄRZ")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("fmärz")
    expect(page.get_by_label("Search facts")).to_have_value("märz")
    expect(rows).to_have_count(1)

    button(detail, "Edit").click()
    page.get_by_label("Wording").fill(" ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("The text is empty.")
    page.get_by_label("Wording").fill("Bojen werden im März gestrichen.")
    page.keyboard.press("Enter")
    button(detail, "Pin").click()
    button(detail, "Vote up").click()
    detail.get_by_label("Holds in").select_option(label="Every project")
    expect(rows).to_contain_text(re.compile("gestrichen.*every project"))
    expect(detail.get_by_label("Votes")).to_have_text("1")
    expect(detail).to_contain_text("it does not fade")

    button(detail, "Forget this fact…").click()
    expect(page.get_by_role("dialog")).to_contain_text("gestrichen")
    button(page.get_by_role("dialog"), "Forget").click()
    expect(page.get_by_text("No facts here")).to_be_visible()


def test_edit_opens_for_the_chosen_fact_even_while_that_is_loading(page):
    go(page, "Facts", "seed-shop")
    page.get_by_label("Search facts").fill("Postmark")
    expect(page.get_by_label("Fact", exact=True)).to_contain_text("Postmark")
    held = []
    page.route(re.compile(r"/api/facts/\d+$"), lambda route: held.append(route))
    page.get_by_label("Search facts").fill("without JavaScript")
    eventually(lambda: page.title() and held)
    button(page.get_by_label("Fact", exact=True), "Edit").click()
    page.unroute_all()
    expect(page.get_by_label("Wording")).to_have_value(re.compile("without JavaScript"))


def test_tidying_and_restoring_memory_files(page):
    go(page, "Memory files", "tide-tables")
    expect(page.locator(".limit")).to_contain_text("Claude Code stops here")
    page.get_by_role("link", name="Tidy up…").click()
    expect(page.get_by_label("Plan", exact=True).locator(".diff").first).to_be_visible()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("status")).to_contain_text("Applied")
    page.get_by_role("link", name="Index").click()
    expect(page.locator(".limit")).to_contain_text("All of it is loaded")

    go(page, "Memory files", "seed-shop")
    page.get_by_role("link", name="History").click()
    expect(page.locator(".diff")).to_contain_text("Live plants are shipped only within the EU")
    button(page, "Restore this file…").click()
    expect(page.get_by_role("dialog").locator(".diff")).to_contain_text("Live plants are shipped only within the EU")
    button(page, "Restore").click()
    expect(page.get_by_label("History", exact=True).get_by_role("link").first).to_contain_text("restored")
    expect(page.get_by_label("Change")).to_contain_text("It is now as it was before this.")
    expect(page.get_by_role("button", name="Restore")).to_have_count(0)
    page.get_by_role("link", name="Index").click()
    expect(page.locator(".files")).to_contain_text("shipping_zones.md")


def test_settings_are_checked_and_kept(page):
    go(page, "Settings")
    field = page.get_by_label("Notifications in a day")
    field.fill("lots")
    field.press("Enter")
    expect(page.locator(".setting", has=field)).to_contain_text("Give a whole number.")
    field.fill("7")
    field.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    page.get_by_label("OpenAI-compatible").check()
    page.get_by_label("Model", exact=True).fill("small")
    page.get_by_label("Address").fill("http://127.0.0.1:9/v1")
    expect(page.get_by_text("small, through http://127.0.0.1:9/v1, will be sent")).to_be_visible()
    page.reload()
    expect(field).to_have_value("7")
    expect(page.get_by_role("radio", name="None")).to_be_checked()
    expect(page.get_by_label("Health")).to_contain_text("It opens and answers.")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 900)])
def test_no_screen_has_a_serious_accessibility_finding_or_runs_off_the_side(page, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 900})
    expect(page.get_by_role("main")).to_be_visible()
    found = []
    for fragment, mark in VIEWS.items():
        page.evaluate("(fragment) => (location.hash = fragment)", fragment)
        page.wait_for_selector(mark)
        found += serious_findings(page)
        assert page.get_by_role("main").evaluate("(main) => main.scrollWidth <= main.clientWidth"), fragment
    assert found == []
