"""Cuts a turn into passages to be found by, and widens a passage into a quote to be read."""

import math
import re
from collections.abc import Collection

from app.domain.record import MAX_QUOTE_CHARACTERS
from app.domain.turns import COMMAND_KINDS, TurnKind
from app.engines.text import FENCED_CODE

MAX_PASSAGE_CHARACTERS = 500
# A passage may be this much longer than an even share of its turn, so as to end at a good place.
SLACK = 1.25
# Of what a quote has to spare. More goes after the passage, where conclusions are.
LEAD_IN = 1 / 3
TERSE_CHARACTERS = 160
ASKED_CHARACTERS = 300

_UNSEARCHED = (TurnKind.EDIT, TurnKind.WAIT, TurnKind.ERROR, TurnKind.INTERRUPTION)
_ENDINGS = ("\n", ". ", "。")
# The best first. A cut comes after the first character.
_BREAKS = ("\n#", "\n\n", *_ENDINGS, " ")
_NO_WORD = re.compile(r"https?://|[^\w\s'?]|_")

Span = tuple[int, int]


def words_of(kind: TurnKind, text: str, context: str) -> str:
    """Returns all of a turn that can be found and quoted. Of commands, that is those that met an error."""
    if kind in COMMAND_KINDS:
        return f"{text}\n{context}".rstrip() if context or kind is TurnKind.FAILED_COMMAND else ""
    return "" if kind in _UNSEARCHED else text


def cut(words: str) -> list[Span]:
    """Returns passages of about equal length that end at headings, paragraphs or sentences where they can."""
    spans, start = [], 0
    while (left := len(words) - start) > MAX_PASSAGE_CHARACTERS:
        longest = min(int(SLACK * left / math.ceil(left / MAX_PASSAGE_CHARACTERS)), MAX_PASSAGE_CHARACTERS)
        places = (words.rfind(mark, start + longest // 2, start + longest) for mark in _BREAKS)
        end = next((place + 1 for place in places if place >= 0), start + longest)
        spans.append((start, start := end))
    return [(start, end) for start, end in [*spans, (start, len(words))] if words[start:end].strip()]


def reach(start: int, end: int, turn_length: int) -> Span:
    """Returns the most that a quote of a passage can hold."""
    first = max(start - int(LEAD_IN * (MAX_QUOTE_CHARACTERS - (end - start))), 0)
    last = min(first + MAX_QUOTE_CHARACTERS, turn_length)
    return max(last - MAX_QUOTE_CHARACTERS, 0), last


def widened(words: str, start: int, end: int, shown: Collection[Span] = ()) -> Span:
    """Returns a passage with as much of its turn as fits and is not `shown` already, from line to line if it can."""
    floor = max((min(last, start) for first, last in shown if first < start), default=0)
    ceiling = min((max(first, end) for first, last in shown if last > end), default=len(words))
    first, last = (floor + place for place in reach(start - floor, end - floor, ceiling - floor))
    if first > floor:
        first = min((place + 1 for mark in _ENDINGS if (place := words.find(mark, first, start)) >= 0), default=start)
    if last < ceiling:
        last = max(end, *(words.rfind(mark, end, last) + 1 for mark in _ENDINGS))
    return first, last


def is_terse(text: str) -> bool:
    """Says whether a person's words are too few to be understood without what they answer."""
    return len(text) <= TERSE_CHARACTERS


def closing_question(reply: str) -> str:
    """Returns the end of a reply, from the start of a line, if it asks anything there."""
    closing = FENCED_CODE.sub("", reply).rstrip()
    if len(closing) > ASKED_CHARACTERS:
        tail = closing[-ASKED_CHARACTERS:]
        closing = next((tail.partition(mark)[2] for mark in _BREAKS[1:] if mark in tail), tail)
    return closing.strip() if "?" in closing or "？" in closing else ""


def for_embedding(text: str) -> str:
    """Returns a text without its punctuation, of which each mark costs the model as much as a word."""
    return " ".join(_NO_WORD.sub(" ", text).split())
