RULES = b"\xef\xbb\xbf## Stack\r\n\r\n- The database is MySQL.\r\n- Prices are kept in cents."


def test_promoting_asks_first_and_is_undone(dormouse, repo):
    (repo / "CLAUDE.md").write_bytes(RULES)
    fact = dormouse.json("facts", "add", "Refunds are paid in cents too.")

    refused = dormouse.run("facts", "promote", fact["id"])
    assert (refused.returncode != 0, "+- Refunds" in refused.stdout, "--yes" in refused.stderr) == (True, True, True)
    assert (repo / "CLAUDE.md").read_bytes() == RULES

    done = dormouse.json("facts", "promote", fact["id"], "--yes")
    assert [one["file"] for one in done["diffs"]] == [str(repo / "CLAUDE.md")]
    assert (repo / "CLAUDE.md").read_bytes().endswith(b"\r\n- Refunds are paid in cents too.")
    dormouse.json("undo")
    assert (repo / "CLAUDE.md").read_bytes() == RULES


def test_a_decided_finding_is_listed_until_its_file_is_edited(dormouse, repo, models):
    (repo / "CLAUDE.md").write_bytes(RULES)
    dormouse.json("facts", "add", "The database is PostgreSQL.")
    [found] = dormouse.json("dream", "run", "deep")["findings"]

    assert "--edit-file" in dormouse.run("findings", "resolve", found["id"], "keep-newer").stderr
    assert "still reads" in dormouse.run("findings", "list").stdout
    dormouse.json("findings", "resolve", found["id"], "keep-newer", "--edit-file", "--yes")
    assert (repo / "CLAUDE.md").read_bytes() == RULES.replace(b"MySQL", b"PostgreSQL")
    assert "still reads" not in dormouse.run("findings", "list").stdout
