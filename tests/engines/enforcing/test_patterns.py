"""Each expected answer is the one that Claude Code 2.1.358 gave."""

import pytest

from app.domain.errors import BadInput
from app.engines.enforcing.patterns import Anchors, Pattern

RUNS_ZAP = [
    *("zap", "zap i", "zap\ti", "zap>/dev/null", "2>&1 zap i", "zap \\\n i", '"zap" i', "z'a'p i", "\\zap i"),
    *("cd . && zap i", "true; zap i", "true | zap i", "true\nzap i", "(zap i)", "{ zap i; }", "! zap i"),
    *("if zap i; then true; fi", "for a in 1; do zap i; done", "/opt/bin/zap i", 'A="x y" B=2 zap i'),
    *("env -i A=1 zap i", "sudo -u x zap i", "timeout -k 1 5s zap i", "nice -n 5 zap i", "echo a | xargs -n1 zap i"),
    *("echo $(zap i)", 'echo "$(zap i)"', "echo `zap i`", "cat <(zap i)", "cat <<EOF\ntext\nEOF\nzap i"),
]
DOES_NOT = [
    *("zapx i", "pzap i", "ZAP i", "npx zap", "command -v zap", "which zap", 'sh -c "zap i"', "eval zap i"),
    *("echo zap i", 'echo "a; zap i"', "echo '$(zap i)'", "true # ; zap i", "cat <<EOF\nzap i\nEOF"),
    *("cat <<'EOF'\n$(zap i)\nEOF", "find . -exec zap {} \\;", 'echo "cut short; zap i'),
]
SHOP = Anchors("/home/ann/shop", "/home/ann/shop", "/home/ann")


@pytest.mark.parametrize("rule", ["Bash(zap *)", "Bash(zap:*)"])
def test_a_program_is_found_wherever_it_runs(rule):
    assert [line for line in RUNS_ZAP + DOES_NOT if Pattern.parse(rule).matches_command(line)] == RUNS_ZAP


@pytest.mark.parametrize(
    ("content", "matched", "passed"),
    [
        ("vcs push --force *", "vcs  push '--force' 2>&1", "vcs push --force-with-lease"),
        ("vcs push * --force", "vcs push o m --force", "vcs push o --force x"),
        ("vcs x * -n *", "vcs x a -n b", "vcs x a -n"),
        ("vcs push *", "vcs push", "vcs -C . push"),
        ("vcs add .", "vcs add . 2>&1", "vcs add . x"),
        ("zap * | cat", "zap a | cat", "zap a"),
        ("./d.sh *", "./d.sh", "sh ./d.sh"),
        ("sudo zap *", "sudo zap", "zap"),
    ],
)
def test_wildcards_and_word_boundaries(content, matched, passed):
    pattern = Pattern.parse(f"Bash({content})")
    assert (pattern.matches_command(matched), pattern.matches_command(passed)) == (True, False)


@pytest.mark.parametrize(
    ("content", "matched", "passed"),
    [
        ("gen/**", "shop/sub/GEN/a", "shop/general/a"),
        ("./gen/**", "shop/sub/gen/a", "other/gen/a"),
        ("x.lock", "shop/sub/x.lock", "x.lock"),
        ("/top/**", "shop/top/a", "shop/sub/top/a"),
        ("a/b/**", "shop/a/b/c", "shop/sub/a/b/c"),
        ("*.gen.ts", "shop/a/x.gen.ts", "shop/a/x.ts"),
        ("~/h.txt", "h.txt", "shop/h.txt"),
        ("//home/ann/a.txt", "a.txt", "shop/a.txt"),
    ],
)
def test_paths_and_their_anchors(content, matched, passed):
    pattern = Pattern.parse(f"Edit({content})")
    assert [pattern.matches_file(f"/home/ann/{path}", SHOP) for path in (matched, passed)] == [True, False]


def test_a_leading_slash_in_the_users_settings_is_not_the_project():
    anchors = Anchors("/home/ann/shop", "/home/ann/.claude", "/home/ann")
    assert not Pattern.parse("Edit(/top/**)").matches_file("/home/ann/shop/top/a", anchors)


def test_a_windows_path():
    assert Pattern.parse("Edit(a/b/**)").matches_file(
        "C:\\shop\\a\\b\\c", Anchors("c:/shop", "c:/shop", "C:\\Users\\ann")
    )


@pytest.mark.parametrize(
    "written",
    [
        *("", "npm", "Bash", "Bash()", "Bash(*)", "Bash(npm", "bash(npm *)", "Write(a)", "Bash(a), Bash(b)"),
        *("Bash(a\nb)", "Bash(git * -n:*)", "Edit(!a)", "Edit(../a)", "Edit(.env:*)", "Edit(C:/a)", "Edit(a\\b)"),
        *("Edit(*a*a*a*a*b)", "Edit(a[b)", f"Bash({'a' * 300})"),
    ],
)
def test_a_malformed_pattern_is_refused(written):
    with pytest.raises(BadInput, match="not a pattern that can be enforced"):
        Pattern.parse(written)
