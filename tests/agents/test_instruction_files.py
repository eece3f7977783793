import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.agents.claude.layout import ClaudeFolder, folder_with_slug, slug
from app.agents.instructions.documents import document_of, imports_in, patterns_in
from app.agents.instructions.loading import chains, in_repository
from app.domain.instructions import Reach
from app.domain.reach import applies_to, overlap, seen_from, union
from tests.support.tree import scoped, write


def listed(repo, files):
    write(repo, files)
    return {file.path.relative_to(repo).as_posix(): file for file in in_repository(repo, files)}


def test_each_agent_has_its_own_files(repo):
    names = "CLAUDE.md AGENTS.md README.md api/AGENTS.md api/AGENTS.override.md .github/copilot-instructions.md"
    others = {".github/instructions/a/b.instructions.md": scoped("'*.ts, web/**'", key="applyTo")}
    found = listed(repo, dict.fromkeys([*names.split(), "node_modules/x/CLAUDE.md"], "Text.") | others)
    assert {name: (" ".join(sorted(file.agents)), file.reach) for name, file in found.items()} == {
        "CLAUDE.md": ("claude-code copilot", Reach()),
        "AGENTS.md": ("codex copilot", Reach()),
        "api/AGENTS.md": ("copilot", Reach("api")),
        "api/AGENTS.override.md": ("codex", Reach("api")),
        ".github/copilot-instructions.md": ("copilot", Reach()),
        ".github/instructions/a/b.instructions.md": ("copilot", Reach("", ("*.ts", "web/**"))),
    }


def test_a_clone_is_not_left_and_each_file_counts_once(repo, home):
    write(home, {"secret.md": "Text.", "rules/one.md": "Text."})
    write(repo, {"ignored.md": "Text."})
    links = {"CLAUDE.md": "->AGENTS.md", ".claude/rules": f"->{home}/rules", "api/CLAUDE.md": "->CLAUDE.md"}
    found = listed(repo, {"AGENTS.md": "@~/secret.md @../../secret.md @ignored.md @a.md", "a.md": "@AGENTS.md"} | links)
    assert {name: file.imported_by for name, file in found.items()} == {"AGENTS.md": None, "a.md": repo / "AGENTS.md"}


def test_a_file_that_two_folders_import_is_in_the_chain_of_each(repo):
    packages = {f"{name}/CLAUDE.md": "@../shared.md" for name in ("api", "web")}
    found = listed(repo, {"CLAUDE.md": "Text.", "shared.md": "Text.", "jobs/CLAUDE.md": "Text."} | packages)
    claudes = [chain for chain in chains(list(found.values())) if chain.agent == "claude-code"]
    assert {chain.reach.folder: [file.path.name for file in chain.files] for chain in claudes} == {
        "api": ["CLAUDE.md", "CLAUDE.md", "shared.md"],
        "web": ["CLAUDE.md", "shared.md", "CLAUDE.md"],
        "jobs": ["CLAUDE.md", "CLAUDE.md"],
    }


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
def test_a_document_has_its_imports_and_patterns_by_line(repo, saved):
    text = scoped(
        "\n  - 'a/*.{b,c}, d'\n  - e/**", "`a\n@no.md` and\n@yes.md, @a\\ b.md#top\n\n| x |\n|-|\n| @cell |\n"
    )
    [file] = listed(repo, {".claude/rules/one.md": saved(text)}).values()
    document = document_of(repo, file)
    assert [(one.line, one.written) for one in document.patterns] == [(3, "a/*.{b,c}"), (3, "d"), (4, "e/**")]
    assert [(one.line, one.written) for one in document.imports] == [(8, "yes.md"), (8, "a\\ b.md"), (12, "cell")]


@given(st.text("@a. \n`*[]{}:,-<!>\\'&\0"))
def test_any_text_can_be_searched(text):
    lines = scoped(text, text).split("\n")
    assert all(
        one.written in lines[one.line - 1] or "&" in text or "\0" in text for one in imports_in("\n".join(lines))
    )
    assert all(one.written for one in patterns_in("\n".join(lines), "paths"))


def test_listing_a_clone_loads_no_parser_and_no_store():
    heavy = "{'yaml', 'markdown_it', 'sqlalchemy', 'pydantic'}"
    code = f"import sys, app.agents.instructions.loading; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (Reach("api"), Reach("web"), False),
        (Reach("api"), Reach("api-docs"), False),
        (Reach("api"), Reach("api/v1"), True),
        (Reach("api"), Reach(), True),
        (Reach("api"), Reach("", ("*.py",)), True),
        (Reach("api"), Reach("", ("web/**", "docs/*.md")), False),
        (Reach("api", ("*.py",)), Reach("", ("**/*.{ts,tsx}",)), False),
        (Reach("", ("**/*.test.ts",)), Reach("", ("src/**/*.{js,ts}",)), True),
        (Reach("", ("src/a*.py",)), Reach("", ("src/*b.py",)), True),
        (Reach("", ("src/a*.py",)), Reach("", ("src/b*.py",)), False),
        (Reach("", ("./Src/",)), Reach("src/deep"), True),
        (Reach("", ("*.[ch]",)), Reach("", ("*.c",)), True),
        (Reach("", ("{a,b}" * 40,)), Reach("api"), True),
        (union([Reach("[id]"), Reach("web")]), Reach("[id]/x"), True),
    ],
)
def test_overlap(one, other, expected):
    assert overlap(one, other) is overlap(other, one) is expected


GLOBS = st.lists(st.sampled_from(["a", "b", "*", "**", "a*", "?", "*.x", "{a,b}"]), min_size=1, max_size=3).map(
    "/".join
)


@given(GLOBS, GLOBS, st.lists(st.sampled_from(["a", "b", "ab", "a.x"]), min_size=1, max_size=4).map("/".join))
def test_two_reaches_with_a_path_in_common_overlap(first, second, path):
    one, other = Reach("", (first,)), Reach("", (second,))
    assert overlap(one, other) or not (applies_to(one, path) and applies_to(other, path))


def test_patterns_from_above_are_seen_from_the_repository():
    assert seen_from("a/shop", ["a/*/api/**", "*.py", "b/**"]) == Reach("", ("api/**", "**/*.py"))
    assert (seen_from("shop", ["shop/**"]), seen_from("shop", ["blog/**"])) == (Reach(), None)


def test_a_memory_folder_is_found_by_its_name_of_today_or_its_earlier_one(home, paths):
    root = home / "😀" / ("long" * 50) / "shop"
    root.mkdir(parents=True)
    name, claude = slug(str(root)), ClaudeFolder(paths.claude)
    assert (name[:200], slug(name)) == ((slug(str(home)) + "----" + "long" * 50)[:200], name)
    assert folder_with_slug(name) == str(root)

    earlier = claude.projects / (slug(str(home)) + "---" + "long" * 50 + "-shop")[:255] / "memory"
    earlier.mkdir(parents=True)
    assert claude.memory_of(str(root)) == earlier
    (claude.projects / name / "memory").mkdir(parents=True)
    assert claude.memory_of(str(root)) == claude.projects / name / "memory"
