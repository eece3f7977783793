"""Describes a git checkout, for finding facts that have gone stale and work that is still open."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

TRUNK_NAMES = ("main", "master", "trunk", "develop")
# Names that belong to no one job.
SHARED_BRANCHES = ("", "HEAD", "dev", *TRUNK_NAMES)


@dataclass(frozen=True, slots=True)
class Repository:
    """What a checkout holds today. Paths are relative, with forward slashes."""

    files: frozenset[str]
    # Paths that git once tracked, with the commit that removed each.
    deleted: Mapping[str, str]
    # Script names by runner ("package.json", "Makefile", "justfile"); a runner with no such file is absent.
    scripts: Mapping[str, frozenset[str]]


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
