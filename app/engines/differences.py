"""Differences that a model glosses over: a number, a name, a negation."""

import re
from difflib import SequenceMatcher

from app.engines.quantities import quantities_differ
from app.engines.signals import negations
from app.engines.text import content_words, words

SMALL_EDIT = 0.7

_NAME = re.compile(r"`([^`]+)`|(?<![.:] )(?<!^)\b([A-Z]\w+)|([\w-]*\w[/_.]\w[\w/.-]*\w|--\w[\w-]+)")


def differ_in_detail(first: str, second: str) -> bool:
    """True if the two cannot be the same statement, however alike they read."""
    if quantities_differ(first, second):
        return True
    if SequenceMatcher(None, words(first), words(second), autojunk=False).ratio() < SMALL_EDIT:
        return False
    if negations(first) % 2 != negations(second) % 2:
        return True
    return _has_own_name(first, second) and _has_own_name(second, first)


def _has_own_name(text: str, other: str) -> bool:
    names = {next(filter(None, groups)) for groups in _NAME.findall(text)}
    known = set(content_words(other))
    return any(set(content_words(name)) - known for name in names)
