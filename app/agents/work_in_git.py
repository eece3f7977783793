"""Asks a project's repository what has become of sessions' work."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from app.agents.branches import Branches
from app.agents.git import HurriedGit
from app.domain.repository import BranchNow, Commit

LATEST_COMMITS = 200
# Of a subject. Further on it may have been redacted.
CHARACTERS_COMPARED = 12


class WorkInGit:
    """One repository and its worktrees as they are now. Where git fails or takes too long, it claims nothing."""

    def __init__(self, root: str, patience_seconds: float) -> None:
        # Without this check, git would answer for a repository further up.
        is_checkout = os.path.isabs(root) and os.path.lexists(Path(root, ".git"))  # noqa: PTH117
        self._git = HurriedGit(root, patience_seconds if is_checkout else 0)

    def checked_out(self, folder: str) -> str:
        """Returns the branch that a folder is on, or an empty string if it is gone or on none."""
        checkout = self._checkout_of(folder) if os.path.isdir(folder) else None  # noqa: PTH112
        return self._worktrees[checkout] if checkout else ""

    def own_commits(self, commits: Sequence[Commit]) -> dict[Commit, Commit]:
        """Returns those of the commits that this repository holds, each with its whole hash."""
        hashes = {commit.hash for commit in commits if commit.hash.isalnum()}
        listed = self._git("log", "--no-walk", "--ignore-missing", "--format=%H %s", *hashes, "--") if hashes else ""
        held = [line.partition(" ") for line in (listed or "").split("\n")]
        return {
            commit: replace(commit, hash=whole)
            for commit in commits
            for whole, _, subject in held
            if whole.startswith(commit.hash) and subject.startswith(commit.subject[:CHARACTERS_COMPARED])
        }

    def uncommitted(self, paths: Iterable[str]) -> dict[str, str]:
        """Returns those of the files that have uncommitted changes, each with its name in its checkout."""
        by_checkout: dict[Path, dict[str, str]] = defaultdict(dict)
        for path in paths:
            if checkout := self._checkout_of(path):
                by_checkout[checkout][path] = _real(path).relative_to(checkout).as_posix()
        found: dict[str, str] = {}
        for checkout, names in by_checkout.items():
            options = "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"
            status = self._git("status", *options, "--", *names.values(), folder=str(checkout)) or ""
            changed = {entry[len("XY ") :] for entry in status.split("\0")}
            found |= {path: name for path, name in names.items() if name in changed}
        return found

    def commits_since(self, moment: datetime) -> list[Commit]:
        """Returns the commits on the local branches that were written after a moment, in a session or not."""
        return [commit for commit in self._latest_commits if commit.at > moment]

    def branch(self, name: str, commits: Sequence[Commit]) -> BranchNow:
        return self._branches.fate(name, commits)

    @cached_property
    def _branches(self) -> Branches:
        return Branches(self._git)

    @cached_property
    def _latest_commits(self) -> list[Commit]:
        listed = self._git("log", f"-{LATEST_COMMITS}", "--branches", "--no-merges", "--format=%H %at %s") or ""
        rows = (line.split(" ", 2) for line in listed.split("\n") if line)
        return [Commit(whole, subject, datetime.fromtimestamp(int(at or 0), UTC)) for whole, at, subject in rows]

    @cached_property
    def _worktrees(self) -> dict[Path, str]:
        """Returns each checkout's folder, with the branch that it is on."""
        found = {}
        for entry in (self._git("worktree", "list", "--porcelain") or "").split("\n\n"):
            fields = dict(line.partition(" ")[::2] for line in entry.split("\n"))
            if "worktree" in fields and "prunable" not in fields:
                found[_real(fields["worktree"])] = fields.get("branch", "").removeprefix("refs/heads/")
        return found

    def _checkout_of(self, path: str) -> Path | None:
        if not os.path.isabs(path) or "\0" in path:  # noqa: PTH117
            return None
        real = _real(path)
        return next((folder for folder in (real, *real.parents) if folder in self._worktrees), None)


def _real(path: str) -> Path:
    return Path(os.path.realpath(path))
