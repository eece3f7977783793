"""Reads a person's git repository: which checkout a folder belongs to, and what it holds."""

import json
import os
import re
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from app.domain.repository import Repository
from app.system import files
from app.system.program import NO_CONSOLE

HISTORY_COMMITS = 2000
TIMEOUT_SECONDS = 30

_WORKTREE_FOLDER = re.compile(r"[/\\](?:\.claude[/\\]worktrees|\.worktrees)[/\\].*")
_TARGET = re.compile(r"^@?([\w%](?:[\w%./ -]*+(?=:)|[\w%./-]*+(?= [^:=\n]*+=)))[^:\n]*+:(?!=)", re.MULTILINE)
_INCLUDE = re.compile(r"^-?(?:include|import|mod) ", re.MULTILINE)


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


def read_repository(root: str) -> Repository | None:
    """Returns a checkout's files, deleted paths and scripts, or None if `root` is no checkout."""
    listed = run_git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if listed is None or not Path(root, ".git").exists():
        return None
    named = {name.rstrip("/") for name in listed.split("\0") if name}
    present = frozenset(name for name in named if os.path.lexists(Path(root, name)))
    deleted = dict.fromkeys(named - present, "")
    log = run_git(
        root, "log", f"-{HISTORY_COMMITS}", "--diff-filter=D", "--no-renames", "--name-only", "--format=%x00%h"
    )
    for entry in (log or "").split("\0")[1:]:
        commit, *paths = filter(None, entry.splitlines())
        deleted = dict.fromkeys(paths, commit) | deleted
    return Repository(present, deleted, _scripts(root, present))


def is_ignored(root: str, path: str) -> bool:
    """Says whether git ignores a path, or the path exists though git does not list it.

    Ignored files come and go with builds, and those in a submodule are not listed, so neither counts as lost.
    """
    return os.path.lexists(Path(root, path)) or run_git(root, "check-ignore", "--no-index", "--", path) is not None


def _scripts(root: str, names: frozenset[str]) -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for name in names:
        path = Path(root, name)
        with suppress(OSError, ValueError, AttributeError, TypeError, RecursionError):
            if path.name == "package.json":
                found["package.json"].update(json.loads(files.read_bytes(path)).get("scripts", {}))
            elif runner := {"makefile": "Makefile", "justfile": "justfile"}.get(path.name.lower()):
                source = files.read_text(path, errors="replace")
                found[runner].update(target for line in _TARGET.findall(source) for target in line.split())
                if _INCLUDE.search(source):
                    found[runner].add("%")  # As with a pattern rule, any target may exist.
    return {runner: frozenset(targets) for runner, targets in found.items()}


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
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1"},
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
