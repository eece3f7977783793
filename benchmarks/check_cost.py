"""Times `dormouse check`, start included, on an invented monorepo with a long history."""

import json
import os
import random
import subprocess
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.sandbox import PROGRAM, sandbox
from training.written import written_rows

RUNS = 5
FILES_PER_PACKAGE = 125
FILES_PER_COMMIT = 2.5
RULE_FILES = 10
PARTS = ("api", "models", "views", "jobs", "hooks", "utils")


class Monorepo:
    """Packages that each have a CLAUDE.md, and a history in which files are added, edited, moved and removed."""

    def __init__(self, size: int) -> None:
        self._random, self._numbers = random.Random(size), count()
        self._size = size
        self._rules = [row["fact"] for row in written_rows("pairs")]
        self._packages = [f"packages/p{number}" for number in range(max(size // FILES_PER_PACKAGE, 1))]
        self._live: dict[str, list[str]] = {package: [] for package in self._packages}
        self._gone: dict[str, list[str]] = {package: [] for package in self._packages}
        self.commits = round(size / FILES_PER_COMMIT)
        self.instructions: dict[str, str] = {}
        # The lines that name a file which is gone.
        self.dead: set[tuple[str, int]] = set()

    def write(self, root: Path, environment: dict[str, str]) -> None:
        git = ["git", "-C", str(root)]
        subprocess.run([*git, "init", "--quiet", "--initial-branch=main"], env=environment, check=True)
        stream = "".join(self._history()).encode()
        subprocess.run([*git, "fast-import", "--quiet"], input=stream, env=environment, check=True)
        # As in a clone: fast-import leaves long chains of deltas.
        subprocess.run([*git, "repack", "-adfq"], env=environment, check=True)
        subprocess.run([*git, "reset", "--hard", "--quiet"], env=environment, check=True)

    def _history(self) -> Iterator[str]:
        total = 0
        for number in range(self.commits):
            yield _commit(number)
            package = self._random.choice(self._packages)
            live = self._live[package]
            if len(live) > 10 and number % 4 == 0:
                old = live.pop(self._random.randrange(len(live)))
                self._gone[package].append(old)
                total -= number % 8 == 0
                yield f"D {old}\n" if number % 8 == 0 else f"R {old} {self._new_file(package)}\n"
            while total < self._size * (number + 1) / self.commits:
                total += 1
                yield _file(self._new_file(package), self._source())
            for path in self._random.sample(live, min(len(live), 2)):
                yield _file(path, self._source())
        yield _commit(self.commits)
        self._instruct("AGENTS.md", self._packages[0], "", 80)
        self.instructions["CLAUDE.md"] = "@AGENTS.md\n"
        for package in self._packages:
            self._instruct(f"{package}/CLAUDE.md", package, f"{package}/", 30)
            yield _file(f"{package}/package.json", json.dumps({"scripts": {"build": "tsc", "test": "vitest"}}))
        for number, package in enumerate(self._packages[:RULE_FILES]):
            self._instruct(f".claude/rules/r{number}.md", package, "", 20, f'---\npaths: ["{package}/**/*.ts"]\n---\n')
        yield _file("package.json", json.dumps({"scripts": {"build": "turbo build", "test": "turbo test"}}))
        yield _file("pnpm-lock.yaml", "") + _file(".gitignore", "node_modules/\ndist/\n")
        yield from (_file(path, text) for path, text in self.instructions.items())

    def _new_file(self, package: str) -> str:
        self._live[package].append(f"{package}/src/{self._random.choice(PARTS)}/part{next(self._numbers)}.ts")
        return self._live[package][-1]

    def _source(self) -> str:
        return "".join(f"export const value{next(self._numbers)} = {line};\n" for line in range(12))

    def _instruct(self, name: str, package: str, folder: str, rules: int, front: str = "") -> None:
        live = self._random.sample(self._live[package], min(len(self._live[package]), 20))
        lines = [*front.splitlines(), f"# {package}", "", "```sh", "pnpm run build", "pnpm run test", "```", "", "```"]
        lines += [f"{package}/", *(f"├── {path.removeprefix(f'{package}/')}" for path in live[:10]), "```", ""]
        lines += ["| File | Job |", "|---|---|", *(f"| `{path.removeprefix(folder)}` | Orders |" for path in live[10:])]
        lines += ["", "## Rules", "", *(f"- {rule}" for rule in self._random.sample(self._rules, rules)), "", "## Code"]
        for path in self._gone[package][-2:]:
            lines.append(f"- The entry point is `{path.removeprefix(folder)}`.")
            self.dead.add((name, len(lines)))
        self.instructions[name] = "\n".join(lines) + "\n"


def _commit(number: int) -> str:
    return (
        f"commit refs/heads/main\ncommitter Ada <ada@example.com> {1_700_000_000 + 600 * number} +0000\ndata 4\nWork\n"
    )


def _file(path: str, text: str) -> str:
    return f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n"


def checking(size: int) -> dict[str, float]:
    """Returns the median time of a check on a repository of this many files, and how much of what is dead it found."""
    with sandbox() as box:
        root, repository = box.project("monorepo"), Monorepo(size)
        repository.write(root, box.environment)
        seconds, processor = [], []
        for _ in range(RUNS):
            started, used = time.perf_counter(), sum(os.times()[2:4])
            done = subprocess.run([PROGRAM, "check", root, "--json"], env=box.environment, capture_output=True)
            seconds.append(time.perf_counter() - started)
            processor.append(sum(os.times()[2:4]) - used)
            if done.returncode > 1:
                raise RuntimeError(done.stderr)
    stale = {(one["file"], one["line"]) for one in json.loads(done.stdout) if one["kind"] == "stale"}
    return {
        "files": size,
        "commits": repository.commits,
        "instruction_files": len(repository.instructions),
        "instruction_lines": sum(text.count("\n") for text in repository.instructions.values()),
        "dead_lines_planted": len(repository.dead),
        "dead_lines_found": len(repository.dead & stale),
        "seconds": round(median(seconds), 2),
        "processor_seconds": round(median(processor), 2),
    }
