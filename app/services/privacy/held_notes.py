"""Holds back the lines of a note that were written off the record, until the person lets them in.

A file has one time for all its lines, so we keep a hash of each. Those that are new in a file that was last changed
off the record are held, however the file is edited afterwards.
"""

import codecs
import hashlib
import os
import string
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.agents.claude.layout import folder_with_slug, slugs
from app.agents.git import main_checkout
from app.agents.instructions import places
from app.agents.instructions.machine import machine
from app.domain.errors import NotFound
from app.services.base.context import Context
from app.services.privacy import note_files
from app.services.privacy.instruction_files import InstructionFiles
from app.services.privacy.note_files import OnDisk
from app.services.privacy.off_the_record import OffTheRecord
from app.store import projects
from app.store.tables import NoteFileRow, NoteLinesRow, ProjectRow
from app.system import files

# Shorter lines, such as those of front matter, stand in many files.
FEWEST_WORDS = 4

_LETTERS = string.ascii_letters.encode() + bytes(range(128, 256))
_MASK = bytes.maketrans(_LETTERS + string.digits.encode(), b"x" * len(_LETTERS) + b"1234567891")


@dataclass(frozen=True, slots=True)
class HeldFile:
    path: str
    lines: int


def held_in(db: Session, rules: OffTheRecord, file: OnDisk, content: bytes) -> set[str]:
    """Returns the hashes of a file's lines that are held back."""
    ever_held = db.exec(select(NoteLinesRow).where(col(NoteLinesRow.held).is_not(None))).all()
    if not (is_off := _is_off_the_record(db, rules, file)) and not ever_held:
        return set()
    lines = _hashes(content)
    # A file that has moved is known by its lines.
    moved = (row for row in ever_held if set(row.seen.split()) == lines)
    known = db.get(NoteLinesRow, storable_path(file.path)) or next(moved, None)
    seen, held = (set(known.seen.split()), set((known.held or "").split())) if known else (set(), set())
    if is_off:
        return lines - (seen - held)
    elsewhere = {key for row in ever_held for key in (row.held or "").split()} - seen
    return (lines & held) | (elsewhere & {_hash(line) for line in content.splitlines() if _says_something(line)})


def without(content: bytes, held: Collection[str]) -> bytes:
    """Returns a file's content with the held lines made blank, so that line numbers stay true."""
    return b"\n".join(b"" if _hash(line) in held else line for line in content.splitlines())


def masked(content: bytes, held: Collection[str]) -> bytes:
    """Returns it with the letters and digits of those lines replaced, so that its Markdown keeps its structure."""
    return b"\n".join(line.translate(_MASK) if _hash(line) in held else line for line in content.splitlines())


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
            for row in db.exec(select(NoteLinesRow).where(col(NoteLinesRow.held) != "")).all():
                # Also under the name that the file had before a move.
                if not os.path.exists(row.path):  # noqa: PTH110
                    row.held = " ".join(sorted(set((row.held or "").split()) - _hashes(content)))
            for read in db.exec(select(NoteFileRow).where(NoteFileRow.path == storable_path(path))):
                # So that it is read again.
                read.size = -1
    return list(contents)


def storable_path(path: str) -> str:
    """Returns a path with any bytes that are not UTF-8 spelled out, as the store needs."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _is_off_the_record(db: Session, rules: OffTheRecord, file: OnDisk) -> bool:
    # Switching a project on is the person's word for the instruction files that it shares with others.
    is_personal = file.is_memory or file.is_local or file.path.endswith(places.LOCAL)
    if not rules.hides(file.project if is_personal else None, file.modified_at):
        return False
    # What was read at this very time has been sorted already.
    same = (NoteFileRow.path == storable_path(file.path), NoteFileRow.modified == file.modified)
    was_read = db.exec(select(NoteFileRow.id).where(*same, NoteFileRow.fault == "")).first()
    return not was_read


def _every_note(context: Context, db: Session) -> Iterator[OnDisk]:
    """Yields the files of all projects, and of those that Claude Code has been in and we have yet to meet."""
    claude, everything = context.claude, projects.list_all(db)
    yield from note_files.of_projects(context, db, everything, afresh=True)
    instructions = InstructionFiles(context, db)
    # An agent that is off now may be switched on later.
    yield from note_files.of_instructions(machine(context.paths).of_user().files, None)
    for name in set(claude.project_slugs()) - {name for folder in projects.folders(db) for name in slugs(folder)}:
        if folder := folder_with_slug(name):
            unmet = ProjectRow(root=main_checkout(folder) or folder, first_seen_at=context.now())
            yield from note_files.of_instructions(instructions.of_project(unmet, afresh=True), None)
            for file in claude.memory_notes(unmet.root, []):
                yield from note_files.on_disk(file, None)
    unowned = [claude.projects / name / "memory" for name in claude.memory_slugs()]
    for memory in filter(None, [*unowned, claude.shared_memory()]):
        yield from note_files.of_folder(memory, None)


def _row(db: Session, path: str) -> NoteLinesRow:
    return db.get(NoteLinesRow, storable_path(path)) or NoteLinesRow(path=storable_path(path), seen="")


def _says_something(line: bytes) -> bool:
    # Scripts written without spaces say a lot in what looks like one word.
    return len(line.split()) >= FEWEST_WORDS or not line.isascii()


def _hashes(content: bytes) -> set[str]:
    return {_hash(line) for line in content.splitlines() if line.strip()}


def _hash(line: bytes) -> str:
    return hashlib.blake2b(line.strip().removeprefix(codecs.BOM_UTF8), digest_size=6).hexdigest()
