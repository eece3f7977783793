"""Asks git what some commits renamed."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence

from app.agents.git import run_git
from app.domain.repository import Rename

# Comparing every removed file with every added one is quadratic. Past this many, git pairs only the evident ones.
COMPARED_FILES = 200
CERTAIN_PERCENT = 70
COMMITS_A_CALL = 500
TIMEOUT_SECONDS = 3

_EMPTY_BLOBS = ("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a3")
_CHANGE = re.compile(r":\d++ \d++ (\w++) (\w++) (?:R(\d++)\0([^\0]++)|[AD])\0([^\0]++)\0")


def renames_in(root: str, commits: Sequence[str]) -> dict[str, dict[str, Rename]]:
    """Returns what each commit renamed, by the old paths. "" stands for the commit that is staged."""
    found: dict[str, dict[str, Rename]] = {commit: {} for commit in commits}
    if "" in found:
        found[""] = _renames(_changes(root, "diff-index", "--cached", "--abbrev", "HEAD"))
    made = [commit for commit in commits if commit]
    for start in range(0, len(made), COMMITS_A_CALL):
        shown = _changes(root, "log", "--no-walk", "--format=/%h", *made[start : start + COMMITS_A_CALL])
        for entry in f"\0{shown}".split("\0/")[1:]:
            commit, _, changes = entry.partition("\0")
            found[commit] = _renames(changes + "\0")
    return found


def _changes(root: str, command: str, *arguments: str) -> str:
    options = ("-z", "--raw", "--diff-filter=ADR", f"-l{COMPARED_FILES}", *arguments, "--")
    # A partial clone lacks the old contents, but can still tell which files stayed the same.
    for likeness in ("--find-renames", "--find-renames=100%"):
        if (shown := run_git(root, command, likeness, *options, timeout=TIMEOUT_SECONDS)) is not None:
            return shown
    return ""


def _renames(changes: str) -> dict[str, Rename]:
    rows = _CHANGE.findall(changes)
    olds, news = Counter(row[0] for row in rows), Counter(row[1] for row in rows)
    found = {}
    for old_blob, new_blob, percent, old, new in rows:
        same_name = posixpath.basename(old) == posixpath.basename(new)
        # Git pairs files of one content at random, and all empty files have one content.
        is_arbitrary = (
            any(empty.startswith(old_blob) for empty in _EMPTY_BLOBS) or olds[old_blob] > 1 or news[new_blob] > 1
        )
        if percent and not is_arbitrary:
            found[old] = Rename(new, same_name or int(percent) >= CERTAIN_PERCENT)
    return found
