import pytest

from app.domain.errors import BadInput
from app.domain.silencing import without_silencers

TILL = "- Totals are in `src/till.py`."
COUPONS = "- Discounts are in `src/coupons.py`."
RULE = "- Run the linter before every commit."


@pytest.mark.parametrize(
    "text",
    [
        f"{TILL} <!-- dormouse-ignore -->",
        f"{TILL} <!--dormouse-ignore-->",
        f"{TILL} <!-- dormouse-ignore[duplicate, stale] it is coming back -->",
        f"<!-- dormouse-ignore-next-line -->\n\n{TILL}",
        "```sh\npython src/till.py  # dormouse-ignore\n```",
        "```sh\n# dormouse-ignore-next-line\npython src/till.py\n```",
        "```\n.\n├── src/main.py\n└── src/till.py  // dormouse-ignore\n```",
        "<!-- dormouse-ignore-next-line -->\n```sh\npython src/main.py\npython src/till.py\n```",
        "| File | Job |\n|---|---|\n| `src/till.py` | Totals <!-- dormouse-ignore --> |",
        '---\npaths:\n  - "src/till.py" # dormouse-ignore\n---',
    ],
)
def test_a_comment_silences_its_line_and_no_other(changed, text):
    name, whole = ".claude/rules/shop.md", f"{text}\n\n{COUPONS}\n"

    assert changed.write({name: whole}).places() == [("stale", name, whole.count("\n"))]
    assert len(changed.write({name: whole.replace("dormouse-ignore", "note")}).places()) == 2


@pytest.mark.parametrize(
    "comment",
    ["<!-- dormouse-ignore[duplicate] -->", "<!-- dormouse-ignored -->", "Add `<!-- dormouse-ignore -->` to silence."],
)
def test_a_comment_that_says_something_else_silences_nothing(changed, comment):
    assert changed.write({"CLAUDE.md": f"{TILL} {comment}\n"}).places() == [("stale", "CLAUDE.md", 1)]


def test_a_comment_can_silence_a_kind_in_its_whole_file(changed):
    changed.write({"CLAUDE.md": f"{TILL}\n{RULE}\n{RULE}\n\n<!-- dormouse-ignore-file[stale] -->\n"})

    assert changed.places() == [("duplicate", "CLAUDE.md", 3)]


@pytest.mark.parametrize("marked", ["CLAUDE.md", "api/CLAUDE.md"])
def test_either_side_silences_a_repeat(checkout, marked):
    checkout.write({"CLAUDE.md": RULE, "api/CLAUDE.md": RULE} | {marked: f"{RULE} <!-- dormouse-ignore -->"})

    assert checkout.faults() == []


def test_the_comments_can_be_taken_out_of_a_text():
    text = "| a <!-- dormouse-ignore[stale] --> | b |\nmake old  # dormouse-ignore: for now\nSay `# dormouse-ignore`."

    assert without_silencers(text) == "| a | b |\nmake old\nSay `# dormouse-ignore`."


@pytest.mark.parametrize(
    ("setting", "left"),
    [
        ('ignore_files = ["api/"]', ["stale", "stale"]),
        ('ignore_files = ["/CLAUDE.md"]', []),
        ('ignore_kinds = ["stale"]', ["duplicate"]),
        ('ignore_references = ["src/till.py"]', ["stale", "duplicate"]),
        ('ignore_references = ["src/*.py"]', ["duplicate"]),
        ('ignore_references = ["./src/"]', ["duplicate"]),
    ],
)
def test_the_configuration_silences_files_kinds_and_references(changed, setting, left):
    changed.write({"CLAUDE.md": f"{TILL}\n{COUPONS}\n{RULE}\n", "api/CLAUDE.md": RULE})
    changed.write({".dormouse.toml": f"\ufeff[check]\r\n{setting}"})

    assert [one.kind for one in changed.faults()] == left


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("[check]\nignore-files = []", "no key “ignore-files”. Did you mean “ignore_files”?"),
        ("[chek]\nignore_files = []", "no table “chek”. Did you mean “check”?"),
        ("ignore_files = []", "outside a [check] table"),
        ('[check]\nignore_kinds = ["dead"]', "no kind “dead”. Choose from stale,"),
        ('[check]\nignore_files = "docs"', "ignore_files is not a list"),
        ('[check]\nignore_files = ["!docs"]', "starts with “!”"),
        ("[check]\nignore_files = [docs]", "line 2"),
        ("[check]".encode("utf-16"), "not UTF-8"),
        pytest.param("#" * (2 << 20), "larger than 1 MB", id="huge"),
    ],
)
def test_a_faulty_configuration_is_refused_with_its_cause(checkout, content, said):
    with pytest.raises(BadInput) as raised:
        checkout.write({".dormouse.toml": content}).faults()

    assert said in str(raised.value)
    assert ".dormouse.toml" in str(raised.value)
