"""Writes the new name in place of each dead reference that leaves no doubt about it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.agents import text_file
from app.domain.errors import DormouseError, Refused
from app.domain.instructions import DeadReference, Fault
from app.engines.patches import FileDiff, diff


def mended(line: str, references: Iterable[DeadReference]) -> str:
    """Returns a line with each of its references replaced that has a replacement and still stands where it stood."""
    limit = len(line)
    for one in sorted(references, key=lambda one: -one.column):
        end = one.column + len(one.written)
        if one.replacement and end <= limit and line[one.column : end] == one.written:
            line, limit = line[: one.column] + one.replacement + line[end:], one.column
    return line


def fix(root: Path, faults: Iterable[Fault]) -> tuple[list[FileDiff], dict[str, str]]:
    """Mends the files. Returns their diffs and, by file, why any could not be mended."""
    by_file = defaultdict(list)
    for fault in faults:
        if any(one.replacement for one in fault.references):
            by_file[fault.file].append(fault)
    diffs, refusals = [], {}
    for name, own in by_file.items():
        try:
            if not text_file.real(root / name).is_relative_to(root):
                raise Refused("It is a link that leads out of the repository.")
            change = text_file.plan_text(root / name, partial(_mended_text, own))
            text_file.write([change])
        except DormouseError as error:
            refusals[name] = f"It was not fixed. {error.title}"
            continue
        if change.after != change.before:
            diffs.append(FileDiff(name, diff(change.before, change.after)))
    return diffs, refusals


def probably_mended(line: str, references: Iterable[DeadReference]) -> str:
    """Returns a line with the guesses written in too, to be shown to a person."""
    return mended(line, (replace(one, replacement=one.replacement or one.guess) for one in references))


def _mended_text(faults: list[Fault], text: str) -> str:
    references = {fault.line: fault.references for fault in faults}
    return "\n".join(mended(line, references.get(number, ())) for number, line in enumerate(text.split("\n"), 1))
