"""Makes, checks and restores whole copies of the database."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from app.domain.errors import BadInput

AUTOMATIC_KEPT = 3
_SIDE_FILE_SUFFIXES = ("-wal", "-shm")
_SAME_PROJECT = "(old.root = new.root OR (old.id = new.id AND old.first_seen_at = new.first_seen_at))"
# The present store may be in an earlier format than the backup, which has been brought up to date.
_SHARED_COLUMNS = (
    "SELECT name FROM pragma_table_info('project', 'main') WHERE NOT pk"
    " INTERSECT SELECT name FROM pragma_table_info('project', 'present')"
)
_KEPT_OFF_THE_RECORD = (
    "INSERT OR REPLACE INTO pause SELECT * FROM present.pause",
    "INSERT OR IGNORE INTO forgotten SELECT * FROM present.forgotten",
    # A project keeps its id where that is free, since the marks for forgotten notes hold it.
    "INSERT INTO project (id, {columns}) SELECT iif(id IN (SELECT id FROM main.project), NULL, id), {columns}"
    f" FROM present.project new WHERE NOT EXISTS (SELECT 1 FROM main.project old WHERE {_SAME_PROJECT})"
    " ORDER BY id DESC",
    "INSERT OR IGNORE INTO folder (path, project_id) SELECT path, old.id FROM present.folder"
    f" JOIN present.project new ON new.id = project_id JOIN main.project old ON {_SAME_PROJECT}",
    "UPDATE main.project AS old SET capture = new.capture, gaps = new.gaps, excluded_with_parent = 0"
    f" FROM present.project new WHERE {_SAME_PROJECT} AND (NOT new.capture OR new.gaps != '[]')",
    # On its own, since a store in an earlier format lacks the column.
    "UPDATE main.project AS old SET excluded_with_parent = 1"
    f" FROM present.project new WHERE {_SAME_PROJECT} AND new.excluded_with_parent",
)


def list_all(folder: Path) -> list[Path]:
    """Returns the backups in a folder, newest first, and deletes any unfinished drafts."""
    for draft in folder.glob("*.draft*"):
        draft.unlink()
    return sorted(folder.glob("*.db"), reverse=True)


def new_path(folder: Path, occasion: str) -> Path:
    """Returns the path for a new backup. Unless it is manual, all but the last few of its occasion are deleted."""
    folder.mkdir(mode=0o700, exist_ok=True)
    if occasion != "manual":
        for old in [file for file in list_all(folder) if file.stem.endswith(occasion)][AUTOMATIC_KEPT - 1 :]:
            remove(old)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{occasion}.db"


def copy(source: Path, target: Path) -> None:
    """Copies a database. The copy is consistent even while the source is written to, and either whole or absent."""
    draft = target.with_name(f"{target.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check(file: Path) -> None:
    """Raises BadInput unless the file is an undamaged Dormouse database."""
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT version_num, (SELECT count(*) FROM fact) FROM alembic_version").fetchone()
            [fault] = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        fault = str(error)
    if fault != "ok":
        raise BadInput(f"{file} is not a whole Dormouse backup: {fault}.", "Nothing was changed.")


def is_damage(error: BaseException | None) -> bool:
    """Says whether an error means that the file is damaged, as opposed to a fault that may pass."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "").startswith(
        ("SQLITE_CORRUPT", "SQLITE_NOTADB")
    )


def set_aside(database: Path, target: Path) -> None:
    """Copies a database that is about to be replaced.

    One that is too damaged to read is copied byte for byte, since it may still be of use to a recovery tool.
    """
    try:
        copy(database, target)
    except sqlite3.DatabaseError:
        target.touch(mode=0o600)
        shutil.copyfile(database, target)


def put_in_place(file: Path, database: Path) -> None:
    """Replaces the database with a backup.

    What was forgotten, paused or excluded since the backup stays out when the transcripts are read again.
    """
    with closing(sqlite3.connect(file, isolation_level=None)) as incoming, suppress(sqlite3.DatabaseError):
        incoming.execute("ATTACH ? AS present", [str(database)])
        columns = [name for (name,) in incoming.execute(_SHARED_COLUMNS)]
        for statement in _KEPT_OFF_THE_RECORD:
            # The present store may be damaged, and then gives what it still can.
            with suppress(sqlite3.DatabaseError):
                incoming.execute(statement.format(columns=", ".join(columns)))
    for suffix in _SIDE_FILE_SUFFIXES:
        database.with_name(database.name + suffix).unlink(missing_ok=True)
    file.replace(database)


def remove(file: Path) -> None:
    """Deletes a database file with its draft and SQLite's side files."""
    for suffix in ("", ".draft", *_SIDE_FILE_SUFFIXES):
        file.with_name(file.name + suffix).unlink(missing_ok=True)
