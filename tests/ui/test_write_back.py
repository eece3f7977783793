"""Decisions and facts go into an instruction file from the dashboard, by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, serious_findings, watched_page
from tests.support.checkouts import checkout
from tests.support.command import eventually

RULES = "# Shop\n\n## Stack\n\n- The database is MySQL.\n- Prices are kept in cents.\n"


@pytest.fixture
def page(models):
    with chromium() as browser, watched_page(browser) as opened:
        yield opened


@pytest.fixture
def rules(repo):
    (repo / "CLAUDE.md").write_text(RULES)
    return repo / "CLAUDE.md"


def confirm(page, words):
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("pre .added").last).to_contain_text(words)
    expect(dialog.locator("button.primary")).to_have_attribute("aria-disabled", "false")
    assert serious_findings(page) == []
    dialog.get_by_role("textbox").press("Enter")


def test_a_finding_is_decided_in_its_file_at_once_or_later(dormouse, page, rules):
    dormouse.json("facts", "add", "The database is PostgreSQL.")
    dormouse.json("dream", "run", "deep")
    with dormouse.resident("serve") as app:
        page.goto(f"{app.sign_in}&screen=today")
        expect(page.locator("article.finding.current")).to_contain_text("MySQL")
        page.keyboard.press("w")
        confirm(page, "PostgreSQL")
        expect(page.locator("article.finding")).to_have_count(0)
        assert rules.read_text() == RULES.replace("MySQL", "PostgreSQL")

        page.keyboard.press("u")
        expect(page.locator("article.finding.current")).to_contain_text("Keep newer")
        assert rules.read_text() == RULES
        page.keyboard.press("n")
        expect(page.get_by_label("Still in a file")).to_contain_text(
            "still reads the line that lost: CLAUDE.md, line 5"
        )
        page.keyboard.press("w")
        expect(page.get_by_role("dialog")).to_contain_text("+- The database is PostgreSQL.")
        rules.write_text(RULES + "- Carts last a week.\n")
        confirm(page, "PostgreSQL")
        expect(page.get_by_role("alert")).to_contain_text("has changed")
        confirm(page, "PostgreSQL")
        expect(page.get_by_label("Still in a file")).to_have_count(0)
        assert rules.read_text() == RULES.replace("MySQL", "PostgreSQL") + "- Carts last a week.\n"


def test_what_one_keeps_saying_and_a_fact_are_written_into_a_file(dormouse, session, page, rules, repo):
    session().talk("Add a test.", "Added, with a mock.", "No, don't mock the network in tests.")
    session().talk("Cover the refunds.", "Mocking the network.", "No, don't mock the network in tests.")
    fact = dormouse.json("facts", "add", "Sign each commit with <b>Kim</b>.")
    with dormouse.resident("serve") as app:
        page.goto(f"{app.sign_in}&screen=today")
        expect(page.locator("article.repeat.current")).to_contain_text("mock the network")
        page.keyboard.press("w")
        page.get_by_role("dialog").get_by_role("textbox").fill("Never mock the network in tests.")
        confirm(page, "Never mock the network")
        expect(page.locator("article.repeat")).to_have_count(0)
        assert rules.read_text() == f"{RULES}\n## Conventions\n\n- Never mock the network in tests.\n"

        page.goto(f"{page.url.partition('#')[0]}#screen=facts&fact={fact['id']}")
        page.get_by_role("button", name="To a file…").click()
        page.get_by_role("dialog").get_by_role("combobox").select_option("local")
        expect(page.get_by_role("dialog")).to_contain_text("Git does not ignore")
        confirm(page, "<b>Kim</b>")
        expect(page.get_by_label("Fact", exact=True)).to_contain_text("CLAUDE.local.md, line 3")
        page.get_by_role("button", name="Undo").click()
        eventually(lambda: not (repo / "CLAUDE.local.md").exists())


def test_a_dead_line_waits_for_its_new_wording_without_a_complaint(dormouse, page, rules, repo):
    checkout(repo, "tools/build.sh", "tools/deploy.sh")
    rules.write_text("- Deploy with `tools/deploy.sh`.\n")
    dormouse.json("dream", "run", "deep")
    with dormouse.resident("serve") as app:
        page.goto(f"{app.sign_in}&screen=today")
        expect(page.locator("article.finding.current")).to_contain_text("tools/deploy.sh was removed")
        page.keyboard.press("w")
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_attribute("aria-busy", "false")
        expect(page.get_by_role("dialog").get_by_role("alert")).to_have_count(0)
        page.get_by_role("dialog").get_by_role("textbox").fill("- Deploy by pushing a tag.")
        confirm(page, "pushing a tag")
        expect(page.locator("article.finding")).to_have_count(0)
        assert rules.read_text() == "- Deploy by pushing a tag.\n"
