import pytest

RULE = "- Run the linter before every commit.\n"
MANY = [f"- Keep the ledger of shop {number} in its own schema.\n" for number in range(50)]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("CLAUDE.md", "api/CLAUDE.md"),
        ("CLAUDE.md", ".claude/rules/style.md"),
        ("CLAUDE.md", "CLAUDE.local.md"),
        ("AGENTS.md", "api/AGENTS.md"),
        (".github/copilot-instructions.md", ".github/instructions/api.instructions.md"),
    ],
)
def test_a_line_repeated_along_a_chain_is_reported_in_the_narrower_file(checkout, outer, inner):
    (fault,) = checkout.write({outer: RULE, inner: "# Api\n\n* run the **linter** before\n  every commit\n"}).faults()

    assert (fault.kind, fault.file, fault.line, fault.other) == ("duplicate", inner, 3, (outer, 1))
    assert f"{outer}:1" in fault.detail


def test_the_copy_that_more_agents_read_is_the_one_to_keep(checkout):
    checkout.write({"CLAUDE.md": f"@AGENTS.md\n{RULE}", "AGENTS.md": RULE})

    assert checkout.places() == [("duplicate", "CLAUDE.md", 2)]


@pytest.mark.parametrize(
    "names",
    [
        ("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"),
        ("api/CLAUDE.md", "web/CLAUDE.md"),
    ],
)
def test_copies_for_other_agents_or_folders_are_no_chain(checkout, names):
    assert checkout.write(dict.fromkeys(names, RULE)).faults() == []


def test_rules_for_different_paths_may_say_the_same(checkout):
    rules = {f".claude/rules/{end}.md": f'---\npaths: ["**/*.{end}"]\n---\n{RULE}' for end in ("py", "ts")}

    assert checkout.write(rules).faults() == []


def test_a_link_does_not_repeat_its_target(checkout):
    checkout.write({"AGENTS.md": RULE})
    (checkout.root / "CLAUDE.md").symlink_to("AGENTS.md")

    assert checkout.faults() == []


@pytest.mark.parametrize(
    "text",
    [
        "## How we build and test the shop\n",
        "How we build and test the shop\n---\n",
        "**How we build and test the shop**\n",
        "```sh\nrun the whole of the test suite\n```\n",
        "````md\n```\nrun the whole of the test suite\n```\n````\n",
        "| The name of the command | What it is for and when you should run it |\n|---|:--:|\n",
        "This file provides guidance to Claude Code when working with code in this repository.\n",
        "<!-- Keep this file short,\nand in step with the code. -->\n",
        "Before you open a pull request:\n",
        "1. Run the tests again.\n",
        "- **Language**: TypeScript in strict mode\n",
        "- [The guide to our shop](https://example.com/guide)\n",
        "---\ndescription: The rules for working in this folder\n---\n",
    ],
)
def test_what_is_only_form_is_not_a_repeat(checkout, text):
    assert checkout.write({"CLAUDE.md": text, "api/CLAUDE.md": text}).faults() == []


def test_wrapped_lines_that_only_start_alike_are_no_repeat(checkout):
    start = "When a migration changes a table that holds orders, run it\n"

    assert checkout.write({"CLAUDE.md": f"{start}by day.\n", "api/CLAUDE.md": f"{start}on a copy.\n"}).faults() == []


def test_a_file_repeats_itself_only_within_one_list(checkout):
    checkout.write({"CLAUDE.md": f"## Api\n{RULE}## Web\n{RULE}- Keep the bundle small.\n{RULE}"})

    assert checkout.places() == [("duplicate", "CLAUDE.md", 6)]


@pytest.mark.parametrize("between", ["", "\n## More\n", "- And this is said only of the api, at {}.\n"])
def test_a_copied_block_is_one_fault(checkout, between):
    copy = "".join(line + between.format(number) for number, line in enumerate(MANY))
    (fault,) = checkout.write({"CLAUDE.md": "".join(MANY), "api/CLAUDE.md": copy}).faults()

    assert (fault.line, "50 lines" in fault.detail) == (1, True)


def test_a_key_on_a_repeated_line_is_not_quoted(checkout):
    key = "ghp_" + "a1B2c3D4e5F6" * 3
    (fault,) = checkout.write(dict.fromkeys(("CLAUDE.md", "api/CLAUDE.md"), f"- Push with the token {key}\n")).faults()

    assert key[:12] not in fault.detail


def test_a_file_that_is_left_out_is_neither_checked_nor_pointed_at(changed):
    changed.write({"CLAUDE.md": f"{RULE}- Totals are in `src/till.py`.\n", "api/CLAUDE.md": RULE})

    assert len(changed.faults()) == 2
    assert changed.faults(leave_out=lambda path: path == changed.root / "CLAUDE.md") == []


def test_what_another_tool_generates_is_not_checked(changed):
    block = f"<claude-mem-context>\n{RULE}- Totals are in `src/till.py`.\n</claude-mem-context>\n"

    assert changed.write({"CLAUDE.md": block, "api/CLAUDE.md": block}).faults() == []
