"""The one way to change a person's instruction or settings file: preview it, then write it as part of a decision.

Plan the changes with `text_file.plan_text` or `config_file.plan_edit`, and show their `preview`. On the person's word,
plan them again and give them to `Editing.write` with the preview's token.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import convert, to_builtins
from sqlmodel import Session

from app.agents import text_file
from app.agents.config_file import UNTOUCHED, FileChange
from app.domain.errors import Refused
from app.engines.line_patch import Patch, checksum, make_patch, taken_back
from app.engines.patches import FileDiff, diff
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.facts.decisions import DecisionView, Recorder
from app.store.tables import DecisionRow


@dataclass(frozen=True, slots=True)
class Preview:
    """What a change would do to the person's files. Nothing is written until `token` is handed back."""

    token: str
    diffs: list[FileDiff]
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class FileEdit:
    """What a decision keeps of its change to one file."""

    # The real one, since a link may be pointed elsewhere later.
    path: str
    project_id: int | None
    patch: Patch
    # Those that were made for it, innermost first.
    folders: list[str] = field(default_factory=list)


def preview(changes: Sequence[FileChange], warnings: Sequence[str] = ()) -> Preview:
    """Shows planned changes, or refuses those that could not be written and taken back."""
    wanted = _that_change(changes)
    for change in wanted:
        text_file.require_writable(change.path)
        _patch_of(change)
    return Preview(
        _token(wanted), [FileDiff(str(one.path), diff(one.before, one.after)) for one in wanted], [*warnings]
    )


class Editing:
    """One transaction that changes the store and files together, or neither."""

    def __init__(self, db: Session, now: datetime, files: ExitStack) -> None:
        self.db = db
        self.now = now
        self.recorder = Recorder(db, now)
        self._files = files
        self._edits: list[FileEdit] = []
        self._lines: list[str] = []

    def write(self, changes: Sequence[FileChange], token: str, project_id: int | None) -> None:
        """Writes the changes if they are still those that the preview with this token showed."""
        wanted = _that_change(changes)
        if token != _token(wanted):
            raise Refused(
                "The file has changed since its diff was shown.", f"{UNTOUCHED} Try again, to see the new one."
            )
        for change in wanted:
            folders = list(map(str, text_file.missing_folders(change.path)))
            self._edits.append(FileEdit(str(text_file.real(change.path)), project_id, _patch_of(change), folders))
            self._lines.append(f"{change.path} is {'created' if change.before is None else 'changed'}.")
        self._files.enter_context(text_file.written(wanted))

    def record(self, action: str, **about: Any) -> DecisionView:
        """Puts the decision in the history, with what it wrote. `about` sets its other fields."""
        decision = self.recorder.record(action, file_edits=to_builtins(self._edits), **about)
        return replace(decision, changes=[*self._lines, *decision.changes])

    def take_back(self, decision: DecisionRow) -> list[str]:
        """Restores the files that a decision changed, and says what became of each. Later edits elsewhere stay."""
        lines = []
        for edit in reversed(convert(decision.file_edits, list[FileEdit])):
            change = _way_back(edit)
            self._files.enter_context(text_file.written([change]))
            text_file.remove_if_empty(list(map(Path, edit.folders)))
            lines.append(f"{edit.path} is {'deleted' if change.after is None else 'restored'}.")
        return lines


@contextmanager
def editing(context: Context) -> Iterator[Editing]:
    # The files are left last, so that a commit that fails takes them back too.
    with ExitStack() as files, context.database.write() as db:
        yield Editing(db, context.now(), files)


def _that_change(changes: Sequence[FileChange]) -> list[FileChange]:
    return [change for change in changes if change.after != change.before]


def _token(changes: Sequence[FileChange]) -> str:
    parts = (part for one in changes for part in (os.fsencode(text_file.real(one.path)), one.before, one.after))
    return checksum(" ".join(map(checksum, parts)).encode())


def _patch_of(change: FileChange) -> Patch:
    patch = make_patch(change.before, change.after, may_hold_keys=change.path.suffix in (".json", ".toml"))
    if redact(patch.kept_text) != patch.kept_text:
        raise Refused(
            f"The lines that would leave {change.path} seem to hold a secret, which undo would have to keep.",
            f"Edit the file by hand. {UNTOUCHED}",
        )
    return patch


def _way_back(edit: FileEdit) -> FileChange:
    path, patch = Path(edit.path), edit.patch
    current = text_file.content_of(path)
    if checksum(current) == patch.before:
        return FileChange(path, current, current)
    if current is None:
        raise Refused(f"{path} is gone.", f"Put it back first. {UNTOUCHED}")
    earlier = taken_back(patch, current)
    if earlier is None or (path.suffix == ".json" and checksum(current) != patch.after and not _is_json(earlier)):
        raise Refused(f"{path} has been edited since, in the same place.", f"Edit it by hand. {UNTOUCHED}")
    return FileChange(path, current, earlier if earlier or patch.before else None)


def _is_json(content: bytes) -> bool:
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        return False
    return True
