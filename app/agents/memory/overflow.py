"""Brings MEMORY.md within the load limit, by moving its end into topic files that it then links to."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.agents.claude.loaded import INDEX_CHARACTERS, INDEX_LINES, unloaded_lines
from app.agents.front_matter import split_front_matter
from app.agents.markdown_blocks import wrapped_lines
from app.agents.memory import links
from app.agents.memory.index import LINKS_HEADING, free_name
from app.domain.generated import generated_blocks, without_generated
from app.domain.markup import plain
from app.domain.memory import INDEX_FILE, Texts

# An index filled to the brim would overflow again at Claude's next note.
ROOM_TO_GROW = "\n".join(["x" * (INDEX_CHARACTERS // INDEX_LINES - 1)] * (INDEX_LINES // 10))
MAX_NEW_FILES = 12
MAX_KEPT_LINKS = 40
LABEL_CHARACTERS = 120

_OUR_LINKS = re.compile(rf"^{LINKS_HEADING}\n\n((?:- \[.{{0,300}}\n(?![ \t])){{1,{MAX_KEPT_LINKS}}})", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Block:
    start: int
    section: int
    title: str
    # The headings and the lead-in above it, without which it could mean something else.
    context: tuple[str, ...]


def fitted(texts: Texts) -> Texts:
    """Returns the texts with the end of the index moved out to new files, if it goes past the load limit."""
    if not unloaded_lines(texts.get(INDEX_FILE, "")):
        return texts
    # The links that earlier dreams put at the end stay in the index, or they would end up behind one another.
    earlier = "".join(_OUR_LINKS.findall(texts[INDEX_FILE])).splitlines()
    lines = _OUR_LINKS.sub("", texts[INDEX_FILE]).rstrip("\n").split("\n")
    blocks = _blocks(lines)
    fitting = bisect(blocks, 0, lo=1, key=lambda block: unloaded_lines("\n".join(lines[: block.start])))
    cuts = [place for place, block in enumerate(blocks[:fitting]) if place == 0 or _may_cut_before(block, lines)]
    result = texts
    for cut in reversed(cuts):
        result = _moved(texts, lines, blocks[cut:], earlier)
        if not unloaded_lines(result[INDEX_FILE] + ROOM_TO_GROW):
            break
    return result


def _may_cut_before(block: _Block, lines: list[str]) -> bool:
    """Says whether the index may be cut before a block. A section is split only where much of it can stay."""
    staying = lines[block.section : block.start]
    return not staying or len(staying) >= INDEX_LINES // 5 or len("".join(staying)) >= INDEX_CHARACTERS // 5


def _moved(texts: Texts, lines: list[str], tail: list[_Block], earlier: list[str]) -> Texts:
    openers = [next(group) for _, group in groupby(tail, lambda block: block.section)]
    per_file = ceil(len(openers) / MAX_NEW_FILES)
    result, listing = dict(texts), list(earlier)
    for place in range(0, len(openers), per_file):
        group, following = openers[place : place + per_file], openers[place + per_file :]
        label = ", ".join(dict.fromkeys(block.title for block in group))[:LABEL_CHARACTERS]
        name = free_name(
            result, "more-" + (re.sub(r"[\W_]+", "-", group[0].title.lower())[:50].strip("-") or "entries") + ".md"
        )
        body = lines[group[0].start : following[0].start if following else None]
        result[name] = "\n".join([*group[0].context, *body]).rstrip("\n") + "\n"
        listing.append(f"- {links.link_to(name, label)}")
    head = "\n".join(lines[: tail[0].start]).rstrip("\n")
    return result | {INDEX_FILE: "\n\n".join(filter(None, [head, LINKS_HEADING, "\n".join(listing)])) + "\n"}


def _blocks(lines: list[str]) -> list[_Block]:
    """Returns where the index can be cut: before a heading, a paragraph, a top-level bullet or a table's row."""
    blocks: list[_Block] = []
    headings: dict[int, str] = {}
    section, title, previous = 0, "Entries", ""
    body = _with_generated_as_one(split_front_matter("\n".join(lines))[1])
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(body))
    for node in tree.children:
        start, end = node.map or (0, 0)
        source = "\n".join(lines[start:end]).rstrip()
        if node.type == "heading":
            level = int(node.tag[1])
            headings = {depth: line for depth, line in headings.items() if depth < level}
            if level > 1 or blocks:
                section, title = start, node.children[0].content.rstrip(":") or title
                blocks.append(_Block(start, section, title, tuple(headings.values())))
                headings[level] = source
            previous = ""
            continue
        above = tuple(headings.values())
        lead_in = (previous,) if plain(previous).endswith(":") else ()
        if not lead_in:
            blocks.append(_Block(start, section, title, above))
        if node.type.endswith("_list"):
            blocks += [_Block(item.map[0], section, title, above + lead_in) for item in node.children[1:] if item.map]
        elif node.type == "table":
            header = ("\n".join(lines[start : start + 2]),)
            blocks += [_Block(row, section, title, above + header) for row in range(start + 3, end)]
        previous = source if node.type == "paragraph" else ""
    inside = wrapped_lines(body)
    return [block for block in blocks if block.start not in inside]


def _with_generated_as_one(body: str) -> str:
    """Puts a comment in the place of each block of another tool's. Half of one would pass for the person's words."""
    lines = without_generated(body).split("\n")
    for block in generated_blocks(body):
        lines[block.start] = "<!-- -->"
    return "\n".join(lines)
