"""Splits a memory or instruction file into statements that stand on their own."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.agents.front_matter import modified_at, split_front_matter
from app.agents.memory import own_lines
from app.domain.errors import BadInput
from app.domain.notes import Note
from app.domain.versions import versions_in

MIN_WORDS = 3
MAX_INLINED_CODE_LINES = 2
# A heading or a lead-in is repeated in every note under it.
MAX_LEAD_CHARACTERS = 500

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_LISTS = ("bullet_list", "ordered_list")
_INDEX_ENTRY = re.compile(r"[\W\d]{0,40}(?:\[[^\]]*+\]\((?=[^)]*+\))[^)]*\.md(?:#[^)]*)?\)|\[[^\]]++\]\])|@\S+$")
_NEGATIVE_HEADING = re.compile(
    r"\W*(?:(?:what|things) (?:not to do|to avoid)|do not(?: do)?|don['’]?ts?|never(?: do)?|avoid|forbidden"
    r"|prohibited|banned|anti-?patterns?)(?: this| these)?\W*",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(r"this (?:file|document) (?:provides|contains|gives|describes)\b", re.IGNORECASE)


def parse_notes(source: str, *, topic_file: bool) -> list[Note]:
    """Splits a file's Markdown into notes.

    A topic file with front matter is one note; anything else is a note per top-level bullet or paragraph.
    """
    if is_tombstone(source):
        return []
    # What Dormouse wrote is no evidence.
    theirs = own_lines.blanked(source)
    # A no-break space after a dash, easily typed on a Mac, would keep the line from being a bullet.
    front, body = split_front_matter(theirs.replace("\N{NO-BREAK SPACE}", " "))
    try:
        notes = list(_block_notes(body, keep_title=topic_file))
    except RecursionError as error:
        raise BadInput("Its Markdown is nested too deeply.") from error
    if not (topic_file and theirs == source and (front.get("name") or front.get("description"))):
        return notes
    description = str(front.get("description") or "").strip()
    text = "\n".join(filter(None, [description, *(note.text for note in notes)]))
    name = str(front.get("name") or "").replace("_", " ")
    return [Note(text, name, 1, body.strip() or description, modified_at(front), is_whole_file=True)] if text else []


def is_tombstone(source: str) -> bool:
    """Says whether a file is only the record of deleted entries."""
    return "tombstone" in source[:500] and split_front_matter(source)[0].get("tombstone") == "true"


def _block_notes(body: str, *, keep_title: bool) -> Iterator[Note]:
    lines = body.split("\n")
    headings: dict[int, str] = {}
    lead_in, section = "", 0
    blocks = SyntaxTreeNode(_PARSER.parse(body)).children
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.type == "heading":
            level, section = int(block.tag[1]), (block.map or (0,))[0] + 1
            title = _text(block)
            headings = {depth: text for depth, text in headings.items() if depth < level}
            if (level > 1 or keep_title) and len(title) <= MAX_LEAD_CHARACTERS:
                headings[level] = title.rstrip(":")
            lead_in = title.rstrip(":") + ":" if _NEGATIVE_HEADING.fullmatch(title) else ""
            continue
        if _introduces_list(block, following):
            lead_in = _text(block).rstrip(":") + ":"
            continue
        for node, text in _statements(block, following):
            start, end = node.map or (0, 0)
            quote = "\n".join(lines[start:end]).strip()
            text = f"{lead_in} {text}".strip()
            if _says_something(text) and not _INDEX_ENTRY.match(quote):
                yield Note(text, _heading_path(headings, lead_in), start + 1, quote, section=section)
        lead_in = ""


def _heading_path(headings: dict[int, str], lead_in: str) -> str:
    path = [title for title in headings.values() if f"{title}:" != lead_in]
    if len(path) > 2:
        # Of those above, the one that names a version is the one that the note cannot do without.
        path = [next(filter(versions_in, reversed(path[:-1])), path[0]), path[-1]]
    return " / ".join(path)


def _introduces_list(block: SyntaxTreeNode, following: SyntaxTreeNode | None) -> bool:
    if block.type != "paragraph" or following is None or following.type not in _LISTS:
        return False
    text = _text(block)
    words = len(text.split())
    leads = (text.endswith(":") and words <= 20) or (words <= 4 and not text.endswith("."))
    return leads and len(text) <= MAX_LEAD_CHARACTERS


def _statements(block: SyntaxTreeNode, following: SyntaxTreeNode | None) -> Iterator[tuple[SyntaxTreeNode, str]]:
    if block.type in _LISTS:
        yield from ((item, _text(item)) for item in block.children)
    elif block.type in ("paragraph", "blockquote"):
        text = _text(block)
        if text.endswith(":") and following is not None and following.type == "fence":
            text = f"{text} {_text(following)}".strip()
        yield block, text


def _says_something(text: str) -> bool:
    # Scripts written without spaces say a lot in what looks like one word.
    long_enough = len(text.split()) >= MIN_WORDS or (len(text) >= 8 and not text.isascii())
    short_rule = re.match(r"(?i)(?:use|no|never|avoid|prefer) \w", text) is not None
    return (long_enough or short_rule) and not text.endswith(":") and not _BOILERPLATE.match(text)


def _text(node: SyntaxTreeNode) -> str:
    """Returns a node's plain text, with inline code kept.

    Each nested bullet gets a line, behind its parent's lead-in.
    """
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return f"`{node.content}`"
        case "html_inline":
            return "" if node.content.startswith("<!--") else node.content
        case "softbreak" | "hardbreak":
            return " "
        case "fence":
            code = node.content.strip().splitlines()
            return f"`{'; '.join(code)}`" if 0 < len(code) <= MAX_INLINED_CODE_LINES else ""
        case "s" | "image" | "table":
            return ""
        case "list_item" | "blockquote":
            return _item_text(node)
        case _:
            return "".join(_text(child) for child in node.children)


def _item_text(item: SyntaxTreeNode) -> str:
    own = " ".join(filter(None, (_text(child).strip() for child in item.children if child.type not in _LISTS)))
    nested = [_text(entry) for child in item.children if child.type in _LISTS for entry in child.children]
    leads = len(own.split()) <= (12 if own.endswith(":") else 4) and len(own) <= MAX_LEAD_CHARACTERS
    if nested and leads:
        return "\n".join(f"{own.rstrip(':')}: {entry}" for entry in nested)
    return "\n".join(filter(None, [own, *nested]))
