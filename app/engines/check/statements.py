"""Cuts an instruction file into its lines of prose. It is much quicker than parsing the Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(`{3,}+(?!.*`)|~{3,}+)")
_HEADING = re.compile(r"#{1,6}+(?:\s|$)|(?:={3,}+|-{3,}+)$|\*\*[^*]++\*\*:?$")
_ITEM = re.compile(r"(?:[-*+•]|(?P<step>\d{1,9}[.)]))\s++(?P<box>\[[ xX]\]\s)?")
_COMMENT = re.compile(r"<!--(?:(?!-->|<!--).)*+-->", re.DOTALL)
_TABLE_RULE = re.compile(r"\|?+\s*+:?+-++:?+\s*+\|[\s|:-]*+$")


@dataclass(slots=True)
class Statement:
    """A bullet, a table row or a line of a paragraph, with the lines that it is wrapped onto."""

    line: int
    # The line of the heading, lead-in or bullet that it stands under.
    parent: int
    # A step, a box to tick or a sub-bullet means little away from its list.
    is_dependent: bool
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.pieces)

    @property
    def last_line(self) -> int:
        return self.line + len(self.pieces) - 1


def without_comments(text: str) -> str:
    """Returns a text without its HTML comments. Its lines keep their numbers."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def fences(text: str) -> dict[int, int]:
    """Returns the last line of each code fence, by its first."""
    found, start, mark = {}, 0, ""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if fence := _FENCE.match(line):
            if not mark:
                start, mark = number, fence[1]
            elif fence[1].startswith(mark) and not line[fence.end() :].strip():
                found[start], mark = number, ""
    return found | ({start: len(lines)} if mark else {})


def statements(body: str) -> list[Statement]:
    """Returns what a text says outside its headings, code, comments and the heads of its tables."""
    found: list[Statement] = []
    section = bullet = 0
    may_go_on = False
    for number, line in _outside_code(body):
        text = line.lstrip(" \t>").strip()
        follows = bool(found) and found[-1].last_line == number - 1
        if not text or _HEADING.match(text) or _TABLE_RULE.match(text):
            if text and follows and text[0] not in "#*":
                # What is underlined is a heading, or the head of a table.
                found.pop()
            section = number if text else section
            continue
        item, is_indented = _ITEM.match(text), line.startswith(("  ", "\t"))
        if follows and may_go_on and not item and text[0] not in "|<@":
            found[-1].pieces.append(text)
        else:
            is_dependent = is_indented or bool(item and (item["step"] or item["box"]))
            words = text[item.end() :] if item else text
            found.append(Statement(number, bullet if is_indented else section, is_dependent, [words]))
            bullet = bullet if is_indented else number
            section = section if item or is_indented or text[0] == "|" else number
        may_go_on = not text.rstrip("*_)\"'”").endswith((".", "!", "?", ":", "|", ">", "。")) and text[0] != "@"
    return found


def _outside_code(body: str) -> Iterator[tuple[int, str]]:
    ends, end = fences(body), 0
    lines = []
    for number, line in enumerate(body.split("\n"), 1):
        end = ends.get(number, end)
        lines.append(line if number > end else "")
    return enumerate(without_comments("\n".join(lines)).split("\n"), 1)
