from tests.support.agents import ClaudeSession


def test_a_fact_is_listed_shown_enforced_and_taken_back(dormouse, paths, repo, clock):
    talk = ClaudeSession(paths, repo, clock)
    talk.user("Add the dates library.")
    talk.run("npm install [bold]dates")
    with dormouse.resident("serve"):
        dormouse.run("scan")
        fact_id = dormouse.json("facts", "add", "Use pnpm, never npm.")["id"]
        assert "Bash(npm *)" in dormouse.run("facts", "enforce").stdout

        unasked = dormouse.run("facts", "enforce", fact_id)
        assert "1 of 1 recorded command.\n" in unasked.stdout
        assert "npm install [bold]dates" in unasked.stdout
        assert '+      "Bash(npm *)"' in unasked.stdout
        assert (unasked.returncode, "--yes" in unasked.stderr) == (1, True)
        malformed = dormouse.run("facts", "enforce", fact_id, "--pattern", "npm", "--yes")
        assert (malformed.returncode, "Bash(npm *)" in malformed.stderr) == (1, True)
        assert not (repo / ".claude").exists()

        written = dormouse.json("facts", "enforce", fact_id, "--deny", "--yes")
        assert (written["restriction"], written["past"][0]["matched"]) == ("deny", 1)
        assert dormouse.json("facts", "enforce")[0]["enforced_in"] == written["file"]
        again = dormouse.run("facts", "enforce", fact_id)
        assert (again.returncode, "already" in again.stdout) == (0, True)

        dormouse.json("undo", written["id"])
        assert not (repo / ".claude").exists()


def test_a_rule_for_some_folders_or_paths_is_not_offered(dormouse, paths, repo, session):
    for_python = '---\npaths: ["**/*.py"]\n---\n'
    files = {
        repo / "CLAUDE.md": "# Shop\n\n## Never\n\n- Run `git stash`\n\n## When releasing\n\n- Never run `make dev`.\n",
        repo / "web" / "CLAUDE.md": "- Never use yarn.\n",
        repo / ".claude" / "rules" / "python.md": f"{for_python}- Never use pip.\n",
        paths.claude / "rules" / "python.md": f"{for_python}- Never use conda.\n",
        paths.claude / "CLAUDE.md": "- **Never** use `sudo`.\n",
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    session().talk("Add a test.", "Added.")
    dormouse.run("scan")

    assert len(dormouse.json("facts", "list")) == 6
    assert sorted(one["patterns"] for one in dormouse.json("facts", "enforce")) == [
        ["Bash(git stash *)"],
        ["Bash(sudo *)"],
    ]
