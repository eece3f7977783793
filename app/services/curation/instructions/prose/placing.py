"""Adds a rule to a file, under the heading that fits it best."""

import re
from collections import Counter
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from app.agents.markdown_words import LISTS
from app.domain.errors import Refused
from app.engines.text import content_words
from app.services.curation.instructions.prose import headings
from app.services.curation.instructions.prose.outline import Outline, is_negative, lead_in_of, source_of, span
from app.services.curation.instructions.prose.pieces import prefix_of
from app.services.curation.instructions.prose.rewriting import as_text, hanging
from app.services.curation.instructions.prose.wording import wrapped

NEW_HEADING = "Conventions"
# How many of a rule's words, and what share of them, a neighbour must have.
NEIGHBOUR_WORDS = 2
NEIGHBOUR_SHARE = 0.5

_OPENS = re.compile(
    r"\s*+(?:<!--.{0,200}?(?:\b|_)(?:begin|start)(?:\b|_)|<(?!br|hr|img)[a-z][^<>]*+(?<!/)>\s*+$)", re.I
)
_CLOSES = re.compile(r"\s*+(?:<!--.{0,200}?(?:\b|_)end(?:\b|_)|</[a-z][^<>]*+>\s*+$)", re.I)
_PLAIN_ITEM = re.compile(r"\s*+(?:[-+*]|\d{1,9}[.)])\s++(?!\[[ xX]\]|\[[^\]]*+\]\(|@|[❌✅🚫])")

# The line where a bullet goes, the blank line before it if any, and the mark of the list that it joins.
_Place = tuple[int, list[str], str]


@dataclass(frozen=True, slots=True)
class _Section:
    heading: SyntaxTreeNode
    # Without the file's title.
    path: tuple[str, ...]
    blocks: list[SyntaxTreeNode] = field(default_factory=list)


def with_rule(text: str, words: str, own_heading: str = "") -> tuple[str, int]:
    """Returns the text with the words as a bullet, and the line that they start on, from 0."""
    outline = Outline(text)
    lines, closed = outline.lines, _enclosed(outline.lines)
    mark = _usual_mark(outline)
    if section := _best(outline, _sections(outline, closed), f"{own_heading} {words}"):
        place, opening, own_mark = _place_in(outline, section)
        mark = own_mark or mark
    elif joining := _flat_list_end(outline, closed):
        place, opening, mark = joining
    else:
        place, opening = len(lines), [*([""] if lines and lines[-1].strip() else []), *_new_heading(outline)]
    words = headings.with_own_heading(words, own_heading, " ".join(section.path) if section else "")
    bullet = wrapped(words, mark, hanging(mark), outline.width)
    closing = [""] if opening and place < len(lines) and lines[place].strip() else []
    new = as_text([*lines[:place], *opening, *bullet, *closing, *lines[place:]])
    if not any(run.lines.start == place + len(opening) for run in Outline(new).runs):
        raise Refused("The file ends in a code fence or a comment that is never closed.", "Close it first.")
    return new, place + len(opening)


def _enclosed(lines: list[str]) -> set[int]:
    """Returns the lines between two markers or tags, which a tool may rewrite or which hold on a condition."""
    found: set[int] = set()
    opened = []
    for place, line in enumerate(lines):
        if _OPENS.match(line):
            opened.append(place)
        elif opened and _CLOSES.match(line):
            found.update(range(opened.pop(), place + 1))
    return found


def _title(outline: Outline) -> SyntaxTreeNode | None:
    found = [block for block in outline.blocks if block.type == "heading"]
    return found[0] if found and [one for one in found if one.tag == "h1"] == found[:1] else None


def _sections(outline: Outline, closed: set[int]) -> list[_Section]:
    """Returns the sections that a rule could be added to."""
    title, sections = _title(outline), list[_Section]()
    for block, path in outline.with_headings():
        if block.type == "heading":
            sections.append(_Section(block, path))
        elif sections and block.type != "hr" and closed.isdisjoint((span(block).start, outline.end_of(block) - 1)):
            sections[-1].blocks.append(block)
    return [
        _Section(one.heading, one.path[1:] or one.path if title else one.path, one.blocks)
        for one in sections
        if span(one.heading).start not in closed and not any(map(is_negative, one.path))
        if one.heading is not title or (headings.is_general(one.path[0]) and _list_end(outline, one.blocks))
    ]


def _best(outline: Outline, sections: list[_Section], words: str) -> _Section | None:
    subjects, own = headings.subjects_of(words), set(content_words(words))

    def fit(section: _Section) -> tuple[bool, bool, bool, bool, int]:
        *above, title = section.path
        is_open = all(not headings.specifics(one) or headings.is_about(one, subjects) for one in above)
        notes = (outline.lines[place] for block in section.blocks if block.type in LISTS for place in span(block))
        shared = max((len(own.intersection(content_words(note))) for note in notes), default=0)
        has_neighbour = shared >= max(NEIGHBOUR_WORDS, NEIGHBOUR_SHARE * len(own))
        is_about = is_open and headings.is_about(title, subjects)
        is_only_about = is_about and headings.specifics(title) <= subjects
        return is_only_about, is_about, has_neighbour, is_open and headings.is_general(title), shared

    best = max(sections, key=fit, default=None)
    return best if best and any(fit(best)[:-1]) else None


def _place_in(outline: Outline, section: _Section) -> _Place:
    # Under other headings, a numbered list is a row of steps.
    if joining := _list_end(outline, section.blocks, numbered_too=headings.is_general(section.path[-1])):
        return joining
    # Anywhere later, it could be taken for part of a list or a lead-in that is there.
    for block in [*reversed(section.blocks)][:1]:
        words = source_of(block) if block.type == "paragraph" else ""
        if block.type in ("fence", "table") or words.endswith("."):
            return outline.end_of(block), [""], ""
    return outline.end_of(section.heading), [""], ""


def _list_end(outline: Outline, blocks: list[SyntaxTreeNode], *, numbered_too: bool = False) -> _Place | None:
    """Returns the place after the last plain list among these blocks."""
    for block in reversed(blocks):
        if (block.type == "bullet_list" or (numbered_too and block.type in LISTS)) and not lead_in_of(block):
            *earlier, item = block.children
            last = outline.lines[start := span(item).start]
            if _PLAIN_ITEM.match(last):
                is_loose = earlier and not outline.lines[start - 1].strip()
                mark = prefix_of(last)
                if item.info and not (earlier and earlier[-1].info == item.info):
                    mark = mark.replace(item.info, str(int(item.info) + 1))
                return outline.end_of(block), [""] if is_loose else [], mark
    return None


def _flat_list_end(outline: Outline, closed: set[int]) -> _Place | None:
    """Returns the place after the list of a file that has no sections."""
    title = _title(outline)
    if any(one.type == "heading" and (one is not title or is_negative(source_of(one))) for one in outline.blocks):
        return None
    return _list_end(outline, [block for block in outline.blocks if span(block).start not in closed])


def _usual_mark(outline: Outline) -> str:
    marks = Counter(block.markup for block in outline.blocks if block.type == "bullet_list")
    return f"{marks.most_common(1)[0][0] if marks else '-'} "


def _new_heading(outline: Outline) -> list[str]:
    title = _title(outline)
    is_plain = title is None or not is_negative(source_of(title))
    tags = [one.tag for one in outline.blocks if one.type == "heading" and (one is not title or not is_plain)]
    return [f"{'#' * min(int(min(tags, default='h2')[1]), 2)} {NEW_HEADING}", ""]
