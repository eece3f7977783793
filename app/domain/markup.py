"""Reads a note's words without their Markdown, for comparing and searching. The note itself keeps every mark."""

import re
from collections.abc import Iterator

CELL_BREAK = " | "

_CODE = r"(?P<code>(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`))"
# Not the stars of src/**/*.ts or 2*3*4, nor the underscores of __init__ or _private_name_.py.
_EMPHASIS = re.compile(
    rf"""{_CODE}
    |(?<![A-Za-z0-9/*\\.])(?P<stars>\*{{2,3}}+)(?!\s|/\*)
        (?P<strong>(?:`[^`\n]{{0,500}}+`|[^`*\n]|\*(?!\*)|\*(?=\*\*(?!\*))){{1,2000}}?)(?<![\s\\(])(?P=stars)(?![*/])
    |(?<![\w/*\\.])\*(?![\s*/.,)])(?P<starred>[^*\n]{{1,500}}+)(?<![\s/\\.]\.)(?<![\s/\\])\*(?![\w*/]|\.\w)
    |(?<![\w/\\.])(?!__\w++(?<=__))(?P<bars>_{{1,2}}+)(?!\s)(?P<barred>[^_\n]{{1,500}}+)(?<!\s)(?P=bars)(?![\w/]|\.\w)""",
    re.VERBOSE,
)
_MARKS = re.compile(
    rf"""{_CODE}
    |(?<![~\\])~~(?![\s~])(?:[^~\n]|~(?!~))++(?<!\s)~~
    |<(?P<struck>del|s|strike)>(?:[^<\n]|<(?!/?(?P=struck)>))*+</(?P=struck)>
    |!\[[^\[\]\n]{{0,400}}+\]\([^()\n]{{0,1000}}+\)
    |\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{{0,200}}+\]){{0,400}}+)\]
        \((?:[^()\s]|\([^()\s]{{0,80}}+\)){{0,1000}}+(?:\ "[^"\n]{{0,200}}+")?\)
    |(?<![\w\]])\[(?P<referring>[^\[\]\n]{{1,400}}+)\]\[[^\[\]\n]{{0,200}}+\]
    |<(?P<tag>[A-Za-z][\w-]{{0,40}}+)(?:\ [^<>\n]{{0,400}}+)?>
        (?P<wrapped>(?:[^<\n]|<(?!/?(?P=tag)\b)){{0,2000}}+)</(?P=tag)>
    |<(?P<address>https?://[^\s<>]++)>
    |(?P<gap><(?:br|hr|img)\b[^<>\n]{{0,1000}}+>|&nbsp;)
    |(?<!\S)\\(?P<escaped>[*_#<>\[\]])""",
    re.VERBOSE,
)
_KEPT = ("code", "label", "referring", "wrapped", "address", "escaped")
_MAY_BE_MARKED = re.compile(r"[~<\[&\\]")
_HEADING = re.compile(r"#{1,6} ")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`]*+$")
_MAX_NESTING = 3


def without_emphasis(text: str) -> str:
    """Returns a text without the marks for bold and italics."""
    for _ in range(2 if "*" in text or "_" in text else 0):
        text = _EMPHASIS.sub(
            lambda found: found["code"] or found["strong"] or found["starred"] or found["barred"], text
        )
    return text


def plain(text: str) -> str:
    """Returns what a text states: no emphasis, link targets, wrappers, struck-out words, subheadings or code blocks."""
    lines = (line for line in _outside_code(text) if not _HEADING.match(line)) if "\n" in text else [text]
    return "\n".join(filter(None, (without_emphasis(_without_marks(line)) for line in lines)))


def abridged(text: str) -> str:
    """Returns a text word for word, but without its code blocks and tables."""
    return "\n".join(line for line in _outside_code(text) if not row_subject(line))


def row_subject(text: str) -> str:
    """Returns the first cell of a table's row, which says what the row is about. Any other text has none."""
    first, is_row, _ = text.partition(CELL_BREAK)
    return first.rpartition(": ")[2] if is_row and ": " in first and not first.count("`") % 2 else ""


def _outside_code(text: str) -> Iterator[str]:
    fence = ""
    for line in text.split("\n"):
        if fence:
            fence = "" if line.strip() == fence else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        else:
            yield line


def _without_marks(line: str) -> str:
    def kept(found: re.Match[str]) -> str:
        return next(filter(None, found.group(*_KEPT)), " " if found["gap"] else "")

    bare = line
    for _ in range(_MAX_NESTING if _MAY_BE_MARKED.search(line) else 0):
        bare = _MARKS.sub(kept, bare)
    return line if bare == line else " ".join(bare.split())
