import json

from app.services.check.report import check

CART = "- Orders start in `src/cart.py`."


def test_a_fix_changes_the_name_and_no_other_byte(changed):
    text = (
        f"\ufeff{CART}\r\n\tMixed\n- Totals are in `src/till.py`.\r\n{CART} <!-- dormouse-ignore -->\r\n`src/cart.py`"
    )
    target = changed.write({"AGENTS.md": text}).root / "AGENTS.md"
    target.chmod(0o750)
    (changed.root / "CLAUDE.md").symlink_to("AGENTS.md")

    report = check(changed.root, fix=True)

    expected = text.replace("cart", "basket", 1).removesuffix("cart.py`") + "basket.py`"
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (expected.encode(), 0o750)
    assert (changed.root / "CLAUDE.md").is_symlink()
    assert [(one.file, one.line) for one in report.faults] == [("AGENTS.md", 3)]


def test_a_file_that_cannot_be_rewritten_keeps_its_fault(changed):
    changed.write({"CLAUDE.md": CART, "AGENTS.md": f"{CART} Café".encode("latin-1")})
    (changed.root / "CLAUDE.md").chmod(0o444)

    report = check(changed.root, fix=True)

    assert (report.fixes, len(report.faults)) == ([], 2)
    assert sum("It was not fixed" in warning for warning in report.warnings) == 2


def test_a_fix_stays_in_the_folder_that_is_checked(changed):
    changed.write({"CLAUDE.md": CART, "api/CLAUDE.md": "- Call `src/cart.py` first."})

    assert [one.file for one in check(changed.root / "api", fix=True).fixes] == ["api/CLAUDE.md"]
    assert (changed.root / "CLAUDE.md").read_text() == CART


def test_the_diff_is_shown_and_the_exit_goes_by_what_remains(changed, dormouse):
    changed.write({"CLAUDE.md": CART})
    assert "--fix can mend 1 line" in dormouse.run("check").stderr

    as_text = dormouse.run("check", "--fix")
    changed.write({"CLAUDE.md": f"{CART}\n- Totals are in `src/till.py`."})
    as_json = dormouse.run("check", "--fix", "--json")

    added = "+- Orders start in `src/basket.py`."
    assert (as_text.returncode, added in as_text.stdout) == (0, True)
    assert (as_json.returncode, added in as_json.stderr) == (1, True)
    assert [one["line"] for one in json.loads(as_json.stdout)] == [2]


def test_a_link_in_the_place_of_the_draft_is_not_written_through(changed, home):
    outside = home / "private.md"
    outside.write_text("Mine.")
    (changed.write({"CLAUDE.md": CART}).root / ".CLAUDE.md.dormouse-draft").symlink_to(outside)

    assert check(changed.root, fix=True).faults == []
    assert outside.read_text() == "Mine."
