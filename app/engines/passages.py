"""Cuts a fact into the pieces that are compared with other facts."""

import re

from app.engines.text import sentences, shorten

WHOLE_UP_TO_WORDS = 45
MIN_WORDS = 4
MAX_PASSAGES = 12
MAX_CHARACTERS = 400

_LABEL = re.compile(r"^How to apply:\s*", re.IGNORECASE)
# A note's "Why" tells the story of what went wrong, so it reads like the opposite of its own rule.
_WHY_LINE = re.compile(r"Why:", re.IGNORECASE)


def passages(text: str, heading: str = "") -> list[str]:
    """Returns a fact's passages, each behind its heading.

    A short fact is one passage. A long one is its sentences, the first standing for the whole.
    """
    lines = [_LABEL.sub("", line) for line in text.splitlines() if not _WHY_LINE.match(line)]
    if len(text.split()) <= WHOLE_UP_TO_WORDS and len(lines) <= 1:
        pieces = lines or [text]
    else:
        split = [sentence for line in lines for sentence in sentences(line)]
        pieces = [sentence for sentence in split if len(sentence.split()) >= MIN_WORDS] or [text]
    prefix = f"{heading}: " if heading else ""
    return list(dict.fromkeys(shorten(prefix + piece, MAX_CHARACTERS) for piece in pieces[:MAX_PASSAGES]))
