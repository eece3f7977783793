"""Splits a memory or instruction file into statements that stand on their own."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.agents.memory import own_lines
from app.domain.notes import Note
from app.domain.versions import versions_in

MIN_WORDS = 3
MAX_INLINED_CODE_LINES = 2

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_LISTS = ("bullet_list", "ordered_list")
_INDEX_ENTRY = re.compile(r"[\W\d]*(?:\[[^\]]*\]\([^)]*\.md(?:#[^)]*)?\)|\[[^\]]+\]\])|@\S+$")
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
    notes = list(_block_notes(body, keep_title=topic_file))
    if not (topic_file and theirs == source and (front.get("name") or front.get("description"))):
        return notes
    description = str(front.get("description") or "").strip()
    text = "\n".join(filter(None, [description, *(note.text for note in notes)]))
    name = str(front.get("name") or "").replace("_", " ")
    return [Note(text, name, 1, body.strip() or description, _modified(front), is_whole_file=True)] if text else []


def is_tombstone(source: str) -> bool:
    """Says whether a file is only the record of deleted entries."""
    return "tombstone" in source[:500] and split_front_matter(source)[0].get("tombstone") == "true"


def split_front_matter(source: str) -> tuple[dict[str, Any], str]:
    """Returns a file's front matter, and its body with blank lines in the front matter's place."""
    match = _FRONT_MATTER.match(source)
    if not match:
        return {}, source
    try:
        front = yaml.load(match[1], yaml.BaseLoader)
    except yaml.YAMLError:
        # Claude often writes a description with an unquoted colon, which is not YAML.
        front = dict(re.findall(r"^(\w+):[ \t]*(.+)$", match[1], re.MULTILINE))
    if not isinstance(front, dict):
        return {}, source
    # Blank lines stand in for the front matter, so that line numbers stay true.
    return front, "\n" * match[0].count("\n") + source[match.end() :]


def _modified(front: dict[str, Any]) -> datetime | None:
    nested = front.get("metadata")
    stamp = (nested if isinstance(nested, dict) else {}).get("modified") or front.get("modified")
    try:
        return datetime.fromisoformat(str(stamp)).astimezone(UTC)
    except ValueError:
        return None


def _block_notes(body: str, *, keep_title: bool) -> Iterator[Note]:
    lines = body.split("\n")
    headings: dict[int, str] = {}
    lead_in, section = "", 0
    for block in SyntaxTreeNode(_PARSER.parse(body)).children:
        if block.type == "heading":
            level, section = int(block.tag[1]), (block.map or (0,))[0] + 1
            title = _text(block)
            headings = {depth: text for depth, text in headings.items() if depth < level}
            if level > 1 or keep_title:
                headings[level] = title.rstrip(":")
            lead_in = title.rstrip(":") + ":" if _NEGATIVE_HEADING.fullmatch(title) else ""
            continue
        if _introduces_list(block):
            lead_in = _text(block).rstrip(":") + ":"
            continue
        for node, text in _statements(block):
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


def _introduces_list(block: SyntaxTreeNode) -> bool:
    following = block.next_sibling
    if block.type != "paragraph" or following is None or following.type not in _LISTS:
        return False
    text = _text(block)
    words = len(text.split())
    return (text.endswith(":") and words <= 20) or (words <= 4 and not text.endswith("."))


def _statements(block: SyntaxTreeNode) -> Iterator[tuple[SyntaxTreeNode, str]]:
    if block.type in _LISTS:
        yield from ((item, _text(item)) for item in block.children)
    elif block.type in ("paragraph", "blockquote"):
        text = _text(block)
        following = block.next_sibling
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
    if nested and (own.endswith(":") or len(own.split()) <= 4) and len(own.split()) <= 12:
        return "\n".join(f"{own.rstrip(':')}: {entry}" for entry in nested)
    return "\n".join(filter(None, [own, *nested]))
