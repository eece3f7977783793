"""Reads people's files. A path may lead to a pipe, a device or gigabytes, and none of those may hang the app."""

import errno
import os
import stat
from pathlib import Path
from typing import BinaryIO

MEGABYTE = 1 << 20


def open_regular(path: Path | str, buffering: int = -1) -> BinaryIO:
    """Opens a file for reading, and raises OSError unless it is a regular one."""
    file = open(path, "rb", buffering, opener=_without_waiting)  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, "It is not a regular file", str(path))
    return file


def read_bytes(path: Path | str, limit: int = MEGABYTE) -> bytes:
    """Returns a regular file's content. Raises OSError for anything else, or for more than `limit` bytes."""
    with open_regular(path) as file:
        return _within(limit, file, os.fstat(file.fileno()).st_size)


def read_text(path: Path | str, limit: int = MEGABYTE, errors: str = "strict") -> str:
    """Returns the same as UTF-8 text, without a byte order mark and with one kind of line end."""
    return read_bytes(path, limit).decode("utf-8-sig", errors).replace("\r\n", "\n").replace("\r", "\n")


def read_named(path: Path, limit: int) -> bytes:
    """Returns the content of a file that a command was given, which may as well be a pipe."""
    with open(path, "rb", opener=_without_waiting) as file:
        return _within(limit, file, os.fstat(file.fileno()).st_size)


def _without_waiting(path: str, flags: int) -> int:
    """Opens a path at once, where opening a pipe would wait for its other end."""
    if not hasattr(os, "O_NONBLOCK"):
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK | os.O_NOCTTY)
    os.set_blocking(descriptor, True)
    return descriptor


def _within(limit: int, file: BinaryIO, size: int) -> bytes:
    # A pipe, and some of the system's own files, give their size as 0.
    if size > limit or len(content := file.read(-1 if size else limit + 1)) > limit:
        raise OSError(errno.EFBIG, f"It is larger than {limit // MEGABYTE} MB", str(file.name))
    return content
