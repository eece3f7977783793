"""Holds back the lines of a note that were written off the record, until the person lets them in.

A file has one time for all its lines, so we keep a hash of each. Those that are new in a file that was last changed
off the record are held, however the file is edited afterwards.
"""

import codecs
import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.domain.errors import NotFound
from app.services.base.context import Context
from app.services.privacy import note_files
from app.services.privacy.note_files import OnDisk
from app.services.privacy.off_the_record import OffTheRecord
from app.store import projects
from app.store.tables import NoteFileRow, NoteLinesRow
from app.system import files


@dataclass(frozen=True, slots=True)
class HeldFile:
    path: str
    lines: int


def held_in(db: Session, rules: OffTheRecord, file: OnDisk, content: bytes) -> set[str]:
    """Returns the hashes of a file's lines that are held back."""
    known = _row(db, file.path)
    held = set((known.held or "").split())
    if not _is_off_the_record(db, rules, file):
        return held and held & _hashes(content)
    return _hashes(content) - (set(known.seen.split()) - held)


def without(content: bytes, held: Collection[str]) -> bytes:
    """Returns a file's content with the held lines made blank, so that line numbers stay true."""
    return b"\n".join(b"" if _hash(line) in held else line for line in content.splitlines()) if held else content


def note_seen(db: Session, path: str, content: bytes, held: set[str]) -> None:
    """Records a file's lines. One that was held stays so, even if it leaves the file for a while."""
    row = _row(db, path)
    row.seen = " ".join(sorted(_hashes(content)))
    if not held.issubset(earlier := (row.held or "").split()):
        row.held = " ".join(sorted(held.union(earlier)))
    db.add(row)


def hold_changed(context: Context, db: Session) -> None:
    """Marks what was written off the record. Call it as that ends, before a later edit changes a file's time."""
    rules = OffTheRecord(db)
    for file in _every_note(context, db):
        if (file.project is None or file.project.capture) and _is_off_the_record(db, rules, file):
            with suppress(OSError):
                content = files.read_bytes(file.path)
                note_seen(db, file.path, content, held_in(db, rules, file, content))


def waiting(context: Context) -> list[HeldFile]:
    """Lists the files that still have lines that are held back."""
    with context.database.read() as db:
        rows = db.exec(select(NoteLinesRow).where(col(NoteLinesRow.held) != "").order_by(NoteLinesRow.path)).all()
    found = []
    for row in rows:
        with suppress(OSError):
            held = set((row.held or "").split())
            found.append(
                HeldFile(row.path, sum(_hash(line) in held for line in files.read_bytes(row.path).splitlines()))
            )
    return [one for one in found if one.lines]


def let_in(context: Context, paths: Iterable[str]) -> list[str]:
    """Lets in all that these files say now, and returns their real paths."""
    contents = {}
    for path in map(os.path.realpath, paths):
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
            raise NotFound(f"There is no file {path}.", "See `dormouse memory held`.")
        contents[path] = files.read_bytes(path)
    with context.database.write() as db:
        for path, content in contents.items():
            note_seen(db, path, content, set())
            _row(db, path).held = ""
            for row in db.exec(select(NoteFileRow).where(NoteFileRow.path == storable_path(path))):
                # So that it is read again.
                row.size = -1
    return list(contents)


def storable_path(path: str) -> str:
    """Returns a path with any bytes that are not UTF-8 spelled out, as the store needs."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _is_off_the_record(db: Session, rules: OffTheRecord, file: OnDisk) -> bool:
    # Switching a project on is the person's word for its instruction files, which its agent loads anyway.
    if not rules.hides(file.project if file.is_memory else None, file.modified_at):
        return False
    # What was read at this very time has been sorted already.
    same = (NoteFileRow.path == storable_path(file.path), NoteFileRow.modified == file.modified)
    was_read = db.exec(select(NoteFileRow.id).where(*same, NoteFileRow.fault == "")).first()
    return not was_read


def _every_note(context: Context, db: Session) -> Iterator[OnDisk]:
    """Yields the files of all projects, and those of memory folders that have no known project."""
    claude, everything = context.claude, projects.list_all(db)
    yield from note_files.of_projects(context, db, everything)
    unowned = [claude.projects / name / "memory" for name in claude.memory_slugs()]
    for folder in filter(None, [*unowned, claude.shared_memory()]):
        yield from note_files.of_folder(folder, None)


def _row(db: Session, path: str) -> NoteLinesRow:
    return db.get(NoteLinesRow, storable_path(path)) or NoteLinesRow(path=storable_path(path), seen="")


def _hashes(content: bytes) -> set[str]:
    return {_hash(line) for line in content.splitlines() if line.strip()}


def _hash(line: bytes) -> str:
    return hashlib.blake2b(line.strip().removeprefix(codecs.BOM_UTF8), digest_size=6).hexdigest()
