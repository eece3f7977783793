"""Takes entries away: into the one that says the same, or under a tombstone. No file is ever removed."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import yaml

from app.agents.front_matter import split_front_matter
from app.agents.markdown_notes import is_tombstone
from app.agents.memory import links
from app.agents.memory.entries import memories_in, without_tombstones
from app.agents.memory.index import free_name
from app.domain.actions import Entry
from app.domain.memory import INDEX_FILE, Memory, Texts

TOMBSTONES = "tombstones.md"
TITLE_CHARACTERS = 80

# A paragraph, which a blank line within a code block does not end.
_BLOCK = re.compile(r"(?:^[ \t]*(`{3,12}|~{3,12})(?s:.*?)^[ \t]*\1.*\n?|^.*\S.*\n?)+", re.MULTILINE)


def holds(texts: Texts, entries: tuple[Entry, ...]) -> bool:
    """Says whether all these entries are still in the folder.

    Two bullets that are the same to the letter have one key, so an entry that is given twice must be there twice.
    """
    alive = without_tombstones(texts)
    return all(e.file in alive and (not e.key or len(_matches(texts, e)) >= entries.count(e)) for e in entries)


def merged(texts: Texts, kept: Entry, gone: Sequence[Entry], reason: str, now: datetime) -> Texts:
    """Returns the texts with the entries in `gone` merged into `kept`."""
    if kept.key:
        return _merged_bullets(texts, kept, gone, reason, now)
    for entry in gone:
        texts = _merged_files(texts, kept, entry, reason, now)
    return texts


def repeated_lines(texts: Texts) -> list[str]:
    """Returns the lines that list a file and stand in the index more than once."""
    return [line for line, times in Counter(links.index_lines(texts)).items() if times > 1]


def without_repeated_lines(texts: Texts) -> Texts:
    lines = texts[INDEX_FILE].split("\n")
    first = {line: place for place, line in reversed(list(enumerate(lines)))}
    kept = (line for place, line in enumerate(lines) if first[line] == place or not links.is_index_line(line))
    return {**texts, INDEX_FILE: "\n".join(kept)}


def deleted(texts: Texts, entry: Entry, reason: str, now: datetime) -> Texts:
    """Returns the texts with an entry replaced by a tombstone."""
    memory = _matches(texts, entry)[-1]
    if entry.key:
        return _cut(texts, memory, reason, now)
    index, _ = _without_index_lines(texts, entry.file)
    return {**links.unlinked({**texts, **index}, entry.file), entry.file: _tombstone(memory.title, reason, now)}


def _merged_files(texts: Texts, kept: Entry, gone: Entry, reason: str, now: datetime) -> Texts:
    title = next((memory.title for memory in _matches(texts, gone)), gone.file)
    is_listed = any(link.file == INDEX_FILE and link.target == kept.file for link in links.links_in(texts))
    index, listing = _without_index_lines(texts, gone.file) if is_listed else ({}, [])
    keeper, source = texts[kept.file], texts[gone.file]
    body = split_front_matter(source)[1].lstrip("\n")
    kept_lines = set(keeper.split("\n"))
    front = [line for line in source.removesuffix(body).split("\n") if line.strip() and line not in kept_lines]
    held = {block[0].strip() for block in _BLOCK.finditer(keeper)}
    blocks = [block[0].rstrip("\n") for block in _BLOCK.finditer(body) if block[0].strip() not in held]
    if front:
        blocks.append("\n".join(["```yaml", *front, "```"]))
    # A line that only names the file has no words of its own to keep.
    if added := [*blocks, *(line for line in listing if not line.rstrip().endswith(".md)"))]:
        keeper = "\n\n".join([keeper.rstrip("\n"), f"## Merged on {now:%Y-%m-%d}: {title}", *added]) + "\n"
    joined = links.retargeted({**texts, **index, kept.file: keeper}, gone.file, kept.file)
    return {**joined, gone.file: _tombstone(title, reason, now)}


def _merged_bullets(texts: Texts, kept: Entry, gone: Sequence[Entry], reason: str, now: datetime) -> Texts:
    """Takes out the duplicates of a bullet, and nests each other wording under the one that stays."""
    note = _matches(texts, kept)[0].note
    duplicates = [duplicate for entry, times in Counter(gone).items() for duplicate in _matches(texts, entry)[-times:]]
    duplicates.sort(key=lambda duplicate: duplicate.note.line)
    for duplicate in reversed(duplicates):
        texts = _cut(texts, duplicate, reason, now)
    moved_up = sum(duplicate.note.quote.count("\n") + 1 for duplicate in duplicates if duplicate.note.line < note.line)
    lines = texts[kept.file].split("\n")
    margin = re.match(r"\s*\S+\s+", lines[note.line - 1 - moved_up])
    wordings = dict.fromkeys(duplicate.note.quote for duplicate in duplicates if duplicate.note.text != note.text)
    end = note.last_line - moved_up
    lines[end:end] = [_indented(wording, len(margin[0]) if margin else 2) for wording in wordings]
    return {**texts, kept.file: "\n".join(lines)}


def _indented(text: str, width: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * width, text)


def _cut(texts: Texts, memory: Memory, reason: str, now: datetime) -> Texts:
    """Moves a bullet or paragraph to the tombstones file, which all share since they have no file of their own."""
    file, note = memory.entry.file, memory.note
    lines = texts[file].split("\n")
    del lines[note.line - 1 : note.last_line]
    name = next((name for name in texts if name.startswith("tombstones") and is_tombstone(texts[name])), None)
    where = f"{file}, under “{note.heading}”," if note.heading else file
    record = f"## {memory.title[:TITLE_CHARACTERS]}\n\nDeleted from {where} at {now:%Y-%m-%dT%H:%M:%SZ}. {reason}\n"
    earlier = texts[name] if name else "---\ntombstone: true\n---\n"
    return {
        **texts,
        file: "\n".join(lines),
        name or free_name(texts, TOMBSTONES): f"{earlier}\n{record}\n{_indented(note.quote, 4)}\n",
    }


def _without_index_lines(texts: Texts, target: str) -> tuple[Texts, list[str]]:
    """Takes out the lines that do nothing but list this file."""
    if INDEX_FILE not in texts:
        return {}, []
    targets = {link.written: link.target for link in links.links_in(texts) if link.file == INDEX_FILE}
    lines = texts[INDEX_FILE].split("\n")
    listing = [
        line
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
        if links.is_index_line(line)
        and not following.startswith((" ", "\t"))
        and {targets[link] for link in links.written_in(line) if link in targets} == {target}
    ]
    taken_out = set(listing)
    return {INDEX_FILE: "\n".join(line for line in lines if line not in taken_out)}, listing


def _tombstone(title: str, reason: str, now: datetime) -> str:
    front = {"tombstone": True, "title": title, "deleted_at": f"{now:%Y-%m-%dT%H:%M:%SZ}", "reason": reason}
    fields = yaml.safe_dump(front, sort_keys=False, allow_unicode=True, width=10_000)
    return f"---\n{fields}---\n\nThis entry was deleted. `dormouse memory history` shows how to bring it back.\n"


def _matches(texts: Texts, entry: Entry) -> list[Memory]:
    return [memory for memory in memories_in(entry.file, texts.get(entry.file, "")) if memory.entry == entry]
