"""Cuts Markdown into blocks of lines, each with its place in the file and the words that introduce it."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

CONTEXT_CHARACTERS = 240
MAX_DEPTH = 8
# A longer line is data.
MAX_LINE_CHARACTERS = 5000

_FRONT_MATTER = re.compile(r"---[ \t]*+\n(?:[\w-]++:.*?\n)---[ \t]*+(?:\n|\Z)", re.DOTALL)
_FENCE = re.compile(r"[\s>]*+(?:[-*+] |\d{1,3}[.)] )?(`{3,}+|~{3,}+) *+([\w+-]*+)([^`]*+)$")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_ITEM = re.compile(r"[\s>]*+(?:[-*+•]|\d{1,3}[.)])\s++")
_HIDDEN = re.compile(r"`[^`]*+`|(<!--)|(~~[^~]++~~)")
_SHELLS = frozenset({"bash", "sh", "shell", "zsh", "fish", "console", "terminal", "powershell", "pwsh", "cmd", "bat"})
_PLAIN = frozenset({"", "text", "txt", "plain", "plaintext", "tree", "none", "ascii"})


class Kind(Enum):
    """What a block holds."""

    # A heading, a paragraph, a list or a table.
    PROSE = auto()
    SHELL = auto()
    # Code with no language, which may be commands, a tree or anything else.
    PLAIN = auto()
    SOURCE = auto()


@dataclass(slots=True)
class Line:
    """A line, with spaces in place of comments and of what is struck out."""

    number: int
    text: str
    # Outermost first.
    headings: tuple[str, ...]
    # The sentence before its block, its table's head and the items that it is under, outermost first.
    lead_ins: tuple[str, ...]
    # Where the words of an item, a row or a heading start.
    start: int | None = None
    # The lines that a wrapped sentence runs over.
    before: str = ""
    after: str = ""


@dataclass(slots=True)
class Block:
    """Lines that belong together."""

    kind: Kind
    lines: list[Line] = field(default_factory=list)


def blocks_of(text: str) -> list[Block]:
    text = text.replace("\r\n", "\n").replace("\ufeff", " ")
    front = _FRONT_MATTER.match(text.lstrip(" "))
    skipped = front[0].count("\n") if front else 0
    reader = _Reader()
    for number, line in enumerate(text.split("\n")[skipped:], skipped + 1):
        reader.read(number, line if len(line) <= MAX_LINE_CHARACTERS else "")
    return [block for block in reader.blocks if block.lines]


class _Reader:
    def __init__(self) -> None:
        self.blocks = [Block(Kind.PROSE)]
        self._headings: dict[int, str] = {}
        self._items: list[tuple[int, str]] = []
        self._lead_in = self._table_head = self._fence = ""
        self._in_comment = False
        self._last: Line | None = None

    def read(self, number: int, text: str) -> None:
        fence = None if self._in_comment else _FENCE.match(text)
        if self._fence:
            if fence and fence[1].startswith(self._fence) and not fence[2]:
                self._fence = self._lead_in = ""
                self._open(Kind.PROSE)
            else:
                self._add(number, text)
        elif fence:
            self._fence, language = fence[1], fence[2].lower()
            self._open(Kind.SHELL if language in _SHELLS else Kind.PLAIN if language in _PLAIN else Kind.SOURCE)
        elif (shown := self._shown(text)).strip("> \t"):
            self._prose(number, shown)
        else:
            self._last, self._table_head = None, ""

    def _prose(self, number: int, text: str) -> None:
        indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip("> "))
        if heading := _HEADING.match(text):
            self._headings = {level: words for level, words in self._headings.items() if level < len(heading[1])}
            self._items, self._lead_in = [], ""
            self._open(Kind.PROSE)
            self._add(number, text, heading.end())
            self._headings[len(heading[1])] = text[:CONTEXT_CHARACTERS]
            self._open(Kind.PROSE)
        elif item := _ITEM.match(text):
            self._items = [one for one in self._items if one[0] < indent][:MAX_DEPTH]
            self._last = self._add(number, text, item.end())
            self._items.append((indent, text[:CONTEXT_CHARACTERS]))
        elif text.lstrip("> \t").startswith("|"):
            self._add(number, text, text.index("|"))
            self._table_head = self._table_head or text[:CONTEXT_CHARACTERS]
        elif indent >= 4 and not self._items and not self._last and not text.lstrip().startswith(("<", ">")):
            if self.blocks[-1].kind is not Kind.PLAIN:
                self._open(Kind.PLAIN)
            self._add(number, text)
        else:
            self._paragraph(number, text, indent)

    def _paragraph(self, number: int, text: str, indent: int) -> None:
        last = self._last
        # A label on a line of its own starts something new, though Markdown would run it on.
        if not last or (not indent and text.startswith("**")):
            last, self._lead_in = None, ""
            self._items = [one for one in self._items if one[0] < indent]
            self._open(Kind.PROSE)
        self._last = line = self._add(number, text)
        if last:
            line.before, last.after = f"{last.before} {last.text}"[-CONTEXT_CHARACTERS:], text[:CONTEXT_CHARACTERS]
            line.lead_ins = last.lead_ins
        if not self._items:
            self._lead_in = f"{line.before} {text}"[-CONTEXT_CHARACTERS:]

    def _open(self, kind: Kind) -> None:
        self.blocks.append(Block(kind))
        self._last = None

    def _add(self, number: int, text: str, start: int | None = None) -> Line:
        lead_ins = tuple(filter(None, (self._lead_in, self._table_head, *(words for _, words in self._items))))
        line = Line(number, text, tuple(self._headings.values()), lead_ins, start)
        self.blocks[-1].lines.append(line)
        return line

    def _shown(self, text: str) -> str:
        pieces, position = [], 0
        while position < len(text):
            if self._in_comment:
                end = text.find("-->", position)
                self._in_comment = end < 0
                end = len(text) if end < 0 else end + 3
                pieces.append(" " * (end - position))
            elif found := _HIDDEN.search(text, position):
                self._in_comment, end = bool(found[1]), found.end()
                pieces += [text[position : found.start()], " " * len(found[0]) if found.lastindex else found[0]]
            else:
                end = len(text)
                pieces.append(text[position:])
            position = end
        return "".join(pieces)
