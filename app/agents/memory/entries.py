"""Finds a memory folder's entries: each file with front matter, and each bullet or paragraph of the others."""

import hashlib
from pathlib import PurePosixPath

from app.agents.markdown_notes import is_tombstone, parse_notes
from app.domain.actions import Entry
from app.domain.memory import INDEX_FILE, Memory, Texts


def without_tombstones(texts: Texts) -> list[str]:
    """Returns the names of the files that are not tombstones."""
    return [name for name, text in texts.items() if not is_tombstone(text)]


def memories_in(name: str, text: str) -> list[Memory]:
    found = []
    for note in parse_notes(text, topic_file=name != INDEX_FILE):
        if note.is_whole_file:
            found.append(Memory(Entry(name), note.heading or PurePosixPath(name).stem, note))
        else:
            key = hashlib.blake2b(f"{note.heading}\n{note.quote}".encode(), digest_size=8).hexdigest()
            found.append(Memory(Entry(name, key), note.text.partition("\n")[0], note))
    return found


def memories(texts: Texts) -> list[Memory]:
    return [memory for name, text in texts.items() for memory in memories_in(name, text)]


def stamp(texts: Texts) -> str:
    """Returns a hash of what the folder says, which stays the same wherever its entries stand."""
    said = sorted(memory.note.text for memory in memories(texts))
    return hashlib.blake2b("\n".join(said).encode(), digest_size=4).hexdigest()
