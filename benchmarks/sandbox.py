"""Runs the installed program in a throwaway home."""

import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from app.agents.claude.layout import slug
from app.system.paths import Paths

PROGRAM = Path(sysconfig.get_path("scripts"), "dormouse")
DATA = Path(__file__).parent / "data"

Row = dict[str, Any]


class Sandbox:
    """A throwaway home, with ways to fill it and to run `dormouse` in it."""

    def __init__(self, root: Path, program: Path = PROGRAM) -> None:
        self.root = root
        self.program = program
        self.claude = root / "claude"
        self.paths = Paths(root / "state", self.claude, sandbox=root)
        homes = {
            "DORMOUSE_HOME": "state",
            "CLAUDE_CONFIG_DIR": "claude",
            "CODEX_HOME": "codex",
            "COPILOT_HOME": "copilot",
        }
        self.environment = {"HF_HOME": str(Path.home() / ".cache" / "huggingface"), **os.environ, "HOME": str(root)}
        self.environment |= {name: str(root / folder) for name, folder in homes.items()}

    def run(self, *arguments: object, allowed: int = 0) -> Any:
        """Runs a command with --json, and returns what it printed. It may exit with 0 or with `allowed`."""
        command = [str(self.program), *map(str, arguments), "--json"]
        done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8", check=False)
        if done.returncode not in (0, allowed):
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    def project(self, name: str) -> Path:
        folder = self.root / "code" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def copy_transcripts(self, claude_folder: Path) -> None:
        shutil.copytree(claude_folder, self.claude, dirs_exist_ok=True, copy_function=shutil.copyfile)

    def import_facts(self, project: Path, facts: Iterable[Row]) -> None:
        file = self.root / "facts.jsonl"
        file.write_text("".join(json.dumps(fact) + "\n" for fact in facts), encoding="utf-8")
        self.run("facts", "import", file, "--project", project)

    def write_session(
        self, project: Path, turns: Iterable[tuple[str, str]], at: datetime, file: Path | None = None
    ) -> list[str]:
        """Writes a transcript or adds to `file`, and returns the message ids of its turns.

        A turn is a role (user, assistant or error) and a text.
        """
        rows = [
            {
                "type": "user" if role == "user" else "assistant",
                "isApiErrorMessage": role == "error",
                "message": {"content": text},
                "uuid": str(uuid.uuid4()),
                "timestamp": at.isoformat(),
                "cwd": str(project),
            }
            for role, text in turns
        ]
        file = file or self.claude / "projects" / slug(str(project)) / f"{uuid.uuid4()}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8") as transcript:
            transcript.writelines(json.dumps(row) + "\n" for row in rows)
        return [str(row["uuid"]) for row in rows]

    def findings_of_deep_dream(self, project: Path) -> list[Row]:
        findings: list[Row] = self.run("dream", "run", "deep", "--project", project)["findings"]
        return findings

    @contextmanager
    def serving(self, command: Iterable[str] = ("serve",)) -> Iterator[int]:
        """Runs the app meanwhile, and yields its process id."""
        with subprocess.Popen([self.program, *command], env=self.environment, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                server.stdout.readline()
                yield server.pid
            finally:
                server.terminate()


@contextmanager
def sandbox(program: Path = PROGRAM) -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory(prefix="dormouse-benchmark-") as folder:
        yield Sandbox(Path(folder).resolve(), program)
