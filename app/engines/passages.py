"""Cuts a fact into the pieces that are compared with other facts."""

import re

from app.domain.markup import plain, row_subject
from app.engines.text import identity, sentences, shorten

WHOLE_UP_TO_WORDS = 45
MIN_WORDS = 4
MAX_PASSAGES = 12
MAX_CHARACTERS = 400
# A heading can have colons of its own.
MAX_HEADING_PARTS = 3

_NAME = re.compile(r"[^\W_][\w-]*+")
_LABEL = re.compile(r"^How to apply:\s*", re.IGNORECASE)
# A note's "Why" tells the story of what went wrong, so it reads like the opposite of its own rule.
_WHY_LINE = re.compile(r"Why:", re.IGNORECASE)


def passages(text: str, heading: str = "") -> list[str]:
    """Returns a fact's passages, each behind its heading.

    A short fact is one passage. A long one is its sentences, the first standing for the whole. They have none of its
    Markdown, since the models were tuned without.
    """
    text = plain(text) or text
    lines = [_LABEL.sub("", line) for line in text.splitlines() if not _WHY_LINE.match(line)]
    if len(text.split()) <= WHOLE_UP_TO_WORDS and len(lines) <= 1:
        pieces = lines or [text]
    else:
        # A table must not use up the passages that the prose after it needs.
        lines[1:] = sorted(lines[1:], key=lambda line: bool(row_subject(line)))
        split = [piece for line in lines for piece in ([line] if row_subject(line) else sentences(line))]
        pieces = [sentence for sentence in split if len(sentence.split()) >= MIN_WORDS] or [text]
    prefix = f"{title}: " if (title := plain_heading(heading)) else ""
    return list(dict.fromkeys(shorten(prefix + piece, MAX_CHARACTERS) for piece in pieces[:MAX_PASSAGES]))


def has_passage(text: str, passage: str) -> bool:
    """Says whether a fact's text still holds a passage that was once cut from it, under whatever heading."""
    parts = plain(passage).split(": ")
    tails = [": ".join(parts[start:]) for start in range(min(len(parts), MAX_HEADING_PARTS + 1))]
    pieces = [plain(text), *passages(text)]
    if passage.endswith("…"):
        return any(piece.startswith(tail[:-1]) for piece in pieces for tail in tails)
    return not set(map(identity, tails)).isdisjoint(map(identity, pieces))


def are_other_rows(first: str, second: str) -> bool:
    """Says whether two passages are table rows about different things, which are meant to look alike and differ."""
    subjects = {row_subject(first).casefold(), row_subject(second).casefold()}
    return len(subjects) == 2 and all(subjects)


def plain_heading(heading: str) -> str:
    """Returns a heading as it stands before a passage. A file's name, such as no_mocks, is read as its words."""
    return heading.replace("_", " ") if _NAME.fullmatch(heading) else plain(heading).rstrip(":")
