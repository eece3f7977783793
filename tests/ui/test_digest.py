"""The weekly digest in a browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import chromium, serious_findings, watched_page


def test_the_digest_links_to_turns_and_shows_both_sides_of_a_finding(models, dormouse, session):
    talk = session().talk("Add gift vouchers to the checkout page.")
    answered = talk.answer({"Should vouchers expire?": "After <b>one</b> year"})
    talk.talk("Remember that the database is MySQL.", "Noted.")
    talk.talk("Remember that we switched the database from MySQL to PostgreSQL.", "Noted.")
    for zone in range(8):
        talk.tool("Bash", {"command": "git commit"}, f"[main 1a2b3c{zone}] Fix postage for zone {zone}")
    dormouse.json("scan")
    dormouse.json("dream", "run", "standard")
    with chromium() as browser, watched_page(browser) as page, dormouse.resident("serve") as app:
        page.goto(f"{app.sign_in}&screen=dreams&view=digest")
        digest = page.get_by_label("Weekly digest")
        worked_on, decided, fixed = (
            digest.get_by_role("group", name=name) for name in ("Worked on", "Decided", "Fixed")
        )
        expect(worked_on).to_contain_text("Add gift vouchers")
        answer = decided.get_by_role("link", name="Should vouchers expire?")
        expect(answer).to_contain_text("After <b>one</b> year")
        expect(answer).to_have_attribute("href", f"#screen=conversations&session={talk.id}&message={answered}")
        expect(decided).to_contain_text("PostgreSQL")
        expect(decided).not_to_contain_text("database is MySQL")
        expect(digest.locator(".side")).to_have_text([re.compile("^Older.*is MySQL"), re.compile("^Newer.*PostgreSQL")])
        expect(digest.get_by_role("group", name="Learned")).to_have_count(0)
        assert serious_findings(page) == []

        fixed.get_by_role("link", name="and 2 more").click()
        expect(fixed.get_by_role("listitem")).to_have_count(8)
        page.get_by_role("button", name="The week before").click()
        expect(digest).to_contain_text("Nothing to tell of that week")
