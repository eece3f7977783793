"""Reads what a repository holds and once held."""

import os
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from app.agents.git import run_git
from app.agents.renames import renames_in
from app.domain.repository import Rename, Repository
from app.system import files

if TYPE_CHECKING:
    from dulwich.ignore import IgnoreFilterManager

HISTORY_COMMITS = 5000
WALKED_FILES = 200_000

_LINK_MODES = ("120000", "160000")
_NOT_WALKED = frozenset({".git", ".hg", ".jj", ".svn", ".venv", "node_modules", "__pycache__"})


def read_repository(root: str) -> Repository | None:
    """Returns all of the checkout that `root` is in or, if git knows nothing of it, the files under it.

    Returns None if it is no folder, or holds too many files to be a project.
    """
    if not os.path.isdir(root):  # noqa: PTH112  Path.is_dir raises for some bad names.
        return None
    top, _, base = (run_git(root, "rev-parse", "--show-toplevel", "--show-prefix") or "").partition("\n")
    base = base.removesuffix("\n")
    if top and (listed := _listed(top, base.rstrip("/"))) and any(path.startswith(base) for path in listed.files):
        return listed
    return _walked(Path(root))


def _listed(top: str, base: str) -> Repository | None:
    with ThreadPoolExecutor(1) as pool:
        history = pool.submit(_removals, top)
        listed = run_git(top, "ls-files", "-z", "-t", "--stage", "--deleted", "--others", "--exclude-standard")
        staged = run_git(top, "diff-index", "-z", "--cached", "--diff-filter=D", "--name-only", "HEAD", "--")
    if listed is None:
        return None
    named, closed, missing = set[str](), set[str](), set[str]()
    for entry in filter(None, listed.split("\0")):
        tag, rest = entry[0], entry[2:]
        path = rest if tag == "?" else rest.partition("\t")[2]
        (missing if tag == "R" else named).add(path.rstrip("/"))
        # A checkout inside this one is listed as a folder.
        if path.endswith("/") or (tag != "?" and rest.startswith(_LINK_MODES)):
            closed.add(path.rstrip("/"))
    present = frozenset(named - (missing - closed))
    deleted = dict.fromkeys(sorted({*missing, *(staged or "").split("\0")} - present - {""}), "")
    deleted |= {path: commit for path, commit in history.result().items() if path not in named and path not in deleted}
    return Repository(present, deleted, _Checkout(Path(top)), frozenset(closed), base)


def _removals(top: str) -> dict[str, str]:
    # Beside a filter, git's own limit would count only the commits that pass it, however far back they lie.
    oldest = run_git(top, "rev-list", f"--skip={HISTORY_COMMITS}", "-1", "HEAD", "--") or ""
    span = ["HEAD", *(f"^{commit}" for commit in oldest.split())]
    log = run_git(top, "log", "-z", "--diff-filter=D", "--no-renames", "--name-only", "--format=/%h", *span, "--")
    removed: dict[str, str] = {}
    commit = ""
    for field in filter(None, (log or "").split("\0")):
        if field.startswith("/"):
            commit = field[1:]
        else:
            removed.setdefault(field.removeprefix("\n"), commit)
    return removed


def _walked(root: Path) -> Repository | None:
    found: set[str] = set()
    closed: set[str] = set()
    for folder, subfolders, names in os.walk(root):
        prefix = f"{Path(folder).relative_to(root).as_posix()}/".removeprefix("./")
        shut = {name for name in subfolders if name in _NOT_WALKED or Path(folder, name).is_symlink()}
        subfolders[:] = set(subfolders) - shut
        closed.update(prefix + name for name in shut)
        found.update(prefix + name for name in names)
        if len(found) > WALKED_FILES:
            return None
    return Repository(frozenset(found | closed), {}, _Checkout(root), frozenset(closed))


class _Checkout:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._renames: dict[str, Mapping[str, Rename]] = {}

    def read(self, path: str) -> str | None:
        with suppress(OSError, ValueError, RuntimeError):
            real = (self._root / path).resolve()
            if real.is_relative_to(self._root.resolve()):
                return files.read_text(real, errors="replace")
        return None

    def is_unlisted(self, path: str) -> bool:
        try:
            is_linked = any((self._root / folder).is_symlink() for folder in Path(path).parents[:-1])
            return is_linked or os.path.lexists(self._root / path) or bool(self._ignore_rules.is_ignored(path))
        except (OSError, ValueError):
            return True

    def renames(self, commits: Collection[str]) -> Mapping[str, Mapping[str, Rename]]:
        if unknown := sorted(set(commits) - self._renames.keys()):
            self._renames |= renames_in(str(self._root), unknown)
        return {commit: self._renames[commit] for commit in commits}

    @cached_property
    def _ignore_rules(self) -> "IgnoreFilterManager":
        from dulwich.ignore import IgnoreFilterManager

        # Only the repository's own rules, so that everyone who checks it gets the same answer.
        return IgnoreFilterManager(str(self._root), [], ignorecase=False)
