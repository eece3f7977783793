"""Reads a drawing of folders and files: with box-drawing lines, with ASCII ones, or by indentation alone."""

import re
from dataclasses import dataclass

from app.engines.references.layout import Block, Kind, Line
from app.engines.references.names import MAX_PATH_CHARACTERS, join

LISTED_SHARE = 0.6

_BRANCH = re.compile(r"[├└┣┗╰╠╚][─━═-]|[|`+\\]--? |[|`+\\]-{2,4}\w|[├└] ")
_NAME = r"[\w.@$~%*<{\[(/…][^\s,#:：（←→]*+"
_ENTRY = re.compile(rf"(?:[\s│┃║|├└┣┗╰╠╚┬─━═`+\\>-]|\* |[\U0001f300-\U0001faff]\ufe0f?)*+({_NAME})")
_NEXT_NAME = re.compile(
    rf"(?:, *+| [/+&|] | {{1,3}}(?![A-Z]\w*+\.js)(?=[\w.-]++(?:/(?!\S)|\.\w{{1,5}}+(?!\S))))({_NAME})"
)
_REMARK = re.compile(r"\s*+$|\s{2}|\t|\s*+(?:[#:：（←→(—–]|//|-{1,2}>? |<-)")
_LIKE_A_PATH = re.compile(r".*/|.*\w\.[a-zA-Z]\w{0,6}")


@dataclass(slots=True)
class Entry:
    """A file or a folder in a tree."""

    line: Line
    column: int
    written: str
    remark: str
    parent: "Entry | None"
    # From the top of the tree.
    path: str
    has_children: bool = False

    @property
    def top(self) -> "Entry":
        return self.parent.top if self.parent else self


def entries_of(block: Block) -> list[Entry]:
    """Returns a block's entries, or none if it is no tree."""
    lines = [line for line in block.lines if line.text.strip(" \t│|") and not line.text.lstrip().startswith("#")]
    drawn = [place for place, line in enumerate(lines) if _is_drawn(line)]
    if block.kind is Kind.PROSE:
        lines = lines[max(drawn[0] - 1, 0) : drawn[-1] + 1] if len(drawn) > 1 else []
    listed = sum(map(_is_listed, lines))
    if len(drawn) < 2 and (block.kind is Kind.SOURCE or listed < max(2, LISTED_SHARE * len(lines))):
        return []
    entries: list[Entry] = []
    above: list[tuple[int, Entry]] = []
    for line in lines:
        if not (found := _ENTRY.match(line.text)) or not (
            _is_drawn(line) or _is_listed(line) or _is_alone(line, found)
        ):
            continue
        indent = len(line.text[: found.start(1)].expandtabs(4))
        # A name that is a column out of line is still a sibling.
        while above and (above[-1][0] >= indent - (1 if drawn else 0) or _is_file(above[-1][1].written)):
            above.pop()
        parent = above[-1][1] if above else None
        names = [found]
        while (more := _NEXT_NAME.match(line.text, names[-1].end())) and len(names) < 12:
            names.append(more)
        names = names if _REMARK.match(line.text, names[-1].end()) else names[:1]
        remark = line.text[names[-1].end() :]
        for name in names:
            path = join(parent.path if parent else "", name[1].replace("\\", "/"))
            # Words that run on are a sentence, or a name with spaces.
            is_clear = _REMARK.match(remark) or _LIKE_A_PATH.fullmatch(name[1])
            entries.append(Entry(line, name.start(1), name[1], remark, parent, path if is_clear else f"{path}…"))
        if parent:
            parent.has_children = True
        if len(entries[-1].path) <= MAX_PATH_CHARACTERS:
            above.append((indent, entries[-1]))
    return [entry for entry in entries if len(entry.path) <= MAX_PATH_CHARACTERS]


def _is_drawn(line: Line) -> bool:
    found = _ENTRY.match(line.text)
    return bool(found and line.start is None and _BRANCH.search(line.text, 0, found.start(1) + 1))


def _is_listed(line: Line) -> bool:
    found = _ENTRY.match(line.text)
    if not found or len(found[1]) > MAX_PATH_CHARACTERS or not _LIKE_A_PATH.fullmatch(found[1]):
        return False
    is_run = found[1].startswith("./") and not found[1].endswith("/")
    return not is_run and bool(_REMARK.match(line.text, found.end()) or _NEXT_NAME.match(line.text, found.end()))


def _is_alone(line: Line, found: re.Match[str]) -> bool:
    return bool(_REMARK.match(line.text, found.end())) and not line.text[found.end() :].startswith(":")


def _is_file(name: str) -> bool:
    return bool(re.search(r"\w\.[a-z]{1,4}$", name))
