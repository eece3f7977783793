"""What git can tell of a dead path, in each kind of checkout."""

import shutil

import pytest

from app.agents.repository import read_repository
from tests.support.checkouts import checkout, commit, dead, git, lookup_of, write, written


def source(name):
    return "".join(f"export const {name}{number} = {number};\n" for number in range(20))


@pytest.fixture
def shop(tmp_path):
    root = tmp_path / "shop"
    write(root, {f"src/{name}.ts": source(name.rpartition("/")[2]) for name in ("tax", "main", "pay/card", "pay/cash")})
    commit(root)
    return root


def move(root, old, new):
    (root / new).parent.mkdir(parents=True, exist_ok=True)
    git(root, "mv", old, new)


def test_a_rename_is_told_with_its_commit(shop):
    move(shop, "src/tax.ts", "src/vat.ts")
    made = commit(shop)
    [found] = dead(lookup_of(shop), "See `src/tax.ts`.")
    assert found.detail == f"src/tax.ts was renamed to src/vat.ts in commit {made}."


@pytest.mark.parametrize(
    ("text", "path", "replacements"),
    [
        ("See `src/tax.ts:12`.", "CLAUDE.md", ["src/vat.ts"]),
        ("See `./src/tax.ts`.", "CLAUDE.md", ["./src/vat.ts"]),
        ("See `tax.ts`.", "CLAUDE.md", ["vat.ts"]),
        ("See [`tax.ts`](../src/tax.ts).", "docs/CLAUDE.md", ["vat.ts", "../src/vat.ts"]),
        ("See [src/tax.ts](./src/tax.ts).", "CLAUDE.md", ["src/vat.ts", "./src/vat.ts"]),
        ("See `src/pay/` and `pay/card.ts`.", "CLAUDE.md", ["src/till/", "till/card.ts"]),
        ("```\nsrc/\n├── tax.ts\n└── pay/\n    └── card.ts\n```", "CLAUDE.md", ["vat.ts", "till/", ""]),
        ("---\npaths: src/pay/**\n---\n", ".claude/rules/pay.md", ["src/till"]),
        ("See `src/Main.ts`.", "CLAUDE.md", ["src/main.ts"]),
        ("See `src/{tax,main}.ts` and `src/tax`.", "CLAUDE.md", ["", ""]),
    ],
)
def test_the_new_name_is_written_as_the_old_one_was(shop, text, path, replacements):
    move(shop, "src/tax.ts", "src/vat.ts")
    move(shop, "src/pay", "src/till")
    commit(shop)
    assert [one.replacement for one in dead(lookup_of(shop), text, path)] == replacements


def test_renames_are_followed_to_the_end(shop):
    move(shop, "src/tax.ts", "src/vat.ts")
    first = commit(shop)
    move(shop, "src/vat.ts", "lib/duty.ts")
    commit(shop)
    [found] = dead(lookup_of(shop), "See `src/tax.ts`.")
    assert found.detail == f"src/tax.ts was renamed in commit {first}, and is now lib/duty.ts."
    assert found.replacement == "lib/duty.ts"


def test_a_staged_rename_and_an_unstaged_removal_count(shop):
    move(shop, "src/tax.ts", "src/vat.ts")
    (shop / "src/pay/cash.ts").unlink()
    assert [one.detail for one in dead(lookup_of(shop), "See `src/tax.ts` and `cash.ts`.")] == [
        "src/tax.ts was renamed to src/vat.ts since the last commit.",
        "src/pay/cash.ts was removed since the last commit.",
    ]


@pytest.mark.parametrize(("old", "text"), [(["a/old.py"], ""), (["a/old.py", "b/older.py"], "pass\n")])
def test_files_that_are_empty_or_all_alike_are_not_paired(tmp_path, old, text):
    checkout(tmp_path, "README.md", texts=dict.fromkeys(old, text))
    git(tmp_path, "rm", "-q", *old)
    write(tmp_path, {"c/fresh.py": text})
    made = commit(tmp_path)
    [found] = dead(lookup_of(tmp_path), "See `a/old.py`.")
    assert (found.detail, found.replacement) == (f"a/old.py was removed in commit {made}.", "")


def test_a_name_that_two_files_had_is_not_replaced(shop):
    write(shop, {"lib/tax.ts": source("other")})
    commit(shop)
    move(shop, "src/tax.ts", "src/vat.ts")
    git(shop, "rm", "-q", "lib/tax.ts")
    commit(shop)
    assert [one.replacement for one in dead(lookup_of(shop), "See `tax.ts`.")] == [""]


@pytest.mark.parametrize(
    ("option", "detail"),
    [
        ("--depth=1", "The repository has no src/tax.ts."),
        ("--filter=tree:0", "The repository has no src/tax.ts."),
        ("--filter=blob:none", "src/tax.ts was renamed to src/vat.ts in commit"),
        ("--sparse", "src/tax.ts was renamed to src/vat.ts in commit"),
    ],
)
def test_a_clone_that_lacks_something_works_with_what_it_has(shop, option, detail):
    move(shop, "src/tax.ts", "src/vat.ts")
    commit(shop)
    git(shop, "config", "uploadpack.allowFilter", "true")
    git(shop.parent, "clone", "-q", option, shop.as_uri(), "clone")
    [found] = dead(lookup_of(shop.parent / "clone"), "See `src/tax.ts` and `src/main.ts`.")
    assert found.detail.startswith(detail)


@pytest.mark.parametrize("is_started", [False, True])
def test_a_folder_with_no_commit_or_no_git_is_checked(shop, is_started):
    shutil.rmtree(shop / ".git")
    write(shop, {".gitignore": "src/schema.ts\n"})
    if is_started:
        git(shop, "init", "-q")
    assert written(lookup_of(shop), "See `src/tax.ts`, `src/vat.ts` and `src/schema.ts`.") == ["src/vat.ts"]


def test_nothing_is_said_of_what_submodules_and_links_hold(shop, tmp_path):
    git(shop, "update-index", "--add", "--cacheinfo", f"160000,{git(shop, 'rev-parse', 'HEAD')},src/kit")
    (shop / "src/shared").symlink_to(tmp_path / "elsewhere")
    text = "See `src/kit/core.ts`, `src/shared/core.ts` and `src/core.ts`."
    assert written(lookup_of(shop), text) == ["src/core.ts"]


def test_a_subfolder_is_checked_within_its_checkout(shop):
    move(shop, "src/pay/card.ts", "src/pay/chip.ts")
    commit(shop)
    found = dead(lookup_of(shop / "src/pay"), "See `./card.ts`, `cash.ts`, `../tax.ts` and `src/main.ts`.")
    assert [one.replacement for one in found] == ["./chip.ts"]


def test_only_a_folder_is_a_repository(shop):
    assert read_repository(str(shop / "src/tax.ts")) is None
    assert read_repository(str(shop / "nowhere")) is None
