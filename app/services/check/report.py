"""Checks the instruction files in one folder, for `dormouse check`."""

import os
import posixpath
from dataclasses import dataclass
from pathlib import Path

from app.agents.repository import read_repository
from app.domain.errors import BadInput
from app.domain.instructions import Fault
from app.engines.patches import FileDiff
from app.services.check.faults import find_faults, in_order
from app.services.check.reading import Reading, read_instructions
from app.services.check.silence import Silence
from app.system.child import OnProgress


@dataclass(frozen=True, slots=True)
class Report:
    """What a check found and did. Files go by their paths from the repository's root."""

    # The folder that was checked, from that root.
    folder: str
    checked: int
    faults: list[Fault]
    warnings: list[str]
    fixes: list[FileDiff]

    def name(self, file: str) -> str:
        """Returns a file's path from the folder that was checked."""
        return _from(self.folder, file)


def check(folder: Path, *, fix: bool = False, deep: bool = False, on_progress: OnProgress = lambda *_: None) -> Report:
    """Checks the files in a folder and below it, against the whole of the checkout that it is in.

    With `fix`, the faults are those that remain. Raises BadInput for a folder or a configuration that cannot be used.
    """
    reading, base = _read(folder)

    def is_inside(path: str) -> bool:
        return not base or path.startswith(f"{base}/")

    judged, fixes, warnings = list[Fault](), list[FileDiff](), list[tuple[str, str]]()
    if deep:
        # Imported here, as `fixing` is, so that a plain check starts quickly.
        from app.services.check.deep import judged_faults

        # Ahead of any fix, so that no file has changed if the models cannot be had. A fix moves no line.
        judged, unread = judged_faults(reading, is_inside, on_progress)
        warnings += unread.items()

    def faults_in(reading: Reading) -> list[Fault]:
        return in_order(one for one in Silence(reading).left_of(find_faults(reading) + judged) if is_inside(one.file))

    faults = faults_in(reading)
    if fix:
        from app.services.check import fixing

        fixes, refusals = fixing.fix(reading.root, faults)
        warnings += refusals.items()
    if fixes:
        reading = read_instructions(reading.root, reading.repository)
        faults = faults_in(reading)
    warnings += [*reading.warnings.items(), *Silence(reading).warnings.items()]
    return Report(
        base,
        sum(map(is_inside, reading.documents)),
        faults,
        [f"{_from(base, path)}: {warning}" for path, warning in sorted(warnings) if is_inside(path)],
        fixes,
    )


def _read(folder: Path) -> tuple[Reading, str]:
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for some bad names
        raise BadInput(f"{folder} is not a folder.", "Give a repository, or a folder in one.")
    if not os.access(folder, os.R_OK | os.X_OK):
        raise BadInput(f"{folder} cannot be read.", "Check its owner and permissions.")
    if (repository := read_repository(os.path.realpath(folder))) is None:
        raise BadInput(
            f"{folder} is no checkout, and holds too many files to be a project.", "Give a project's folder."
        )
    return read_instructions(folder, repository), repository.base


def _from(folder: str, file: str) -> str:
    return posixpath.relpath(f"/{file}", f"/{folder}")
