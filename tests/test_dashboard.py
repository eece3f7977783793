import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000


@pytest.fixture
def page(models):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        opened, errors = browser.new_page(), []
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("pageerror", errors.append)
        yield opened
        assert errors == []


def test_a_session_ends_and_its_micro_report_appears(dormouse, session, page):
    dormouse.json("config", "set", "session.idle_seconds", 2)
    with dormouse.resident("serve") as app:
        page.goto(app.sign_in)
        expect(page.get_by_text("No dreams yet")).to_be_visible()
        assert "token" not in page.url

        transcript = session()
        transcript.user("Remember that the database is PostgreSQL.")
        transcript.assistant("Noted.")
        transcript.user("Remember that the database is <b>MySQL</b>.")

        report = page.get_by_role("region", name="Dream report")
        expect(report).to_contain_text("A micro dream about shop")
        expect(report).to_contain_text("[CLEAR]")
        expect(report.locator("blockquote")).to_have_text(
            ["Remember that the database is PostgreSQL.", "Remember that the database is <b>MySQL</b>."]
        )
        page.get_by_role("button", name="Deep").click()
        expect(report).to_contain_text("A deep dream about shop")
    expect(page.get_by_text("Dormouse has stopped")).to_be_visible()


def test_the_inspector_follows_a_live_session(dormouse, session, page):
    session().talk("Install the linter.", "Ran npm install.", "No, use pnpm, not npm.", "Switched.")
    with dormouse.resident("serve") as app:
        page.goto(f"{app.sign_in}&screen=monologue")
        transcript = session().talk("Migrate the <i>invoices</i> table to Postgres.", "Starting with the schema.")
        memory = page.get_by_role("region", name="Working memory")
        expect(memory).to_contain_text("Migrate the <i>invoices</i> table to Postgres.")
        transcript.fail("make migrate", 2)
        expect(memory).to_contain_text("Failure number 2; the rule speaks at 3.")
        transcript.talk("No, I told you to use pnpm, not npm.", "Sorry.")
        page.get_by_role("link", name="shop: You have corrected this before").click()
        expect(memory).to_contain_text("No notification. No notification service took it.")
        memory.get_by_role("button", name="Save as a rule").click()
        memory.get_by_label("Rule").fill("Use pnpm, never npm.")
        memory.get_by_role("button", name="Save", exact=True).click()
        expect(memory).to_contain_text("Saved as fact")
        assert "Use pnpm, never npm." in [fact["text"] for fact in dormouse.json("facts", "list")]


def test_reviewing_in_the_demo(dormouse, page, paths):
    with dormouse.resident("demo") as app:
        page.goto(app.sign_in.partition("#")[0])
        expect(page.get_by_text("Not signed in")).to_be_visible()
        page.goto(app.sign_in)
        page.get_by_role("link", name="Review").click()
        expect(page.get_by_text("The repository has no scripts/seed-db.sh.")).to_be_visible()
        carts = page.locator(".finding", has_text="deleted after 7 days")
        carts.get_by_role("button", name="Keep newer").click()
        expect(carts).to_have_count(0)
        page.get_by_role("button", name="Undo").click()
        carts.get_by_role("button", name="Edit").click()
        page.get_by_label("New wording").fill("Reminders stop after 30 days.")
        page.get_by_role("button", name="Save").click()
        expect(carts).to_have_count(0)

        page.get_by_role("link", name="Facts").click()
        expect(page.get_by_text("You asked for this in 3 sessions")).to_be_visible()
        page.get_by_label("Search facts").fill("reminders stop")
        expect(page.locator(".fact")).to_have_count(1)
        page.get_by_role("button", name="Retire", exact=True).click()
        page.get_by_role("link", name="Retired").click()
        page.get_by_role("button", name="Restore").click()
        expect(page.get_by_text("No facts here")).to_be_visible()
    assert not paths.home.exists()
