"""Reads a file as versions up to store format 0006 did, which rendered its Markdown and wrote __init__.py as init.py.

Their facts, and their hashes of forgotten notes, can be matched only by that wording. So its results must never change.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.agents.front_matter import MAX_YAML_CHARACTERS, TextLoader
from app.agents.memory import own_lines
from app.domain.notes import Note
from app.domain.versions import versions_in

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(r"^(\w+):[ \t]*(.+)$", re.MULTILINE)
_LISTS = ("bullet_list", "ordered_list")
_MAX_LEAD_CHARACTERS = 500
_INDEX_ENTRY = re.compile(r"[\W\d]{0,40}(?:\[[^\]]*+\]\((?=[^)]*+\))[^)]*\.md(?:#[^)]*)?\)|\[[^\]]++\]\])|@\S+$")
_NEGATIVE_HEADING = re.compile(
    r"\W*(?:(?:what|things) (?:not to do|to avoid)|do not(?: do)?|don['’]?ts?|never(?: do)?|avoid|forbidden"
    r"|prohibited|banned|anti-?patterns?)(?: this| these)?\W*",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(r"this (?:file|document) (?:provides|contains|gives|describes)\b", re.IGNORECASE)


def parse(source: str, *, topic_file: bool) -> list[Note]:
    theirs = own_lines.blanked(source)
    front, body = _split(theirs.replace("\N{NO-BREAK SPACE}", " "))
    try:
        notes = list(_block_notes(body, keep_title=topic_file))
    except RecursionError:
        return []
    if not (topic_file and theirs == source and (front.get("name") or front.get("description"))):
        return notes
    description = str(front.get("description") or "").strip()
    text = "\n".join(filter(None, [description, *(note.text for note in notes)]))
    name = str(front.get("name") or "").replace("_", " ")
    return [Note(text, name, 1, body.strip() or description, is_whole_file=True)] if text else []


def overlapping(parsed: Callable[[], list[Note]], note: Note) -> list[Note]:
    """Returns the former notes that stood on a note's lines."""
    notes = parsed()
    if note.is_whole_file or (notes and notes[0].is_whole_file):
        return notes
    first = bisect_left(notes, note.line, key=lambda one: one.last_line)
    return notes[first : bisect_right(notes, note.last_line, key=lambda one: one.line)]


def _split(source: str) -> tuple[dict[str, object], str]:
    if not (match := _FRONT_MATTER.match(source)):
        return {}, source
    front = dict(_FIELD.findall(match[1]))
    if len(match[1]) <= MAX_YAML_CHARACTERS:
        with suppress(yaml.YAMLError, ValueError, OverflowError):
            front = yaml.load(match[1], TextLoader)
    return (front, "\n" * match[0].count("\n") + source[match.end() :]) if isinstance(front, dict) else ({}, source)


def _block_notes(body: str, *, keep_title: bool) -> Iterator[Note]:
    lines = body.split("\n")
    headings: dict[int, str] = {}
    lead_in = ""
    blocks = SyntaxTreeNode(_PARSER.parse(body)).children
    for block, following in zip_longest(blocks, blocks[1:]):
        text = _text(block) if block.type in ("heading", "paragraph", "blockquote") else ""
        next_type, is_short = following.type if following else "", len(text) <= _MAX_LEAD_CHARACTERS
        if block.type == "heading":
            level = int(block.tag[1])
            headings = {depth: title for depth, title in headings.items() if depth < level}
            if (level > 1 or keep_title) and is_short:
                headings[level] = text.rstrip(":")
            lead_in = text.rstrip(":") + ":" if _NEGATIVE_HEADING.fullmatch(text) else ""
            continue
        leads = len(text.split()) <= (20 if text.endswith(":") else -1 if text.endswith(".") else 4)
        if block.type == "paragraph" and next_type in _LISTS and leads and is_short:
            lead_in = text.rstrip(":") + ":"
            continue
        if text.endswith(":") and next_type == "fence":
            text = f"{text} {_text(following)}".strip()
        for node in block.children if block.type in _LISTS else [block]:
            start, end = node.map or (0, 0)
            quote = "\n".join(lines[start:end]).strip()
            said = f"{lead_in} {text if node is block else _text(node)}".strip()
            if _says_something(said) and not _INDEX_ENTRY.match(quote):
                yield Note(said, _heading_path(headings, lead_in), start + 1, quote)
        lead_in = ""


def _heading_path(headings: dict[int, str], lead_in: str) -> str:
    path = [title for title in headings.values() if f"{title}:" != lead_in]
    if len(path) > 2:
        path = [next(filter(versions_in, reversed(path[:-1])), path[0]), path[-1]]
    return " / ".join(path)


def _says_something(text: str) -> bool:
    long_enough = len(text.split()) >= 3 or (len(text) >= 8 and not text.isascii())
    short_rule = re.match(r"(?i)(?:use|no|never|avoid|prefer) \w", text) is not None
    return (long_enough or short_rule) and not text.endswith(":") and not _BOILERPLATE.match(text)


def _text(node: SyntaxTreeNode) -> str:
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
            return f"`{'; '.join(code)}`" if 0 < len(code) <= 2 else ""
        case "s" | "image" | "table":
            return ""
        case "list_item" | "blockquote":
            return _item_text(node)
        case _:
            return "".join(_text(child) for child in node.children)


def _item_text(item: SyntaxTreeNode) -> str:
    own = " ".join(filter(None, (_text(child).strip() for child in item.children if child.type not in _LISTS)))
    nested = [_text(entry) for child in item.children if child.type in _LISTS for entry in child.children]
    if nested and len(own.split()) <= (12 if own.endswith(":") else 4) and len(own) <= _MAX_LEAD_CHARACTERS:
        return "\n".join(f"{own.rstrip(':')}: {entry}" for entry in nested)
    return "\n".join(filter(None, [own, *nested]))
