"""Records how far each transcript has been read. It uses plain SQL, since a history has thousands."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import Session

from app.store.sql import run, run_for_each

_COLUMNS = 'path, name, "offset", checksum, size, modified, unreadable_lines, unknown_rows, reader_state'


@dataclass(slots=True)
class Cursor:
    """How far one transcript file has been read, and what its reader needs in order to go on."""

    path: str
    # The session's id.
    name: str
    offset: int = 0
    checksum: str = ""
    # The file's size and time when it was last read to its end.
    size: int = -1
    modified: float = 0
    unreadable_lines: int = 0
    unknown_rows: int = 0
    reader_state: dict[str, Any] = field(default_factory=dict)


def of_sessions(db: Session, names: Collection[str]) -> dict[str, list[Cursor]]:
    found = defaultdict(list)
    for row in run(db, f"SELECT {_COLUMNS} FROM cursor WHERE name IN ({','.join('?' * len(names))})", *names):
        found[row[1]].append(_cursor(row))
    return found


def save(db: Session, cursor: Cursor, *, moved_from: str = "") -> None:
    if moved_from:
        run(db, "DELETE FROM cursor WHERE path = ?", moved_from)
    place = cursor.path, cursor.name, cursor.offset, cursor.checksum, cursor.size, cursor.modified
    found = cursor.unreadable_lines, cursor.unknown_rows, json.dumps(cursor.reader_state)
    run(db, f"INSERT OR REPLACE INTO cursor ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *place, *found)


def read_files(db: Session) -> Iterator[tuple[str, int, float]]:
    """Yields the path, size and modification time of each transcript, as of when it was last read."""
    return run(db, "SELECT path, size, modified FROM cursor")


def latest_under(db: Session, folder: str, count: int) -> list[Cursor]:
    """Returns the cursors of the most recently modified transcripts under a folder, the latest first."""
    newest = "SELECT path FROM cursor WHERE path > ?1 AND path < ?1 || char(1114111) ORDER BY modified DESC LIMIT ?2"
    rows = run(db, f"SELECT {_COLUMNS} FROM cursor WHERE path IN ({newest}) ORDER BY modified DESC", folder, count)
    return list(map(_cursor, rows))


def left_out(db: Session) -> list[tuple[str, dict[str, Any]]]:
    """Returns the path and reader's state of each transcript that is left out, since a program drives it."""
    driven = "json_extract(reader_state, '$.driven') AND json_extract(reader_state, '$.admitted') = ''"
    return [
        (path, json.loads(state)) for path, state in run(db, f"SELECT path, reader_state FROM cursor WHERE {driven}")
    ]


def mark_unread(db: Session, paths: Collection[str]) -> None:
    run_for_each(db, "UPDATE cursor SET size = -1 WHERE path = ?", ([path] for path in paths))


def first_folder(db: Session, name: str) -> str:
    """Returns the folder where a session began, or nothing if none of it has been read."""
    row = run(db, "SELECT json_extract(reader_state, '$.first_folder') FROM cursor WHERE name = ?", name).fetchone()
    return (row and row[0]) or ""


def last_modified(db: Session, name: str) -> float:
    return run(db, "SELECT max(modified) FROM cursor WHERE name = ?", name).fetchone()[0] or 0


def _cursor(row: Any) -> Cursor:
    return Cursor(*row[:-1], json.loads(row[-1]))  # type: ignore[call-arg]
