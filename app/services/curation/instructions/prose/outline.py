"""Finds the prose of a file: each run of lines that wrap into each other, and each table row, with what is above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.agents.front_matter import split_front_matter
from app.agents.markdown_words import LISTS
from app.domain.errors import BadInput
from app.domain.generated import without_generated
from app.engines.text import STOP_WORDS, sentences

# A shorter line was ended on purpose.
SHORTEST_WRAPPED_LINE = 55
MAX_LEAD_WORDS = 4

MARK = re.compile(r"[ \t>]*+(?:(?:[-+*]|\d{1,9}[.)])[ \t\xa0]++)*+")

_WITH_HTML = MarkdownIt("commonmark").enable("table").disable("inline")
_WITHOUT_HTML = MarkdownIt("commonmark").enable("table").disable(["inline", "html_block", "code", "reference"])
_TAG_LINE = re.compile(r"\s*+</?[A-Za-z][^<>]*+>\s*+")
_STARTS_AFRESH = re.compile(r"\*\*|@|[A-Z][\w ]{0,30}+: ")
_NEGATIVE = re.compile(
    r"\b(?:not|no|never|don['’]?ts?|avoid\w*|forbidden|prohibited|banned|disallowed|anti-?patterns?|bad|wrong"
    r"|mistakes|deprecated|nie|niemals|nicht|jamais|nunca)\b|[❌🚫⛔✗]|禁止|不要",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Run:
    """Lines that wrap into each other, or a table row. Lines count from 0."""

    lines: range
    # The paragraph or row that it is in.
    node: SyntaxTreeNode
    headings: tuple[str, ...]
    # The lead-in of its list, the bullets above it and the header of its table, outermost first.
    leads: tuple[str, ...]

    @property
    def is_row(self) -> bool:
        return self.node.type == "tr"


def is_negative(lead: str) -> bool:
    """Says whether a heading or a lead-in may turn round the meaning of what stands under it."""
    return _NEGATIVE.search(lead) is not None


def span(node: SyntaxTreeNode) -> range:
    return range(*(node.map or (0, 0)))


def source_of(node: SyntaxTreeNode) -> str:
    """Returns the words of a heading or a paragraph."""
    return node.children[0].content


def lead_in_of(node: SyntaxTreeNode) -> SyntaxTreeNode | None:
    """Returns the paragraph that introduces a list or a table, if one does."""
    above = node.previous_sibling
    if above is None or above.type != "paragraph":
        return None
    words = source_of(above).rstrip("*_ ")
    return (
        above if words.endswith((":", "：")) or (len(words.split()) <= MAX_LEAD_WORDS and words[-1:] != ".") else None
    )


class Outline:
    """One text's structure. Front matter, comments, wrapping tags and generated blocks count as blank lines."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")[:-1]
        visible = split_front_matter(without_generated(text).replace("\xa0", " "))[1].split("\n")
        for token in _WITH_HTML.parse("\n".join(visible)):
            for place in range(*token.map) if token.type == "html_block" and token.map else ():
                if token.content.lstrip().startswith("<!--") or _TAG_LINE.fullmatch(visible[place]):
                    visible[place] = ""
        self._visible = visible
        try:
            self.blocks = SyntaxTreeNode(_WITHOUT_HTML.parse("\n".join(visible))).children
        except RecursionError as error:
            raise BadInput("The file's Markdown is nested too deeply.") from error

    def end_of(self, node: SyntaxTreeNode) -> int:
        """Returns the line after a block's last that is not blank."""
        return 1 + next((place for place in reversed(span(node)) if self._visible[place].strip()), span(node).start)

    def with_headings(self) -> Iterator[tuple[SyntaxTreeNode, tuple[str, ...]]]:
        """Yields each top-level block with the headings that it is under, or is."""
        path: dict[str, str] = {}
        for block in self.blocks:
            if block.type == "heading":
                path = {tag: title for tag, title in path.items() if tag < block.tag} | {block.tag: source_of(block)}
            yield block, tuple(path.values())

    @cached_property
    def runs(self) -> list[Run]:
        return [run for block, headings in self.with_headings() for run in self._runs_in(block, headings, ())]

    @cached_property
    def width(self) -> int | None:
        """The width at which the file's prose is wrapped, if it is."""
        prose = [run.lines for run in self.runs if not run.is_row]
        full = sorted(len(self.lines[place]) for lines in prose for place in lines[:-1])
        if not full or full[-1] < SHORTEST_WRAPPED_LINE:
            return None
        width = full[len(full) * 9 // 10]
        longer = sum(len(self.lines[lines[-1]]) > width + 10 for lines in prose)
        return width if longer < len(full) else None

    def _runs_in(self, node: SyntaxTreeNode, headings: tuple[str, ...], leads: tuple[str, ...]) -> Iterator[Run]:
        if node.type == "tr":
            yield Run(span(node), node, headings, leads)
        elif node.type == "paragraph":
            lines = span(node)
            starts = [place for place in lines if place == lines.start or not self._continues(place)]
            for start, end in zip(starts, [*starts[1:], lines.stop], strict=True):
                above = self.lines[start - 1].rstrip("*_ ") if start > lines.start else ""
                yield Run(range(start, end), node, headings, (*leads, above) if above.endswith(":") else leads)
        elif node.type not in ("heading", "thead"):
            if node.type in (*LISTS, "table") and (lead_in := lead_in_of(node)):
                leads = (*leads, *sentences(" ".join(source_of(lead_in).split()))[-1:])
            if node.type == "table":
                leads = (*leads, self.lines[span(node).start])
            for child in node.children:
                yield from self._runs_in(child, headings, leads)

    def _continues(self, place: int) -> bool:
        above, words = self.lines[place - 1], self.lines[place].lstrip(" \t>")
        if above.endswith(("  ", "\\")):
            return False
        is_cut = above.rpartition(" ")[2] in STOP_WORDS
        is_mid_sentence = (words[:1].islower() and not above.endswith(":")) or above.endswith(",") or is_cut
        is_full = len(above) >= SHORTEST_WRAPPED_LINE and not above.rstrip("*_").endswith(":")
        return is_mid_sentence or (is_full and not _STARTS_AFRESH.match(words))
