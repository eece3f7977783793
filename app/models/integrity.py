"""Checks that a downloaded file is the published one, without reading it through at each use."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import constants

# For a cache that cannot be written to.
_passed: dict[str, str] = {}


@dataclass(frozen=True)
class Content:
    """What a published file holds."""

    size: int
    sha256: str


def is_intact(file: Path, content: Content, *, afresh: bool = False) -> bool:
    """Says whether a file holds this content.

    Unless `afresh`, one that has passed before is not read again while its size and times stay the same.
    """
    try:
        status = file.stat()
        stamp = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if not afresh and _has_passed(content, stamp):
            return True
        intact = status.st_size == content.size and _sha256(file) == content.sha256
    except OSError:
        return False
    _record(content, stamp if intact else "")
    return intact


def _sha256(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def _stamp_file(content: Content) -> Path:
    """Returns a path in the part of the Hugging Face cache that is set aside for other programs."""
    return Path(constants.HF_ASSETS_CACHE, "dormouse", "checked", "models", content.sha256)


def _has_passed(content: Content, stamp: str) -> bool:
    with suppress(OSError):
        if _stamp_file(content).read_bytes() == stamp.encode():
            return True
    return _passed.get(content.sha256) == stamp


def _record(content: Content, stamp: str) -> None:
    try:
        _stamp_file(content).parent.mkdir(parents=True, exist_ok=True)
        _stamp_file(content).write_bytes(stamp.encode())
    except OSError:
        _passed[content.sha256] = stamp
