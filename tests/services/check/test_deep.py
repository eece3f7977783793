import json

from app.services.check.report import check


def rule(pattern, text):
    return f'---\npaths: ["{pattern}"]\n---\n{text}\n'


def test_a_rule_against_claude_md_is_reported_with_no_state_folder(checkout, dormouse, paths, models):
    checkout.write({"CLAUDE.md": "Always use tabs\n", ".claude/rules/style.md": "# Style\n\nNever use tabs\n"})

    done = dormouse.run("check", "--deep", "--json")

    detail = "“Never use tabs” contradicts “Always use tabs” (CLAUDE.md:1)."
    assert json.loads(done.stdout) == [
        {"kind": "contradiction", "file": ".claude/rules/style.md", "line": 3, "detail": detail}
    ]
    assert (done.returncode, paths.database.parent.exists()) == (1, False)


def test_only_notes_that_one_agent_has_in_one_place_are_compared(checkout, models):
    checkout.write(
        {
            "CLAUDE.md": "- Never commit directly to the main branch.\n- Always squash commits when merging.\n",
            "api/CLAUDE.md": "- Always use tabs.\n- Do not commit straight to the main branch.\n",
            "web/CLAUDE.md": "- Never use tabs.\n- Never squash commits when merging. <!-- dormouse-ignore -->\n",
            ".claude/rules/go.md": rule("**/*.go", "- Lines are at most 100 characters long."),
            ".claude/rules/py.md": rule("**/*.py", "- Lines are at most 80 characters long."),
            ".github/copilot-instructions.md": "- Lines are at most 120 characters long.\n",
            "GEMINI.md": "- Do not ever commit directly to the main branch.\n",
            "docs/CLAUDE.md": "- Die Dokumentation wird immer auf Deutsch geschrieben und täglich veröffentlicht.\n",
        }
    )

    report = check(checkout.root, deep=True)

    assert [(one.kind, one.file, one.line, one.other) for one in report.faults] == [
        ("duplicate", "api/CLAUDE.md", 2, ("CLAUDE.md", 1))
    ]
    assert report.warnings == ["docs/CLAUDE.md: 1 of its 1 notes are not in English, and were not judged."]


def test_offline_without_the_models_it_says_so_and_changes_nothing(changed, dormouse):
    text = "- Orders start in `src/cart.py`.\n- Always use tabs.\n"
    changed.write({"CLAUDE.md": text})

    done = dormouse.run("check", "--deep", "--fix", "--json")

    assert (done.returncode, done.stdout, (changed.root / "CLAUDE.md").read_text()) == (2, "", text)
    assert "--deep needs the embedding model, which could not be downloaded" in done.stderr
