"""Finds the rows in one line of a transcript, which a crash or an editor may have damaged."""

import json
import re
from collections.abc import Iterator

import msgspec

UNREADABLE = object()
# A torn row fails once for each object that it had open.
MAX_FAILED_STARTS = 50

_DECODER = json.JSONDecoder(strict=False)
_OBJECT_START = re.compile(r'\{\s*+"[\w-]++"\s*+:')
# An object inside a torn row is followed by a comma or a bracket.
_ROW_END = re.compile(r"\s*+(?:[{\0]|\Z)")
_BLANK = "\ufeff \t\r\n"


def rows_in(line: bytes) -> list[object]:
    """Returns a line's rows, with UNREADABLE for what is not JSON.

    There is more than one where a row follows a torn one, NULs, a lone carriage return or no line end at all.
    """
    try:
        return [msgspec.json.decode(line)]
    except (ValueError, RecursionError):
        text = line.decode("utf-8-sig", errors="replace")
    try:
        # Three times slower, but it takes what JavaScript writes, such as half an emoji.
        return [_DECODER.decode(text)]
    except (ValueError, RecursionError):
        return [row for piece in text.split("\r") for row in _salvaged(piece)]


def _salvaged(text: str) -> Iterator[object]:
    place = used = failures = 0
    while failures < MAX_FAILED_STARTS and (start := _OBJECT_START.search(text, place)):
        try:
            row, place = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            place, failures = start.start() + 1, failures + 1
            continue
        if _ROW_END.match(text, place):
            if text[used : start.start()].strip(_BLANK):
                yield UNREADABLE
            yield row
            used = place
    if text[used:].strip(_BLANK):
        yield UNREADABLE
