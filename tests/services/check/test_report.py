import os
import shutil

import pytest

from app.domain.errors import BadInput
from app.domain.instructions import DeadReference, Fault, FaultKind
from app.services.check import fixing
from app.services.check.report import check

TILL = "- Totals are in `src/till.py`.\n"
RULE = "- Run the linter before every commit.\n"


def places(report):
    return [(one.kind, report.name(one.file), one.line) for one in report.faults]


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff# Shop\n\n{TILL}",
        f"# Shop\n\n{TILL}".replace("\n", "\r\n"),
        f"# Shop\r\r{TILL.strip()}",
        f"# Shop\0\n\n{TILL}",
    ],
    ids=["mark", "crlf", "cr", "nul"],
)
def test_a_dead_path_is_found_with_its_commit_however_the_file_is_saved(changed, content):
    report = check(changed.write({"CLAUDE.md": content}).root)

    assert (places(report), report.warnings) == ([("stale", "CLAUDE.md", 3)], [])
    assert changed.removal in report.faults[0].detail


def test_a_folder_whose_files_come_and_go_may_be_empty(checkout):
    checkout.write({"docs/specs/coupons.md": "Done.", "docs/setup.md": "Run it."}).commit()
    checkout.git("rm", "docs/specs/coupons.md")
    checkout.write({".claude/rules/merging.md": "- After a merge, look through `docs/specs/`.\n"}).commit()
    assert checkout.places() == [("stale", ".claude/rules/merging.md", 1)]

    assert checkout.write({"CLAUDE.md": "- Start each feature with `docs/specs/<topic>.md`.\n"}).places() == []


def test_a_subfolder_is_checked_against_the_whole_checkout_and_its_configuration(changed):
    changed.write({"CLAUDE.md": TILL + RULE, "api/CLAUDE.md": RULE, "api/v1/CLAUDE.md": "- See `src/coupons.py`.\n"})
    report = check(changed.root / "api")

    assert places(report) == [("duplicate", "CLAUDE.md", 1), ("stale", "v1/CLAUDE.md", 1)]
    assert report.checked == 2
    changed.write({".dormouse.toml": '[check]\nignore_files = ["api/v1/"]'})
    assert places(check(changed.root / "api")) == [("duplicate", "CLAUDE.md", 1)]


def test_a_folder_that_is_no_checkout_is_checked_too(checkout):
    shutil.rmtree(checkout.write({"CLAUDE.md": RULE, "api/CLAUDE.md": RULE}).root / ".git")

    assert places(check(checkout.root)) == [("duplicate", "api/CLAUDE.md", 1)]


def test_files_that_git_ignores_are_checked_since_an_agent_loads_them(changed):
    changed.write(
        {".gitignore": "CLAUDE.md\n.claude/\n", "CLAUDE.md": TILL, ".claude/rules/a.md": "- `src/coupons.py`"}
    )

    assert places(check(changed.root)) == [("stale", ".claude/rules/a.md", 1), ("stale", "CLAUDE.md", 1)]


@pytest.mark.parametrize("name", ["missing", "src/main.py", "x" * 5000], ids=["missing", "file", "long"])
def test_what_is_no_folder_is_refused(changed, name):
    with pytest.raises(BadInput, match="is not a folder"):
        check(changed.root / name)


def test_files_that_cannot_be_read_are_named_and_do_not_stop_the_rest(changed, home):
    (home / "private.md").write_text(TILL)
    changed.write(
        {
            "CLAUDE.md": TILL,
            "latin/CLAUDE.md": "# Shop\nCafé prices are in `src/coupons.py`.\n".encode("latin-1"),
            "wide/CLAUDE.md": TILL.encode("utf-16"),
            "huge/GEMINI.md": "x" * (5 << 20),
            "typo/CLAUDE.md": "<!-- dormouse-ignore-file[stail] -->",
        }
    )
    os.mkfifo(changed.root / "CLAUDE.local.md")
    (changed.root / "AGENTS.md").symlink_to(home / "private.md")
    (changed.root / "GEMINI.md").symlink_to("gone.md")
    report = check(changed.root)

    assert places(report) == [("stale", "CLAUDE.md", 1), ("stale", "latin/CLAUDE.md", 2)]
    assert report.warnings == [
        "AGENTS.md: It is a link that leads out of the repository, so it was not checked.",
        "CLAUDE.local.md: It was not checked. It is not a regular file.",
        "GEMINI.md: It is a link that leads nowhere, so no agent loads it.",
        "huge/GEMINI.md: It was not checked. It is larger than 4 MB.",
        "latin/CLAUDE.md: Line 2 is not UTF-8, so agents misread some letters. Save it as UTF-8.",
        "typo/CLAUDE.md: Line 1 silences “stail”, which is no kind. Did you mean “stale”?",
        "wide/CLAUDE.md: It is not UTF-8 text, so it was not checked. Save it as UTF-8.",
    ]


def test_a_fix_is_never_written_through_a_link_out_of_the_repository(checkout, home):
    outside = home / "private.md"
    outside.write_text("old.py\n")
    (checkout.root / "CLAUDE.md").symlink_to(outside)
    fault = Fault(FaultKind.STALE, "CLAUDE.md", 1, "", (DeadReference(1, 0, "old.py", "", "new.py"),))

    diffs, refusals = fixing.fix(checkout.root, [fault])

    assert (diffs, outside.read_text()) == ([], "old.py\n")
    assert "leads out of the repository" in refusals["CLAUDE.md"]


def test_a_line_is_mended_only_where_it_still_says_what_was_found():
    found = [DeadReference(1, column, "a.py", "", "lib/b.py") for column in (0, 9)]

    assert fixing.mended("a.py and a.py", found) == "lib/b.py and lib/b.py"
    assert fixing.mended("a.py, or maybe a.py", found) == "lib/b.py, or maybe a.py"
