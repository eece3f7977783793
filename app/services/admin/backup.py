"""Backs up the store and restores it. Neither needs a store that opens, and restoring needs the owner's lock."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from app.domain.errors import BadInput, NotFound
from app.store import backups
from app.store.database import Database, explained
from app.system.paths import Paths


@dataclass(frozen=True, slots=True)
class Restored:
    restored: str
    # The store as it was just before.
    previous: str | None


def back_up(paths: Paths, target: Path | None) -> Path:
    if not paths.database.exists():
        raise NotFound("There is no store to back up yet.", "Run `dormouse scan` first.")
    if target and target.exists():
        raise BadInput(f"{target} already exists.", "Name a new file.")
    if target and not target.parent.is_dir():
        raise NotFound(f"There is no folder {target.parent}.", "Name a file in one that exists.")
    target = target or backups.new_path(paths.backups, "manual")
    try:
        backups.copy(paths.database, target)
    except sqlite3.DatabaseError as error:
        raise explained(error, paths.database) or error from error
    return target


def chosen(paths: Paths, file: Path | None) -> Path:
    """Returns the backup to restore, once it is checked.

    By default it is the newest, but never a store that an earlier restore replaced.
    """
    ours = (backup for backup in backups.list_all(paths.backups) if not backup.stem.endswith("before-restore"))
    if (source := file or next(ours, None)) is None:
        raise NotFound(f"There is no backup in {paths.backups}.", "Name the file to restore.")
    backups.check(source)
    return source


def restore(paths: Paths, source: Path) -> Restored:
    """Replaces the store with a backup, and keeps a copy of it.

    The backup is brought up to date beside the store, so that a failure leaves the store as it was.
    """
    incoming, previous = paths.restoring, None
    try:
        backups.remove(incoming)
        backups.copy(source, incoming)
        Database(incoming, named=source).close()
        if paths.database.exists():
            previous = backups.new_path(paths.backups, "before-restore")
            backups.set_aside(paths.database, previous)
        backups.put_in_place(incoming, paths.database)
    except sqlite3.DatabaseError as error:
        raise explained(error, paths.database) or error from error
    finally:
        backups.remove(incoming)
    return Restored(str(source), str(previous) if previous else None)
