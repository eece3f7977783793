"""Chooses what is kept of a command's output: the lines that say what went wrong."""

import re
from collections.abc import Callable

from app.domain.error_lines import is_error, is_marked_error, lines_of, may_hold_error

MAX_EXCERPT = 700
# How much is read at each end of a failed command's output, and of any other's.
FAILURE_END = 15_000
SUCCESS_END = 3000
LINES_AFTER = 2
SHORT_LINE = 240

# Redacts a text and cuts it to a length.
Clean = Callable[[str, int], str]

# What these print is a file or a history, which may well quote an error.
_SHOWS_TEXT = re.compile(
    r"(?:cd|echo|cat|head|sed -n|nl|grep|rg|find|ls|git (?:-C \S++ )?(?:diff|show|log|grep|blame)"
    r"|gh (?:pr|issue) (?:diff|view))\s"
)
_PLAIN_SIGNS = (
    "rror",
    "RROR",
    "ERR",
    "FAIL",
    "atal",
    "anic",
    "xception",
    "not found",
    "o such",
    "denied",
    "nknown",
    "matches found",
    " option",
    "CONFLICT",
    "HTTP ",
)
_POSITION = re.compile(r":\d++:\d++: |_test\.go:\d")


def of_failure(output: str, clean: Clean) -> str:
    """Returns a failed command's output if it is short, and otherwise its first line and its errors."""
    text = clean(_ends(output, FAILURE_END), 3 * FAILURE_END)
    if len(text) <= MAX_EXCERPT:
        return text
    lines = lines_of(text)
    worded = [place for place, line in enumerate(lines) if may_hold_error(line) and is_error(line)]
    marked = [place for place in worded if is_marked_error(lines[place])]
    return _excerpt(lines, [0, *marked, *worded, *_after(marked or worded), *range(len(lines) - 1, 0, -1)])


def behind_success(command: str, output: str, clean: Clean) -> str:
    """Returns the errors that a command printed though it exited 0, as it does when a pipe hides the failure."""
    text = _ends(output, SUCCESS_END)
    if not (any(map(text.__contains__, _PLAIN_SIGNS)) or _POSITION.search(text)):
        return ""
    if all(_SHOWS_TEXT.match(step.lstrip()) for step in command.split("&&")):
        return ""
    if not any(map(is_marked_error, lines_of(text))):
        return ""
    lines = lines_of(clean(text, 3 * SUCCESS_END))
    marked = [place for place, line in enumerate(lines) if is_marked_error(line)]
    return _excerpt(lines, [*marked, *_after(marked)])


def _ends(output: str, size: int) -> str:
    """Cuts only between lines, so that no secret is cut in half."""
    if len(output) <= 2 * size:
        return output
    head, newline, _ = output[:size].rpartition("\n")
    return (head if newline else output[:size]) + "\n" + output[-size:].partition("\n")[2]


def _after(places: list[int]) -> list[int]:
    return [place + step for place in places for step in range(1, LINES_AFTER + 1)]


def _excerpt(lines: list[str], wanted: list[int]) -> str:
    """Returns as many of the wanted lines as fit, the first wanted first, in the order in which they were printed."""
    kept: dict[str, int] = {}
    room = MAX_EXCERPT + 1
    for place in wanted:
        line = lines[place][:SHORT_LINE] if place < len(lines) else ""
        if line and line not in kept and len(line) < room:
            kept[line], room = place, room - len(line) - 1
    return "\n".join(sorted(kept, key=kept.__getitem__))
