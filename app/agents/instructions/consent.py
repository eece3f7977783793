"""Decides whether a repository's link or import may lead out of it. A cloned repository can point anywhere."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from app.agents.config_file import MAX_BYTES
from app.agents.instructions.disk import Disk
from app.agents.instructions.homes import Homes
from app.agents.instructions.walk import Source, is_within
from app.domain.instructions import Owner

APPROVAL = "hasClaudeMdExternalIncludesApproved"


@dataclass(frozen=True, slots=True)
class Consent:
    """What may be reached from one project: itself, the places that the person named, and all if they approved it."""

    disk: Disk
    homes: Homes
    # A real path.
    root: str
    named: Sequence[str]

    def allows(self, real: str) -> bool:
        named = (os.path.realpath(os.path.expanduser(one)) for one in self.named)  # noqa: PTH111 - Path's can raise
        return is_within(real, self.root) or any(is_within(real, one) for one in named) or self.is_approved()

    def admits(self, source: Source, real: str) -> bool:
        """Says whether a file that an agent looks for may be opened."""
        if source.owner in (Owner.USER, Owner.MANAGED):
            return True
        if source.owner is Owner.PARENT and not source.imported_by:
            # A folder above is the person's own, unless it is in a checkout too.
            above = Path(self.root).parents[source.way_down.count("/") :]
            checkout = next((one for one in above if one != Path.home() and self.disk.look(f"{one}/.git")), None)
            if checkout is None or is_within(real, str(checkout)):
                return True
        return self.allows(real)

    def is_approved(self) -> bool:
        """Says whether the person has told Claude Code to load this project's outside imports."""
        state = str(self.homes.claude_state)
        return Path(self.root).as_posix() in _approved(state, self.disk.version(state))


@lru_cache(1)
def _approved(state: str, _version: object) -> frozenset[str]:
    projects = Disk().settings(state, MAX_BYTES).get("projects")
    listed = projects.items() if isinstance(projects, dict) else ()
    return frozenset(root for root, one in listed if isinstance(one, dict) and one.get(APPROVAL) is True)
