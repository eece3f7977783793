import pytest

from app.engines.fixes import likeness

BANNER = "WARN checker is early software and not ready for production use, so expect rough edges\n"
SAME = [
    ("bash: line 1: make: command not found", "/bin/sh: make: command not found"),
    ("zsh: no matches found: --exclude=*.css", "zsh: no matches found: --exclude=*.html"),
    ("upload failed after 4m10s: ledger is locked", "upload failed after 1h2m7s: ledger is locked"),
    (
        'error: Get "https://till.example.org": ledger handshake stalled',
        'error: Get "https://till.example.org/v2/orders": ledger handshake stalled',
    ),
    (
        "These tills are closed for the night:\nnorth\nhint: Use --open.\nhint: See the manual.",
        "$ till list\nThese tills are closed for the night:\nnorth",
    ),
    ("pkg/till/sum.go:12:3: undefined: roundHalf", "pkg/cart/total.go:90:14: undefined: roundHalf"),
    ("fatal: loose object 3fa9c01d77e2 is corrupt", "fatal: loose object 99b0e4aa1c5f is corrupt"),
    ("ModuleNotFoundError: No module named 'yaml'", "E   ModuleNotFoundError: No module named 'yaml'"),
    ("(eval):1: command not found: sqlc", "zsh: command not found: sqlc"),
    ("bash: line 1: sqlc: command not found", "/bin/sh: sqlc: command not found"),
    ("KeyError: 'till_id'", "Traceback (most recent call last):\n  File \"a.py\", line 3\nKeyError: 'till_id'"),
    (
        "Error: listen EADDRINUSE: address already in use :::3000",
        "Error: listen EADDRINUSE: address already in use :::3001",
    ),
    ("error: the branch 'fix/till' is not fully merged", "error: the branch 'feat/cart' is not fully merged"),
    (
        "fatal: 'main' is already used by worktree at '/a/shop'",
        "fatal: 'main' is already used by worktree at '/b/till'",
    ),
    (
        "till/sum.go:8:15: Error return value of `out.Close` is not checked (errcheck)\ncart.go:3:1: old is unused",
        "till/pay.go:71:9: Error return value of `out.Close` is not checked (errcheck)",
    ),
    (
        "till/sum.go:8:2: os.Chdir() could be replaced by t.Chdir() in TestSum (usetesting)",
        "till/pay.go:9:2: os.Chdir() could be replaced by t.Chdir() in TestPayTwice (usetesting)",
    ),
    (
        "--- FAIL: TestSum (0.02s)\n    sum_test.go:40: failed to commit: author field is required\nFAIL",
        "--- FAIL: TestPay (1.10s)\n    pay_test.go:12: failed to commit: author field is required",
    ),
    (
        "--- FAIL: TestSum (0.02s)\n    sum_test.go:40: got 3, want 4\nFAIL\tshop/till\t0.3s",
        "--- FAIL: TestSum (0.31s)\n    sum_test.go:44: got 2, want 4",
    ),
    (
        "open /tmp/TestSum1234/001/till.lock: resource temporarily unavailable",
        "open /var/folders/x1/T/TestSum98/002/till.lock: resource temporarily unavailable",
    ),
    (
        "2026-03-01T09:00:01Z ERROR pool exhausted after 30s waiting for ledger_db",
        "\x1b[31m2026-04-11T17:22:45Z ERROR pool exhausted after 45s waiting for ledger_db\x1b[0m",
    ),
    (
        "error[E0502]: cannot borrow `basket` as mutable because it is also borrowed as immutable\n --> src/a.rs:4:5",
        "error[E0502]: cannot borrow `basket` as mutable because it is also borrowed as immutable\n --> src/b.rs:9:1",
    ),
    (
        r"C:\shop\Till.cs(12,5): error CS0246: The type or namespace name 'Ledger' could not be found",
        r"D:\src\Cart.cs(80,9): error CS0246: The type or namespace name 'Ledger' could not be found",
    ),
    (
        " ! [rejected]  till -> till (non-fast-forward)\nerror: failed to push some refs to 'host:shop.git'",
        " ! [rejected]  till -> till (non-fast-forward)",
    ),
    (
        "Exit code 1\nCompiling\nThe lockfile needs to be updated, but --frozen was passed",
        "The lockfile needs to be updated, but --frozen was passed",
    ),
]
DIFFERENT = [
    ("bash: make: command not found", "bash: go: command not found"),
    ("zsh: no matches found: --exclude=*.css", "zsh: no matches found: --only=*.css"),
    ("❯ till close north-wing\nthe drawer is open", "❯ till close north-wing\nthe printer has jammed"),
    ("ModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'toml'"),
    ("Error: Cannot find module './till/sum.js'", "Error: Cannot find module './till/pay.js'"),
    ("zsh: command not found: sqlc", "zsh: command not found: buf"),
    ("bash: sqlc: command not found", "bash: buf: command not found"),
    ("sum.go:12:3: undefined: roundHalf", "sum.go:12:3: undefined: roundDown"),
    ('sum.go:4:2: "fmt" imported and not used', 'sum.go:4:2: "os" imported and not used'),
    ("unknown flag: --stat", "unknown flag: --short"),
    ("API error (HTTP 401): request rejected by gateway", "API error (HTTP 429): request rejected by gateway"),
    (
        "a.ts(1,2): error TS2532: Object is possibly 'undefined'.",
        "b.ts(1,2): error TS2532: Object is possibly 'undefined'.",
    ),
    (
        "a.ts(1,2): error TS2345: Argument of type 'Till' is not assignable to parameter of type 'Ledger'.",
        "a.ts(1,2): error TS2345: Argument of type 'Cart' is not assignable to parameter of type 'Ledger'.",
    ),
    (
        "TypeError: Cannot read properties of undefined (reading 'map')",
        "TypeError: Cannot read properties of undefined (reading 'id')",
    ),
    ("CONFLICT (content): Merge conflict in till/sum.go", "CONFLICT (content): Merge conflict in till/pay.go"),
    ("cp: a.txt: No such file or directory", "cp: b.txt: No such file or directory"),
    ("cp: ledger.db: No such file or directory", "No such file or directory"),
    ("Permission denied", "Permission denied"),
    ("E   assert 1 == 2", "E   assert 3 == 4"),
    ("Exit code 1", "Exit code 1"),
    (
        "--- FAIL: TestSum (0.0s)\n    sum_test.go:4: ledger is locked",
        "--- FAIL: TestSum (0.0s)\n    sum_test.go:9: wrong currency symbol",
    ),
    (
        "error: bad till\nmake: *** [build] Error 1\n ELIFECYCLE Command failed with exit code 1.",
        "error: no ledger\nmake: *** [build] Error 1\n ELIFECYCLE Command failed with exit code 1.",
    ),
    (f"{BANNER}error[bad-call]: `Till` is not callable", f"{BANNER}error[no-import]: no `cart`"),
    (
        "npm warn deprecated left@1.0.0: This module is not supported, and leaks memory. Do not use it again.",
        "npm warn deprecated right@2.1.0: This module is not supported, and leaks memory. Do not use it again.",
    ),
    (
        "Host key verification failed.\nfatal: Could not read from remote repository.",
        "ERROR: Repository not found.\nfatal: Could not read from remote repository.",
    ),
]


def same(old, new):
    return bool(likeness.in_common(likeness.in_output(new), likeness.in_output(old)))


@pytest.mark.parametrize(("old", "new"), SAME)
def test_an_error_is_known_again_in_another_place_and_time(old, new):
    assert same(old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_errors_that_only_look_alike_are_told_apart(old, new):
    assert not same(old, new)
    assert not same(new, old)


@pytest.mark.parametrize(
    "prompt",
    [
        "KeyError: 'till_id'",
        "I get this on start: KeyError: 'till_id'",
        "KeyError: 'till_id' can you have a look?",
        "we broke it again\n```\n❯ python till.py\nKeyError: 'till_id'\n```\nwhy?",
    ],
)
def test_an_error_is_found_among_the_persons_words(prompt):
    assert likeness.in_common(likeness.in_prompt(prompt), likeness.in_output("KeyError: 'till_id'"))


@pytest.mark.parametrize(
    "prompt",
    [
        "add a surcharge to the invoice total",
        "fix the failed tests in till/sum_test.go",
        "should we return an error from roundHalf?",
        "- If the build failed: stop (do not publish)",
        "it doesn't work",
        "make this prettier:\n❯ till list\nThese tills are closed for the night",
    ],
)
def test_talk_of_errors_is_no_error(prompt):
    assert not likeness.in_prompt(prompt)
