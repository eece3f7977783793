"""Reads the new part of a growing JSON Lines file."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import msgspec

MAX_LINE_BYTES = 64 << 20
CHUNK_BYTES = 4 << 20
BUFFER_BYTES = 128 << 10
CHECKSUM_BYTES = 512

UNREADABLE = object()


@dataclass(frozen=True, slots=True)
class Position:
    """How far a file has been read."""

    offset: int = 0
    # A hash of the bytes just before the offset. If they change, this is no longer the file that we read.
    checksum: str = ""


class Tail:
    """Reads on from a saved position, or from the start if the file has been rewritten since."""

    def __init__(self, file: BinaryIO, position: Position) -> None:
        self._file = file
        self.started_over = position.offset > 0 and self._checksum(position.offset) != position.checksum
        self._start = self._offset = file.seek(0 if self.started_over else position.offset)

    def rows(self) -> Iterator[object]:
        """Yields the next chunk of rows, with UNREADABLE for each line that is not JSON."""
        while self._offset < self._start + CHUNK_BYTES and (line := self._file.readline(MAX_LINE_BYTES)):
            row = _parse(line)
            if row is UNREADABLE and not line.endswith(b"\n"):
                if len(line) < MAX_LINE_BYTES or not self._skip_rest_of_line():
                    return  # Half a line: the rest is still to be written.
                self._offset = self._file.tell()
            else:
                self._offset += len(line)
            if row is not UNREADABLE or line.strip(b"\xef\xbb\xbf \t\r\n"):
                yield row

    @property
    def bytes_read(self) -> int:
        return self._offset - self._start

    @property
    def at_end(self) -> bool:
        return self.bytes_read < CHUNK_BYTES

    def position(self) -> Position:
        return Position(self._offset, self._checksum(self._offset))

    def _skip_rest_of_line(self) -> bool:
        while piece := self._file.readline(CHUNK_BYTES):
            if piece.endswith(b"\n"):
                return True
        return False

    def _checksum(self, offset: int) -> str:
        start = self._file.seek(max(0, offset - CHECKSUM_BYTES))
        return hashlib.sha256(self._file.read(offset - start)).hexdigest()[:16]


def _parse(line: bytes) -> object:
    try:
        try:
            row = msgspec.json.decode(line)
        except ValueError:
            # Three times slower, but it takes what JavaScript writes, such as half an emoji.
            row = json.loads(line.decode("utf-8-sig", errors="replace"), strict=False)
    except (ValueError, RecursionError):
        return UNREADABLE
    # Only an object is known to be whole without its line's end: 12 may yet become 123.
    return row if isinstance(row, dict) or line.endswith(b"\n") else UNREADABLE
