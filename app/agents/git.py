"""Runs git in a person's repository, and says which checkout a folder belongs to."""

import os
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from app.system import files
from app.system.program import NO_CONSOLE

TIMEOUT_SECONDS = 30

_WORKTREE_FOLDER = re.compile(r"[/\\](?:\.claude[/\\]worktrees|\.worktrees)[/\\].*")


def main_checkout(folder: str) -> str | None:
    """Returns the root of the main checkout, or None if `folder` is in no repository on this disk."""
    if not Path(folder).is_absolute():
        return None
    with suppress(OSError, ValueError):
        start = Path(folder).resolve()
        for candidate in (start, *start.parents):
            # A home folder kept in git would otherwise swallow every loose folder under it.
            if candidate != start and candidate == Path.home().resolve():
                break
            if (candidate / ".git").exists():
                return str(_behind_worktree(candidate))
    return None


def is_checkout(folder: str) -> bool:
    """Says whether a folder is the root of a checkout."""
    return os.path.lexists(Path(folder, ".git"))


def without_worktree(folder: str) -> str:
    """Cuts a path off where one of the usual folders for worktrees begins.

    That names the repository even of a folder that is gone.
    """
    return _WORKTREE_FOLDER.sub("", folder)


def _behind_worktree(root: Path) -> Path:
    marker = root / ".git"
    if marker.is_dir():
        return root
    git_dir = (root / os.fsdecode(files.read_bytes(marker)).removeprefix("gitdir:").strip()).resolve()
    if git_dir.parent.name != "worktrees":
        return root
    common = git_dir.parent.parent
    return common.parent if common.name.startswith(".") else common


def run_git(root: str, *arguments: str, timeout: float = TIMEOUT_SECONDS) -> str | None:
    """Runs git in `root` and returns its output, or None if it fails or times out."""
    # A repository's own configuration can name programs for git to run; none of them is needed here.
    settings = ["-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "-c", "log.showSignature=false"]
    try:
        done = subprocess.run(
            ["git", "-C", root, "--no-optional-locks", *settings, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout,
            # A partial clone would otherwise go to the network for what it lacks.
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
            check=True,
            creationflags=NO_CONSOLE,
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")


class HurriedGit:
    """Runs git in one repository for as long as some patience lasts, and then answers None."""

    def __init__(self, root: str, patience_seconds: float) -> None:
        self._root = root
        self._deadline = time.monotonic() + patience_seconds

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def __call__(self, *arguments: str, folder: str = "") -> str | None:
        left = self._deadline - time.monotonic()
        return run_git(folder or self._root, "--literal-pathspecs", *arguments, timeout=left) if left > 0 else None
