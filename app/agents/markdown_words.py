"""Gives a block's words as they are written, without the bullets, bars and line wraps that only lay them out."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from markdown_it.tree import SyntaxTreeNode

from app.agents.markdown_blocks import COMMENTED, is_divider
from app.domain.markup import CELL_BREAK, plain

MAX_INLINED_CODE_LINES = 2
# A heading, a lead-in or a table's header is repeated in every note under it.
MAX_LEAD_CHARACTERS = 500
LISTS = ("bullet_list", "ordered_list")

_FENCES = ("```", "~~~")
_CELL = re.compile(r"((?:\\.|`[^`]{0,200}+`|[^|])*+)(?:\||$)")
_WRAP = re.compile(r"(?<![ \t])[ \t]*+\n[ \t]*+")


def words_of(node: SyntaxTreeNode) -> str:
    """Returns a block's text. Each nested bullet gets a line, behind its parent's lead-in."""
    match node.type:
        case "paragraph" | "heading":
            return _WRAP.sub(" ", node.children[0].content.replace(COMMENTED, "")).strip()
        case "fence":
            return inlined(node) or f"{node.markup}{node.info.strip()}\n{node.content.rstrip()}\n{node.markup}"
        case "list_item" | "blockquote":
            return _item_text(node)
        case "element" | "wrapper":
            return node.content
    return ""


def inlined(fence: SyntaxTreeNode) -> str:
    """Returns a short code block as inline code, and nothing for a longer one."""
    code = fence.content.strip().splitlines()
    return f"`{'; '.join(code)}`" if 0 < len(code) <= MAX_INLINED_CODE_LINES else ""


def as_lead_in(text: str) -> str:
    return text if plain(text).endswith(":") else f"{text}:"


def behind(lead_in: str, text: str) -> str:
    """Returns a text after its lead-in, on a line of its own if it starts with a code block."""
    return lead_in + ("\n" if text.startswith(_FENCES) else " ") + text


def rows_among(blocks: Sequence[SyntaxTreeNode]) -> Iterator[tuple[SyntaxTreeNode, str]]:
    """Yields each row of a table with its text, in which a cell stands behind the name of its column."""
    names: list[str] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.type != "row":
            names = []
        elif is_divider(block.content):
            continue
        elif following and following.type == "row" and is_divider(following.content) and _is_short(block.content):
            names = _cells(block.content)
        else:
            named = zip_longest(names, _cells(block.content), fillvalue="")
            yield block, CELL_BREAK.join(f"{as_lead_in(n)} {cell}" if n else cell for n, cell in named if cell)


def is_filled_in(row: SyntaxTreeNode) -> bool:
    """Says whether a row tells something about its first cell, and that is not struck out."""
    cells = [cell for cell in _cells(row.content) if cell]
    said = [words for words in map(plain, cells) if words.strip("-–— ")]
    return bool(said and plain(cells[0])) and (len(said) > 1 or len(said[0].split()) > 2)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL.findall(row.removeprefix("|"))]


def _is_short(text: str) -> bool:
    return len(" ".join(text.split())) <= MAX_LEAD_CHARACTERS


def _item_text(item: SyntaxTreeNode) -> str:
    own, nested, code = list[str](), list[str](), list[str]()
    rows = dict(rows_among(item.children))
    for child in item.children:
        if child.type in LISTS:
            nested += map(words_of, child.children)
        elif child.type == "row":
            nested.append(rows.get(child, ""))
        else:
            text = words_of(child)
            (code if text.startswith(_FENCES) and "\n" in text else own).append(text)
    first, nested = " ".join(filter(None, own)), list(filter(None, nested))
    said = plain(first)
    if said and nested and len(said.split()) <= (12 if said.endswith(":") else 4) and _is_short(first):
        lead_in = as_lead_in(first)
        return "\n".join([*(behind(lead_in, entry) for entry in nested), *code])
    return "\n".join(filter(None, [first, *code, *nested]))
