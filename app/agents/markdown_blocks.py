"""Finds where the blocks of a Markdown text begin and end. What is inside them stays as it is written."""

import re
from collections import defaultdict

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode

from app.domain.generated import without_generated

# Stands on the later lines of a comment that begins after some words, so that those lines stay in their block.
COMMENTED = "\ufdd0"
TAG = re.compile(r"<(/?)([\w:-]++)([^<>]*+)>")

_BARE_TAG = r"</?[A-Za-z][\w:-]*+(?:\s++[\w:-]++=(?:\"[^\"]*+\"|'[^']*+'|[^\s<>]++)|\s++open)*+\s*+/?>"
_WRAPPER = re.compile(rf"(?:{_BARE_TAG}\s*+)++|(?:<details[^<>]*+>\s*+)?<summary>.*</summary>")
_ELEMENT = re.compile(r"<(?!t[dh]\b)([A-Za-z][\w:-]*+)[^<>]*+>.*</\1>")
_OTHER_BLOCK = re.compile(r"[-*+>] |#{1,6} |\d{1,9}[.)] |```")
_HIDDEN = re.compile(
    r"""(?P<fence>^[ \t>]*+(?:[-*+]\ |\d{1,9}[.)]\ )?
        (?P<ticks>`{3,}+(?![^`\n]*+`)|~{3,}+).*+(?:\n(?![ \t>]*+(?P=ticks)).*+)*+(?:\n.*+)?)
    |(?P<code>(?<!`)(?P<tick>`{1,2}+)(?!`).{1,500}?(?<!`)(?P=tick)(?!`))
    |^[ \t]*+(?P<block><!--(?:(?!-->|\n[ \t]*+<!--)[\s\S])*+-->
        |<(?P<tag>del|s|strike|script|style)>[ \t]*+\n(?:(?!</?(?P=tag)>)[\s\S])*+</(?P=tag)>
        |\[(?://|comment)\]:\ (?:\#|<>).*+)
    |\ ?<!--(?:(?!-->|<!--|\n[ \t]*+(?:\n|[-*+\#]\ |\d{1,9}[.)]\ ))[\s\S])*+-->""",
    re.VERBOSE | re.MULTILINE,
)


def spoken(body: str) -> str:
    """Returns a text without its comments and what other tools generated, on the same lines."""
    return _HIDDEN.sub(_blanked, without_generated(body))


def blocks_of(text: str) -> list[SyntaxTreeNode]:
    """Returns a text's top-level blocks. Besides Markdown's own, there are `wrapper`, `element` and `row`."""
    return SyntaxTreeNode(_PARSER.parse(text)).children


def wrapped_lines(body: str) -> set[int]:
    """Returns the lines, from 0, that come after a wrapper's opening tag, up to its closing one."""
    opened: dict[str, list[int]] = defaultdict(list)
    spans = []
    for block in blocks_of(spoken(body)):
        for closes, name, _ in TAG.findall(block.content) if block.type == "wrapper" else ():
            if not closes:
                opened[name].append((block.map or (0,))[0])
            elif opened[name]:
                spans.append((opened[name].pop(), (block.map or (0,))[0]))
    inside: set[int] = set()
    for start, end in sorted(spans):
        if end not in inside:
            inside.update(range(start + 1, end + 1))
    return inside


def _blanked(found: re.Match[str]) -> str:
    if found["fence"] or found["code"]:
        return found[0]
    return ("\n" if found["block"] else f"\n{COMMENTED}") * found[0].count("\n")


def _line(state: StateBlock, place: int) -> str:
    return state.src[state.bMarks[place] + state.tShift[place] : state.eMarks[place]].strip()


def _leaf(state: StateBlock, kind: str, place: int) -> None:
    token = state.push(kind, "", 0)
    token.map, token.content, state.line = [place, place + 1], _line(state, place), place + 1


def _tags(state: StateBlock, place: int, _end: int, silent: bool) -> bool:
    """Takes a line of tags, or one that is a single element, as a block of its own.

    Markdown would take all that follows, up to a blank line, for HTML.
    """
    line = _line(state, place) if state.src.startswith("<", state.bMarks[place] + state.tShift[place]) else ""
    kind = "wrapper" if _WRAPPER.fullmatch(line) else "element" if _ELEMENT.fullmatch(line) else ""
    if kind and not silent:
        _leaf(state, kind, place)
    return bool(kind)


def _row(state: StateBlock, place: int, _end: int, silent: bool) -> bool:
    """Takes a table's row as a block of its own, with or without a header above it."""
    line = _line(state, place)
    last = state.tokens[-1] if state.tokens else None
    goes_on = last is not None and last.type == "row" and last.map == [place - 1, place]
    is_row = "|" in line and (
        (line[0] == "|" and line.count("|") > 1)
        or (goes_on and not _OTHER_BLOCK.match(line))
        or (place + 1 < state.lineMax and is_divider(_line(state, place + 1)))
    )
    if is_row and not silent:
        _leaf(state, "row", place)
    return is_row


def is_divider(line: str) -> bool:
    """Says whether a line is the one of dashes under a table's header."""
    return "|" in line and "-" in line and not line.strip("|-: \t")


_PARSER = MarkdownIt("commonmark").disable(["code", "html_block", "reference", "inline", "text_join"])
for _name, _rule in (("tags", _tags), ("row", _row)):
    _PARSER.block.ruler.after("fence", _name, _rule, {"alt": ["paragraph", "blockquote"]})
