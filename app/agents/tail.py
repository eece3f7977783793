"""Reads the new part of a growing JSON Lines file."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

MAX_LINE_BYTES = 64 << 20
CHUNK_BYTES = 4 << 20
SEAL_BYTES = 512


@dataclass(frozen=True, slots=True)
class Position:
    offset: int = 0
    # A hash of the bytes just before the offset. If they change, this is no longer the file that we read.
    seal: str = ""


@dataclass(frozen=True, slots=True)
class Chunk:
    rows: list[object]
    unreadable_lines: int
    position: Position
    started_over: bool
    at_end: bool


def read_chunk(path: Path, position: Position) -> Chunk:
    with path.open("rb") as file:
        started_over = position.offset > 0 and _seal(file, position.offset) != position.seal
        start = offset = file.seek(0 if started_over else position.offset)
        rows: list[object] = []
        unreadable = 0
        while offset - start < CHUNK_BYTES and (line := file.readline(MAX_LINE_BYTES)):
            try:
                if not line.isspace():
                    rows.append(json.loads(line.decode("utf-8-sig", errors="replace"), strict=False))
            except (ValueError, RecursionError):
                if not (line.endswith(b"\n") or (len(line) == MAX_LINE_BYTES and _skip_rest_of_line(file))):
                    break  # Half a line: the rest is still to be written.
                unreadable += 1
            offset = file.tell()
        return Chunk(
            rows, unreadable, Position(offset, _seal(file, offset)), started_over, offset - start < CHUNK_BYTES
        )


def _skip_rest_of_line(file: BinaryIO) -> bool:
    while piece := file.readline(CHUNK_BYTES):
        if piece.endswith(b"\n"):
            return True
    return False


def _seal(file: BinaryIO, offset: int) -> str:
    start = file.seek(max(0, offset - SEAL_BYTES))
    return hashlib.sha256(file.read(offset - start)).hexdigest()[:16]
