"""Tells one checkout from another, whatever its folder is called."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from app.agents.git import run_git


def checkout_id(root: str) -> str | None:
    """Returns an id for a checkout that stays the same when its folder is moved, or None.

    It prefers the time of `description`, which git writes once, since inode numbers are used again.
    """
    with suppress(OSError, ValueError):
        return str(Path(root, ".git", "description").stat().st_mtime_ns)
    with suppress(OSError, ValueError):
        return str(Path(root, ".git").stat().st_ino)
    return None


def has_files(root: str) -> bool:
    """Says whether a checkout holds anything but .git. A clone does not until all of its history has arrived."""
    with suppress(OSError):
        return any(entry.name != ".git" for entry in Path(root).iterdir())
    return False


def first_commit(root: str) -> str | None:
    with suppress(OSError, ValueError):
        return _first_commit(root, Path(root, ".git", "logs", "HEAD").stat().st_mtime_ns)
    return None


def holds_commit(root: str, commit: str) -> bool:
    """Says whether a checkout has this commit. A shallow clone cannot tell, and is believed."""
    return Path(root, ".git", "shallow").exists() or run_git(root, "cat-file", "-e", commit) is not None


@lru_cache(maxsize=1024)
def _first_commit(root: str, _head_moved_at: int) -> str | None:
    roots = (run_git(root, "rev-list", "--max-parents=0", "HEAD") or "").split()
    return roots[-1] if roots else None
