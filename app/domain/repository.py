"""Describes a git checkout, for finding facts that have gone stale and work that is still open."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

TRUNK_NAMES = ("main", "master", "trunk", "develop")
# Names that belong to no one job.
SHARED_BRANCHES = ("", "HEAD", "dev", *TRUNK_NAMES)


@dataclass(frozen=True, slots=True)
class Rename:
    """Where a commit moved a file."""

    to: str
    # Whether the two are so much alike that one may be written for the other unasked.
    is_certain: bool


class Checkout(Protocol):
    """What is too dear to learn of every path beforehand. Each answer is found once."""

    def read(self, path: str) -> str | None:
        """Returns a listed file's text, or None if it cannot be read."""

    def is_unlisted(self, path: str) -> bool:
        """Says whether git ignores a path, or it is there though not listed. A folder's path ends in a slash."""

    def renames(self, commits: Collection[str]) -> Mapping[str, Mapping[str, Rename]]:
        """Returns what each of some commits renamed, by the old paths. "" stands for the one that is staged."""


@dataclass(frozen=True, slots=True)
class Repository:
    """What a checkout holds today. Paths are from its root, with forward slashes."""

    files: frozenset[str]
    # Paths that git once tracked, newest first, with the commit that removed each, or "" if that is not committed.
    deleted: Mapping[str, str]
    checkout: Checkout
    # Those of the files that may stand for a folder whose content is not known: submodules and links.
    closed: frozenset[str] = frozenset()
    # The folder that was asked for, if that is not the root. Documents' paths start there.
    base: str = ""


@dataclass(frozen=True, slots=True)
class Commit:
    """A commit, by its hash or the start of that."""

    hash: str
    subject: str
    at: datetime


class Fate(StrEnum):
    """What has become of a branch."""

    UNKNOWN = "unknown"
    UNMERGED = "unmerged"
    MERGED = "merged"
    DELETED = "deleted"


@dataclass(frozen=True, slots=True)
class BranchNow:
    """How a branch stands to the trunk, which is the repository's default branch."""

    fate: Fate = Fate.UNKNOWN
    trunk: str = ""
    # A fast-forward leaves no date.
    merged_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class GitNow:
    """What git says today of a session's work. What it cannot say is empty."""

    # The branch that the session's folder is on.
    checked_out: str = ""
    branch: BranchNow = BranchNow()
    # Those of the session's commits that are this repository's.
    commits: tuple[Commit, ...] = ()
    # Those of its edited files that differ from the last commit, relative to their checkout.
    uncommitted: tuple[str, ...] = ()
