"""Keeps a copy of what is off the record beside the database, so that it outlives a damaged or deleted one.

The marks are the pauses, the excluded projects, and the hashes of what was forgotten or is held back.
"""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlmodel import Session

from app.store import sql
from app.system.paths import write_private

Row = dict[str, Any]

_PLAIN_TABLES = {"pause": "", "forgotten": "", "note_lines": "WHERE held IS NOT NULL"}
# Every project is kept, since the marks for forgotten notes hold its id.
_TABLES = _PLAIN_TABLES | {"project": "ORDER BY id DESC", "folder": ""}


def version(db: Session) -> int:
    """Returns a random number that triggers draw afresh whenever a mark changes."""
    return int(sql.run(db, "SELECT number FROM marks_version").fetchone()[0])


class MarksFile:
    """The copy of one database's marks."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved_version: int | None = None

    def bring_in(self, db: Session) -> None:
        """Adds the copy's marks to a database, unless it is the one that they were copied from."""
        if (saved := self._load()) is None:
            return
        if saved["version"] == version(db):
            self._saved_version = saved["version"]
            return
        for table in _PLAIN_TABLES:
            for row in saved.get(table, ()):
                _insert(db, "REPLACE", table, row)
        ids = {row["id"]: _merge_project(db, row) for row in saved.get("project", ())}
        for row in saved.get("folder", ()):
            if row["project_id"] in ids:
                _insert(db, "IGNORE", "folder", row | {"project_id": ids[row["project_id"]]})

    def follow(self, db: Session) -> None:
        """Saves the marks if they have changed. Call it before the commit, so that the copy is never behind."""
        if (current := version(db)) != self._saved_version:
            self._save(current, {table: _rows(sql.driver(db), table) for table in _TABLES})

    def rescue_from(self, database: Path) -> bool:
        """Makes a missing copy from a database that may be damaged or old. Says whether the copy is whole."""
        if self._load():
            return True
        found = {}
        with closing(sqlite3.connect(database)) as connection:
            for table in _TABLES:
                with suppress(sqlite3.DatabaseError):
                    found[table] = _rows(connection, table)
        self._save(None, found)
        return found.keys() >= {"pause", "project"}

    def _load(self) -> dict[str, Any] | None:
        """Returns the copy, or None if it is missing or damaged, so that it is made again."""
        with suppress(FileNotFoundError, ValueError):
            match json.loads(self._path.read_bytes()):
                case {"version": int() | None} as saved:
                    return dict(saved)
        return None

    def _save(self, current: int | None, tables: Mapping[str, list[Row]]) -> None:
        write_private(self._path, json.dumps({"version": current, **tables}))
        self._saved_version = current


def _rows(connection: sqlite3.Connection, table: str) -> list[Row]:
    found = connection.execute(f"SELECT * FROM {table} {_TABLES[table]}")
    names = [column[0] for column in found.description]
    return [dict(zip(names, values, strict=True)) for values in found]


def _insert(db: Session, on_conflict: str, table: str, row: Row) -> int | None:
    """Inserts a row, which an earlier format may have written, by the columns that the table still has."""
    names = [name for (name,) in sql.run(db, "SELECT name FROM pragma_table_info(?)", table) if name in row]
    statement = f"INSERT OR {on_conflict} INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    return sql.run(db, statement, *(row[name] for name in names)).lastrowid


def _merge_project(db: Session, row: Row) -> int | None:
    """Gives a project its exclusions, adding it if it is missing, and returns its id in this database."""
    same = "SELECT id FROM project WHERE root = ?1 OR (id = ?2 AND first_seen_at = ?3) ORDER BY root = ?1 DESC"
    if (found := sql.run(db, same, row["root"], row["id"], row["first_seen_at"]).fetchone()) is None:
        is_taken = sql.run(db, "SELECT 1 FROM project WHERE id = ?", row["id"]).fetchone()
        return _insert(db, "ABORT", "project", row | {"id": None} if is_taken else row)
    if not row.get("capture", True) or row.get("gaps", "[]") != "[]":
        exclude = "UPDATE project SET capture = ?, gaps = ?, excluded_with_parent = ? WHERE id = ?"
        sql.run(db, exclude, row["capture"], row.get("gaps", "[]"), row.get("excluded_with_parent", 0), found[0])
    return int(found[0])
