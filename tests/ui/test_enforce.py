"""Enforcing a fact from its card, in a browser."""

import json

from playwright.sync_api import expect

from tests.support.agents import ClaudeSession
from tests.support.browser import chromium, serious_findings, watched_page


def test_a_fact_is_enforced_from_its_card_and_undone(models, dormouse, paths, repo, clock):
    talk, file = ClaudeSession(paths, repo, clock), repo / ".claude" / "settings.local.json"
    talk.user("Add the dates library.")
    for command in ("npm install dates", "pnpm test", "cd web && npm run '<b>build</b>'"):
        talk.run(command)
    with chromium() as browser, watched_page(browser) as page, dormouse.resident("serve") as app:
        dormouse.json("scan")
        dormouse.json("facts", "add", "Never push without asking.")
        banning = dormouse.json("facts", "add", "Use pnpm, never npm.")
        page.goto(f"{app.sign_in}&screen=facts&fact={banning['id']}")
        offer, dialog = page.get_by_role("group", name="Enforcement"), page.get_by_role("dialog")
        offer.get_by_role("button", name="Enforce…").click()
        expect(dialog).to_contain_text("matched 2 of 3 recorded commands")
        expect(dialog).to_contain_text("npm run '<b>build</b>'")
        expect(dialog.locator(".diff")).to_contain_text('"ask"')
        assert serious_findings(page) == []

        dialog.get_by_label("Patterns").fill("npm")
        expect(dialog.get_by_role("alert")).to_contain_text("not a pattern")
        expect(dialog).not_to_contain_text("would have matched")
        dialog.get_by_label("Patterns").fill("Bash(npm *)\nBash(npx *)\n")
        dialog.get_by_label("On a match").select_option("deny")
        expect(dialog.locator(".diff")).to_contain_text('"deny"')
        assert not file.exists()
        dialog.get_by_role("button", name="Enforce").click()
        expect(offer).to_contain_text("Claude Code enforces this")
        assert json.loads(file.read_text()) == {"permissions": {"deny": ["Bash(npm *)", "Bash(npx *)"]}}

        page.get_by_role("button", name="Undo").click()
        expect(offer).to_contain_text("can enforce this")
        assert not file.exists()

        page.get_by_text("Never push without asking.").click()
        expect(page.get_by_role("heading", name="Never push without asking.")).to_be_visible()
        expect(offer).to_have_count(0)
