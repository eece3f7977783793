"""Keeps just enough of a change to a file to take it back: the lines that went, and hashes of those around them."""

import codecs
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from app.engines.redaction import redact

CONTEXT_LINES = 3

_LONG_WORD = re.compile(r"""([^\s"'`]{4,})""")


@dataclass(frozen=True, slots=True)
class Hunk:
    """One run of changed lines."""

    # Where it starts in the changed file, from 0.
    start: int
    # The old text, in pieces. A pair of numbers is a span of the new text.
    was: list[str | tuple[int, int]]
    # Hashes of the new lines, and of their neighbours from the nearest outwards.
    now: list[str]
    above: list[str]
    below: list[str]


@dataclass(frozen=True, slots=True)
class Patch:
    hunks: list[Hunk]
    # Checksums of the whole file. Empty where there is no file.
    before: str
    after: str
    lacked_final_newline: bool

    @property
    def kept_text(self) -> str:
        """All of the file's words that it holds."""
        return " ".join(piece for hunk in self.hunks for piece in hunk.was if isinstance(piece, str))


def checksum(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()[:24]


def make_patch(before: bytes | None, after: bytes | None, *, may_hold_keys: bool = False) -> Patch:
    """Returns the way back from `after` to `before`. With `may_hold_keys`, it keeps no word that the file still has."""
    old, new = _lines(before), _lines(after)
    hashes, hunks = list(map(_hash, new)), []
    for step, first, last, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if step != "equal":
            was = b"".join(old[first:last]).decode()
            pieces = _spans_of(was, _plain(new[start:end])) if may_hold_keys or redact(was) != was else [was]
            above, below = hashes[max(start - CONTEXT_LINES, 0) : start][::-1], hashes[end : end + CONTEXT_LINES]
            hunks.append(Hunk(start, [*pieces], hashes[start:end], above, below))
    return Patch(hunks, checksum(before), checksum(after), _lacks_final_newline(before))


def taken_back(patch: Patch, current: bytes) -> bytes | None:
    """Returns `current` without the change and with any later ones, or None if those have touched its lines."""
    lines, is_untouched = _lines(current), checksum(current) == patch.after
    hashes, usual, limit = list(map(_hash, lines)), _line_end(current), len(lines)
    for hunk in reversed(patch.hunks):
        start = hunk.start if is_untouched else _place_of(hunk, hashes)
        if start is None or (end := start + len(hunk.now)) > limit:
            return None
        now = _plain(lines[start:end])
        was = "".join(piece if isinstance(piece, str) else now[piece[0] : piece[1]] for piece in hunk.was).encode()
        lines[start:end], limit = [was if is_untouched else _ended(was, usual)], start
    body = b"".join(lines)
    if patch.lacked_final_newline if is_untouched else _lacks_final_newline(current):
        body = body.removesuffix(b"\n").removesuffix(b"\r")
    return (codecs.BOM_UTF8 if current.startswith(codecs.BOM_UTF8) else b"") + body


def _place_of(hunk: Hunk, hashes: list[str]) -> int | None:
    """Returns where a hunk's lines now are, if there is one place that fits better than any other."""
    size, fits = len(hunk.now), {}
    for start in range(len(hashes) - size + 1):
        if hashes[start : start + size] == hunk.now:
            above = hashes[max(start - CONTEXT_LINES, 0) : start][::-1]
            below = hashes[start + size : start + size + CONTEXT_LINES]
            fits[start] = _agreement(hunk.above, above) + _agreement(hunk.below, below)
    best = max(fits.values(), default=0)
    places = [start for start, fit in fits.items() if fit == best]
    if not (best or any(hunk.now)):
        return None
    # Lines that were added where ours were removed leave two places, one on each side of them.
    return places[0] if len(places) == 1 or (places and not size and _is_unique(hunk, hashes)) else None


def _is_unique(hunk: Hunk, hashes: list[str]) -> bool:
    neighbours = (next(filter(None, side), "") for side in (hunk.above, hunk.below))
    return all(hashes.count(line) <= 1 for line in neighbours if line)


def _agreement(expected: Sequence[str], found: Sequence[str]) -> int:
    """Counts the neighbours that are still there, up to the first that is not. The file's edge is one."""
    count = 0
    for one, other in zip([*expected, "edge"][:CONTEXT_LINES], [*found, "edge"], strict=False):
        if one != other:
            break
        count += bool(one)
    return count


def _spans_of(was: str, now: str) -> list[str | tuple[int, int]]:
    places = {word[0]: word.span() for word in _LONG_WORD.finditer(now)}
    return [places.get(piece, piece) for piece in _LONG_WORD.split(was) if piece]


def _lines(content: bytes | None) -> list[bytes]:
    body = (content or b"").removeprefix(codecs.BOM_UTF8)
    return (body + _line_end(body) if _lacks_final_newline(body) else body).splitlines(keepends=True)


def _plain(lines: Sequence[bytes]) -> str:
    return _ended(b"".join(lines), b"\n").decode()


def _ended(content: bytes, line_end: bytes) -> bytes:
    return b"".join(line + line_end for line in content.splitlines())


def _lacks_final_newline(content: bytes | None) -> bool:
    return (content or b"").removeprefix(codecs.BOM_UTF8)[-1:] not in b"\r\n"


def _line_end(content: bytes) -> bytes:
    first = next(iter(content.splitlines(keepends=True)), b"")
    return first.removeprefix(first.rstrip(b"\r\n")) or b"\n"


def _hash(line: bytes) -> str:
    """Returns a line's hash, which is empty for an empty line."""
    return checksum(line.rstrip(b"\r\n") or None)[:12]
