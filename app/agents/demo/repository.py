"""Gives a demo project its git history. Without git, the demo does without."""

import os
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app.system.program import NO_CONSOLE


@dataclass(frozen=True, slots=True)
class DemoRepository:
    """A demo project's repository at one moment."""

    root: Path
    at: datetime

    def create(self) -> None:
        self._git("init", "--initial-branch=main")
        self.commit("Start the project")

    def commit(self, subject: str) -> str:
        """Commits all that has changed, and returns what git printed."""
        self._git("add", "--all")
        return self._git("commit", "--allow-empty", "--message", subject)

    def _git(self, *arguments: str) -> str:
        # None of the person's hooks, signing keys or repositories come into it.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("GIT_AUTHOR", "GIT_COMMITTER"):
            environment |= {f"{role}_NAME": "Demo", f"{role}_EMAIL": "", f"{role}_DATE": self.at.isoformat()}
        with suppress(OSError):
            return subprocess.run(
                ["git", *arguments],
                cwd=self.root,
                env=environment,
                capture_output=True,
                encoding="utf-8",
                check=False,
                creationflags=NO_CONSOLE,
            ).stdout
        return ""
