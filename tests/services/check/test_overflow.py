import pytest


def lines(count, name="root"):
    """Returns different lines, of 100 bytes each."""
    return "".join(f"- {name} {number} ".ljust(99, "x") + "\n" for number in range(count))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (lines(327) + "y" * 68, None),
        (lines(327) + "y" * 68 + "\n\n", None),
        (lines(327) + "y" * 69, 328),
        (lines(327) + "y" * 68 + "\n\nmore", 330),
        (lines(400).replace("xx", "é"), 328),
    ],
    ids=["fits", "only space is cut", "a byte over", "the next line", "bytes count"],
)
def test_codex_is_cut_at_the_line_that_passes_its_limit(checkout, text, line):
    assert checkout.write({"AGENTS.md": text}).places() == ([("overflow", "AGENTS.md", line)] if line else [])


def test_codex_counts_the_files_above_but_not_those_beside(checkout):
    checkout.write({"AGENTS.md": lines(200), "api/AGENTS.md": lines(200, "api"), "web/AGENTS.md": lines(100, "web")})

    assert checkout.places() == [("overflow", "api/AGENTS.md", 128)]


def test_a_long_root_file_is_one_fault_however_many_lie_below(checkout):
    checkout.write({"AGENTS.md": lines(400)} | {f"{name}/AGENTS.md": lines(1, name) for name in ("api", "web")})

    assert checkout.places() == [("overflow", "AGENTS.md", 328)]


def test_the_repository_can_raise_the_limit_of_codex(checkout):
    checkout.write({"AGENTS.md": lines(700), ".codex/config.toml": "project_doc_max_bytes = 65_536\n"})

    assert checkout.places() == [("overflow", "AGENTS.md", 656)]


def test_claude_code_cuts_only_the_files_that_it_loads_later(checkout):
    rule = '---\npaths: ["api/**"]\n---\n' + lines(450, "rule")
    checkout.write({"CLAUDE.md": lines(450), "api/CLAUDE.md": lines(450, "api"), ".claude/rules/api.md": rule})

    assert checkout.places() == [("overflow", ".claude/rules/api.md", 404), ("overflow", "api/CLAUDE.md", 401)]


def test_claude_code_leaves_out_a_huge_file(checkout):
    assert checkout.write({"CLAUDE.md": lines(42_000)}).places() == [("overflow", "CLAUDE.md", 1)]


def test_an_import_that_is_too_deep_is_reported_where_it_is_written(checkout):
    steps = {f"step{number}.md": f"# Step\n\n@step{number + 1}.md\n" for number in range(1, 5)}
    checkout.write({"CLAUDE.md": "@step1.md\n", **steps, "step5.md": "Never read.\n"})

    assert checkout.places() == [("overflow", "step4.md", 3)]
