"""Finds what may be a path in a line of prose or of source code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from urllib.parse import unquote

from app.domain.instructions import DeadReference
from app.engines.references.layout import Line
from app.engines.references.names import MAX_PATH_CHARACTERS, extension_of, name_of

MAX_LABEL_CHARACTERS = 60

SPAN = re.compile(r"(?<!`)``((?:[^`]|`(?!`))++)``|`([^`]++)`")

_LINK = re.compile(
    r"\[([^\[\]]*+)\]\( *+(?:<([^<>]++)>|((?:[^\s()]|\([^\s()]*+\))++))(?: ++\"[^\"]*+\")? *+\)"
    r"|^ {0,3}\[[^\[\]^]++\]: *+(\S++) *+$|\b(?:href|src)=\"([^\"]++)\""
)
_LABEL = re.compile(r"\[[`*]*+([^\[\]`*]++)[`*]*+\]\($")
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]{1,20}+:(?!\d)|//")
# Chinese and Japanese run on with no space, so a word ends where they begin.
_WORD = re.compile(r"[A-Za-z0-9_\u00c0-\u052f./\\@$~%*{}<>\[\]:#=+…-]++")
# Emphasis, tags and a label's brackets are no part of a name.
_OPENING_MARKS = re.compile(r"\*\*(?!/)|\*(?=.*\*$)|_(?=.*_$)|\[(?!.*\]/)|<\w++>(?=.*</)|#file:")
_CLOSING_MARKS = re.compile(r"(?<![/*]):?\*{1,2}$|(?<=/)\*\*$|</\w++>$|<br/?>.*|(?<=\.\w\w)_$|\]$")
_WHOLE = re.compile(r"[\w./\\@$~%*?{}<>\[\]()+,:#…-]++")
_PLACE_IN_FILE = re.compile(r"(?<=[\w/])(?:#.*|::.*|:L?~?\d.*)|(?<=\.\w\w):.*|(?<=\.\w\w\w):.*")
_ONLY_MARKS = re.compile(r"[\W_]*+")
_PLAIN_ENOUGH = re.compile(r"(?:[\w./@$*?{}<>\[\]+,… -]|(?<=/)\([\w.-]++\)(?=/|$)|^\([\w.-]++\)(?=/))++")


class Form(Enum):
    """How a path is written."""

    WORD = auto()
    # In backticks.
    CODE = auto()
    LINK = auto()
    # What a command runs or reads, from the folder that it is run in.
    NEEDED = auto()
    # What Python runs by its dotted name.
    MODULE = auto()
    # Any other word of a command.
    ARGUMENT = auto()
    # In source code, which is mostly made up.
    SAMPLE = auto()


@dataclass(frozen=True, slots=True)
class Named:
    """What may be a path."""

    line: Line
    column: int
    written: str
    form: Form
    # The folder that a command changed to.
    folder: str = ""

    @property
    def end(self) -> int:
        return self.column + len(self.written)

    @property
    def path(self) -> str:
        if self.form is Form.MODULE:
            return self.written.replace(".", "/")
        return unquote(self.written) if self.form is Form.LINK else self.written.replace("\\_", "_").replace("\\", "/")

    @property
    def is_lead(self) -> bool:
        """Says whether it is what its item, cell or heading is about."""
        if self.line.start is None or self.column > 2 * MAX_PATH_CHARACTERS:
            return False
        before = self.line.text[self.line.start : self.column].rpartition("|")[2]
        after = self.line.text[self.end : self.end + 8].lstrip("`*_] ")
        has_label = len(before) <= MAX_LABEL_CHARACTERS and before.rstrip("`*( ").endswith((":", "**", "—", "→"))
        is_first = has_label or _ONLY_MARKS.fullmatch(SPAN.sub("", before))
        return bool(is_first) and (self.form is not Form.WORD or not after[:1].isalnum())


def outside_code(text: str) -> str:
    return SPAN.sub(lambda span: " " * len(span[0]), text)


def in_prose(line: Line) -> Iterator[Named]:
    """Yields a line's links, its code that is one word, and its words that have a slash or a dot."""
    rest = list(line.text)
    for link in _LINK.finditer(outside_code(line.text)):
        group = link.lastindex or 0
        start = link.start(group) + (len("mdc:") if link[group].startswith("mdc:") else 0)
        target = re.split(r"[#?]|:\d", line.text[start : link.end(group)], maxsplit=1)[0]
        if not _SCHEME.match(target) and 0 < len(target) <= MAX_PATH_CHARACTERS:
            yield Named(line, start, target, Form.LINK)
        rest[link.start() : link.end()] = " " * len(link[0])
    text = "".join(rest)
    for span in SPAN.finditer(text):
        group = span.lastindex or 0
        # In a table, a piece of a tree may stand before it.
        code = span[group].lstrip(" │├└─")
        if _WHOLE.fullmatch(code.replace(", ", ",") if "{" in code else code):
            yield from cleaned(line, span.end(group) - len(code), code, Form.CODE)
    yield from words_of(line, outside_code(text), Form.WORD)


def label_of(dead: DeadReference, text: str) -> Iterator[DeadReference]:
    """Yields the label of a link that is to be mended, if it repeats the end of the path and so must change too."""
    path = dead.replacement or dead.guess
    label = _LABEL.search(text[max(0, dead.column - MAX_PATH_CHARACTERS) : dead.column]) if path else None
    if label and f"/{dead.written}".endswith(f"/{label[1]}"):
        left_out = dead.written.removesuffix(label[1])
        is_name = left_out and "/" not in label[1]
        new = name_of(path) if is_name else path.removeprefix(left_out)
        if new != label[1]:
            column = dead.column - len(label.string) + label.start(1)
            yield replace(
                dead, column=column, written=label[1], replacement=dead.replacement and new, guess=dead.guess and new
            )


def words_of(line: Line, text: str, form: Form) -> Iterator[Named]:
    """Yields the words with a slash or a dot in a text that has the columns of a line."""
    for word in _WORD.finditer(text):
        if ("/" not in (written := word[0].rstrip(".:…")) and "." not in written) or len(written) > MAX_PATH_CHARACTERS:
            continue
        skipped = marks.end() if (marks := _OPENING_MARKS.match(written)) else 0
        written = _CLOSING_MARKS.sub("", written[skipped:]).rstrip(".:")
        before, after = text[word.start() - 1 : word.start()], text[word.end() : word.end() + 1]
        is_call = after == "(" and "/" not in written
        # It may be only a piece of a name that has letters of such a script in it.
        is_cut = (after.isalpha() and not extension_of(written)) or (before.isalpha() and not written[:1].isalnum())
        if not is_call and not is_cut:
            yield from cleaned(line, word.start() + skipped, written, form)


def cleaned(line: Line, column: int, word: str, form: Form, folder: str = "") -> Iterator[Named]:
    """Yields a word without the line or symbol after it, if what is left could be a path in a repository."""
    if len(word) > MAX_PATH_CHARACTERS or "://" in word:
        return
    if word.startswith("@") and not word.startswith("@/") and re.search(r"\.\w{1,5}$|/$", word):
        column, word = column + 1, word[1:]
    written = _PLACE_IN_FILE.sub("", word, count=1)
    named = Named(line, column, written, form, folder)
    if _PLAIN_ENOUGH.fullmatch(named.path) and not written.startswith(("$", "-", "//", "\\")):
        yield named
