"""Describes a git checkout, for finding facts that have gone stale."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Repository:
    """What a checkout holds today. Paths are relative, with forward slashes."""

    files: frozenset[str]
    # Paths that git once tracked, with the commit that removed each.
    deleted: Mapping[str, str]
    # Script names by runner ("package.json", "Makefile", "justfile"); a runner with no such file is absent.
    scripts: Mapping[str, frozenset[str]]
