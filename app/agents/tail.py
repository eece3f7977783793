"""Reads the new part of a growing JSON Lines file, which may since have been compressed."""

import errno
import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, cast

from app.agents.json_lines import UNREADABLE, rows_in
from app.system import files

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_LINE_BYTES = 64 << 20
# Read and committed at a time, so that memory does not grow with the file.
CHUNK_BYTES = 4 << 20
BUFFER_BYTES = 128 << 10
CHECKSUM_BYTES = 512
COMPRESSED = ".zst"
_DAMAGE = (zstd.ZstdError, EOFError)


@dataclass(frozen=True, slots=True)
class Position:
    """How far a file has been read. In a compressed one, it counts the bytes that come out."""

    offset: int = 0
    # A hash of the bytes just before the offset. If they change, this is no longer the file that we read.
    checksum: str = ""


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """Opens a transcript. Damage to its compression is raised as OSError."""
    with files.open_regular(path, BUFFER_BYTES) as file:
        try:
            yield cast(IO[bytes], zstd.open(file)) if path.endswith(COMPRESSED) else file
        except _DAMAGE as error:
            raise OSError(errno.EINVAL, "Its compression is damaged or cut short") from error


class Tail:
    """Reads on from a saved position, or from the start if the file has been rewritten since."""

    def __init__(self, file: IO[bytes], position: Position) -> None:
        self._file = file
        start = max(0, position.offset - CHECKSUM_BYTES)
        file.seek(start)
        self._offset, self._last_bytes = position.offset, file.read(position.offset - start)
        self.started_over = position.offset > 0 and self.position() != position
        self.bytes_read = 0
        # What ended the reading early. The rows before it are good.
        self.fault: Exception | None = None
        if self.started_over:
            self.start_over()

    def start_over(self) -> None:
        self._offset, self._last_bytes = self._file.seek(0), b""

    def rows(self) -> Iterator[object]:
        """Yields the next chunk of rows, with UNREADABLE for what is not JSON."""
        self.bytes_read = 0
        try:
            yield from self._chunk()
        except _DAMAGE as error:
            self.fault = error

    def _chunk(self) -> Iterator[object]:
        while self.bytes_read < CHUNK_BYTES and (line := self._file.readline(MAX_LINE_BYTES)):
            rows = rows_in(line)
            # Only an object is known to be whole without its line's end: 12 may yet become 123.
            if line.endswith(b"\n") or all(isinstance(row, dict) for row in rows):
                self._pass(line)
            elif ended := line[: line.rfind(b"\r") + 1]:
                rows = rows_in(ended)
                self._pass(ended)
                self._file.seek(self._offset)
            elif len(line) == MAX_LINE_BYTES and self._skip_rest_of(line):
                rows = [UNREADABLE]
            else:
                return  # Half a line: the rest is still to be written.
            yield from rows

    @property
    def at_end(self) -> bool:
        return self.bytes_read < CHUNK_BYTES

    def position(self) -> Position:
        return Position(self._offset, hashlib.sha256(self._last_bytes).hexdigest()[:16])

    def _pass(self, read: bytes) -> None:
        self._offset += len(read)
        self.bytes_read += len(read)
        self._last_bytes = (self._last_bytes + read[-CHECKSUM_BYTES:])[-CHECKSUM_BYTES:]

    def _skip_rest_of(self, line: bytes) -> bool:
        last = line[-CHECKSUM_BYTES:]
        while piece := self._file.readline(CHUNK_BYTES):
            last = (last + piece)[-CHECKSUM_BYTES:]
            if piece.endswith(b"\n"):
                self.bytes_read += self._file.tell() - self._offset
                self._offset, self._last_bytes = self._file.tell(), last
                return True
        return False
