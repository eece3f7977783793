"""Scores `dormouse check` on skeletons of real repositories: every path, and the text of the files that it reads."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path, PurePath

from benchmarks.sandbox import Row, Sandbox
from benchmarks.scores import scores
from training.sources import SHARED

GIT = ("git", "-c", "user.name=Dormouse", "-c", "user.email=dormouse@example.com")


def dead_references(box: Sandbox) -> None:
    """Prints how well the dead lines are found. A line that is labelled unclear counts neither way."""
    found, dead = set[object](), set[object]()
    for file in sorted((SHARED / "evals" / "repositories").glob("*.json")):
        skeleton, root = json.loads(file.read_bytes()), box.project(file.stem)
        rebuild(skeleton, root)
        stale = [fault for fault in box.run("check", root, allowed=1) if fault["kind"] == "stale"]
        found |= _places(root, stale) - _places(root, skeleton["unclear"])
        dead |= _places(root, skeleton["dead"])
    print(f"dead references: {scores(found, dead)}")


def rebuild(skeleton: Row, root: Path) -> None:
    """Commits the files that the repository once had, and then those that it has."""
    parents = {parent.as_posix() for name in skeleton["deleted"] for parent in PurePath(name).parents}
    subprocess.run([*GIT, "init", "-q"], cwd=root, check=True)
    for names in (set(skeleton["deleted"]) - parents, skeleton["files"]):
        subprocess.run([*GIT, "rm", "-qr", "--ignore-unmatch", "."], cwd=root, check=True)
        for name in names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if target := skeleton["links"].get(name):
                (root / name).symlink_to(target)
            else:
                (root / name).write_text(skeleton["contents"].get(name, ""), encoding="utf-8", newline="")
        subprocess.run([*GIT, "add", "-Af"], cwd=root, check=True)
        subprocess.run([*GIT, "commit", "-qm", "A state", "--allow-empty"], cwd=root, check=True)


def _places(root: Path, rows: Iterable[Row]) -> set[tuple[Path, int]]:
    return {((root / row["file"]).resolve(), row["line"]) for row in rows}
