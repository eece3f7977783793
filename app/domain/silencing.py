"""The comments with which a person silences the check, in the style of whatever they stand in."""

import re
from dataclasses import dataclass
from enum import StrEnum

_MARK = r"dormouse-ignore(?P<extent>-next-line|-file)?+(?!-?\w)"
# A reason may follow, up to the end of the comment.
_COMMENT = re.compile(rf"(?:<!--|(?<!\S)(?:#|//|--|;))[ \t]{{0,8}}+{_MARK}(?P<rest>(?:(?!-->)[^\n])*+)(?:-->)?")
_KINDS = re.compile(r"\[([^\]]{0,200}+)\]")


class Extent(StrEnum):
    """What a comment silences, by the ending of its name."""

    LINE = ""
    NEXT_LINE = "-next-line"
    FILE = "-file"


@dataclass(frozen=True, slots=True)
class Silencer:
    """A comment that silences findings."""

    line: int
    extent: Extent
    # As they are written. Empty for every kind.
    kinds: frozenset[str]


def silencers(text: str) -> list[Silencer]:
    """Returns a text's comments, but not one that a line only quotes in backticks."""
    found = []
    for number, line in enumerate(text.split("\n"), 1) if "dormouse-ignore" in text else ():
        if comment := _comment_in(line):
            listed = _KINDS.match(comment["rest"])
            kinds = frozenset(listed[1].replace(",", " ").split() if listed else ())
            found.append(Silencer(number, Extent(comment["extent"] or ""), kinds))
    return found


def without_silencers(text: str) -> str:
    """Returns a text without those comments. Its lines keep their numbers."""
    if "dormouse-ignore" not in text:
        return text
    lines = ((line, _comment_in(line)) for line in text.split("\n"))
    return "\n".join(line[: one.start()].rstrip() + line[one.end() :] if one else line for line, one in lines)


def _comment_in(line: str) -> re.Match[str] | None:
    ticks = counted_to = 0
    for comment in _COMMENT.finditer(line):
        ticks, counted_to = ticks + line.count("`", counted_to, comment.start()), comment.start()
        is_quoted = ticks % 2 and line.find("`", comment.start()) >= 0
        if not is_quoted:
            return comment
    return None
