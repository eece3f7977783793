"""Splits a memory or instruction file into statements that stand on their own, each in the words of its source."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from app.agents import former_notes
from app.agents.front_matter import PROSE_FIELDS, modified_at, split_front_matter
from app.agents.markdown_blocks import blocks_of, spoken
from app.agents.markdown_outline import Outline
from app.agents.markdown_words import (
    LISTS,
    MAX_LEAD_CHARACTERS,
    as_lead_in,
    inlined,
    is_filled_in,
    rows_among,
    words_of,
)
from app.agents.memory import own_lines
from app.domain.generated import without_generated
from app.domain.markup import plain
from app.domain.notes import Note

MIN_WORDS = 3
# "Here is the folder layout:" only announces what follows.
MIN_WORDS_BEFORE_A_COLON = 7
MAX_EXAMPLE_LINES = 15

_INDEX_ENTRY = re.compile(
    r"[\W\d]{0,40}(?:\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\((?=[^)]*+\))[^)]*\.md(?:#[^)]*)?\)|\[[^\]]++\]\])|@\S+$"
)
_LINK_DEFINITION = re.compile(r"\[[^\]^]++\]: \S++(?:$| \[| \")")
_BOILERPLATE = re.compile(r"this (?:file|document) (?:provides|contains|gives|describes)\b", re.IGNORECASE)


def parse_notes(source: str, *, topic_file: bool) -> list[Note]:
    """Splits a file's Markdown into notes.

    A topic file with front matter is one note; anything else is a note per top-level bullet, paragraph or table row.
    """
    if is_tombstone(source):
        return []
    # What Dormouse wrote is no evidence.
    theirs = own_lines.blanked(source)
    # A no-break space after a dash, easily typed on a Mac, would keep the line from being a bullet.
    front, body = split_front_matter(theirs.replace("\N{NO-BREAK SPACE}", " "))
    if topic_file and theirs == source and (front.get("name") or front.get("description")):
        notes = list(_whole_file(front, body))
    else:
        notes = [note for note, stands in _pieces(body, keep_title=topic_file) if stands]
    earlier: Callable[[], list[Note]] = cache(partial(former_notes.parse, source, topic_file=topic_file))
    return [replace(note, formerly=partial(former_notes.overlapping, earlier, note)) for note in notes]


def is_tombstone(source: str) -> bool:
    """Says whether a file is only the record of deleted entries."""
    return "tombstone" in source[:500] and split_front_matter(source)[0].get("tombstone") == "true"


def _whole_file(front: dict[str, Any], body: str) -> Iterator[Note]:
    description = front.get("description", "")
    others = [
        f"{key}: {value}"
        for key, value in front.items()
        if key not in PROSE_FIELDS and isinstance(value, str) and len(value.split()) > MIN_WORDS
    ]
    pieces = [note.text for note, _ in _pieces(body, keep_title=True)]
    # A short entry often has its one sentence as its description too.
    text = "\n".join(filter(None, [description if description not in pieces[:1] else "", *pieces, *others]))
    if plain(f"{text}\n"):
        quote = without_generated(body).strip() or description
        yield Note(text, front.get("name", ""), 1, quote, modified_at(front), is_whole_file=True)


def _pieces(body: str, *, keep_title: bool) -> Iterator[tuple[Note, bool]]:
    """Yields all that a text says, piece by piece, and whether each piece is a statement by itself."""
    said, outline = spoken(body), Outline(keep_title=keep_title)
    lines, said_lines, blocks = body.split("\n"), said.split("\n"), blocks_of(said)
    rows = dict(rows_among(blocks))

    def piece(node: SyntaxTreeNode, text: str) -> Note:
        start, end = node.map or (0, 0)
        # A bullet reaches over the blank lines after it, which may stand for a comment or another tool's block.
        while end > start + 1 and not said_lines[end - 1].strip():
            end -= 1
        return Note(text, outline.path, start + 1, "\n".join(lines[start:end]).strip(), section=outline.section)

    for before, block, following in zip_longest([None, *blocks][:-1], blocks, blocks[1:]):
        text = rows.get(block, "") if block.type == "row" else words_of(block)
        if block.type == "wrapper":
            outline.wrap(text)
            yield piece(block, text if outline.names_something(text) else ""), False
        elif block.type == "heading" and not _is_a_sentence(block, text, following):
            outline.enter(int(block.tag[1]), text, (block.map or (0,))[0] + 1)
            yield piece(block, f"{'#' * int(block.tag[1])} {text}"), False
        elif _introduces_list(block, text, following):
            outline.lead_in = as_lead_in(text)
        elif not _ending(before, block):
            items = [(item, words_of(item)) for item in block.children] if block.type in LISTS else []
            for node, words in items or [(block, text + _ending(block, following))]:
                if words:
                    note = piece(node, outline.led(words))
                    yield note, _is_prose(node, words) and _stands(note)
            if not (block.type == "row" and following and following.type == "row"):
                outline.lead_in = ""


def _is_a_sentence(heading: SyntaxTreeNode, text: str, following: SyntaxTreeNode | None) -> bool:
    """Says whether what Markdown takes for a heading is a statement: one above a rule, or with nothing under it."""
    start, end = heading.map or (0, 0)
    said = plain(text)
    if len(text) > MAX_LEAD_CHARACTERS or end - start > 2:
        return True
    is_bare = following is None or (following.type == "heading" and following.tag <= heading.tag)
    orders = re.search(r"(?i)\b(?:always|never|must|do not|don['’]t)\b \w", said)
    ends = said.endswith((".", "!"))
    return len(said.split()) >= MIN_WORDS and bool((is_bare and (ends or orders)) or (ends and heading.markup == "-"))


def _ending(block: SyntaxTreeNode | None, code: SyntaxTreeNode | None) -> str:
    """Returns the code block after a paragraph, if the paragraph's sentence ends in it."""
    if block is None or code is None or block.type not in ("paragraph", "blockquote") or code.type != "fence":
        return ""
    if not plain(words_of(block)).endswith(":") or code.content.count("\n") > MAX_EXAMPLE_LINES:
        return ""
    return f" {inlined(code)}" if inlined(code) else f"\n{words_of(code)}"


def _introduces_list(block: SyntaxTreeNode, text: str, following: SyntaxTreeNode | None) -> bool:
    if block.type not in ("paragraph", "element") or following is None or following.type not in (*LISTS, "row"):
        return False
    said = plain(text)
    words = len(said.split())
    is_label = 0 < words <= 4 and not said.endswith(".") and block.type == "paragraph" and following.type in LISTS
    return ((said.endswith(":") and words <= 20) or is_label) and len(text) <= MAX_LEAD_CHARACTERS


def _is_prose(node: SyntaxTreeNode, words: str) -> bool:
    return is_filled_in(node) if node.type == "row" else node.type != "fence" and bool(plain(words))


def _stands(note: Note) -> bool:
    """Says whether a piece states something, leaving aside what is struck out."""
    text = plain(note.text)
    if _INDEX_ENTRY.match(note.quote) or _LINK_DEFINITION.match(note.text):
        return False
    if text.endswith(":"):
        return len(text.split()) >= MIN_WORDS_BEFORE_A_COLON and not _BOILERPLATE.match(text)
    # Scripts written without spaces say a lot in what looks like one word.
    long_enough = len(text.split()) >= MIN_WORDS or (len(text) >= 8 and not text.isascii())
    short_rule = re.match(r"(?i)(?:use|no|never|avoid|prefer) \w", text) is not None
    return (long_enough or short_rule) and not _BOILERPLATE.match(text)
