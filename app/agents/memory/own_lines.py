"""The lines that Dormouse wrote in a memory file.

A comment above them lists a hash of each. A line that anyone edits no longer matches, and is theirs from then on.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

_MARKER = re.compile(r"<!-- dormouse: ([0-9a-f ]*)(?:as of (\w+) )?-->")


def marked(lines: Sequence[str], stamp: str = "") -> list[str]:
    """Returns the lines under a comment that marks them as ours."""
    hashes = "".join(f"{_hash(line)} " for line in lines if line)
    return [f"<!-- dormouse: {hashes}{f'as of {stamp} ' if stamp else ''}-->", *lines]


def stamp_of(text: str) -> str:
    """Returns the stamp that `marked` put in the text's first marker, or an empty string."""
    return (marker[2] or "") if (marker := _MARKER.search(text)) else ""


def places(lines: Sequence[str]) -> set[int]:
    """Returns the indexes of our lines, with the marker and the blank line after any of them."""
    found: set[int] = set()
    awaited = Counter[str]()
    for place, line in enumerate(lines):
        if marker := _MARKER.fullmatch(line.strip()):
            awaited = Counter(marker[1].split())
            found.add(place)
        elif awaited and line and awaited[_hash(line)]:
            awaited[_hash(line)] -= 1
            found.add(place)
        elif not line and place - 1 in found and lines[place - 1] and place < len(lines) - 1:
            found.add(place)
    return found


def only(text: str) -> list[str]:
    """Returns only our lines of a text."""
    lines = text.split("\n")
    return [lines[place] for place in sorted(places(lines))]


def removed(text: str) -> str:
    """Returns the text without our lines."""
    lines = text.split("\n")
    ours = places(lines)
    return "\n".join(line for place, line in enumerate(lines) if place not in ours)


def blanked(text: str) -> str:
    """Returns the text with our lines made blank, so that line numbers stay true."""
    lines = text.split("\n")
    ours = places(lines)
    return "\n".join("" if place in ours else line for place, line in enumerate(lines))


def _hash(line: str) -> str:
    return hashlib.blake2b(line.rstrip().encode(), digest_size=4).hexdigest()
