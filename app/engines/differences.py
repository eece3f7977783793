"""Finds the differences that a model glosses over: a number, a name, a negation, a proviso."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from app.engines.provisos import differ_in_a_proviso
from app.engines.quantities import quantities_differ
from app.engines.signals import negations
from app.engines.text import content_words, words

SMALL_EDIT = 0.7
# Aligning two texts takes the square of their length. No passage or typed clause is this long.
LONGEST_ALIGNED = 1500

_NAME = re.compile(r"`([^`]+)`|(?<![.:] )(?<!^)\b([A-Z]\w+)|([\w-]{0,80}\w[/_.]\w[\w/.-]*\w|--\w[\w-]+)")
# "Never commit unless I ask" and "only commit when I ask" agree, though just one is negated.
_CONDITION = re.compile(r"\b(?:unless|until|only|except)\b", re.IGNORECASE)


def differ_in_detail(first: str, second: str) -> bool:
    """Says whether a detail keeps two texts from being the same statement, however alike they read."""
    if max(len(first), len(second)) > LONGEST_ALIGNED:
        return words(first) != words(second)
    if quantities_differ(first, second) or _one_word_is_swapped(first, second) or differ_in_a_proviso(first, second):
        return True
    opposite = negations(first) % 2 != negations(second) % 2
    if _is_a_small_edit(first, second):
        return opposite or (_has_own_name(first, second) and _has_own_name(second, first))
    same_subject = set(content_words(first)) == set(content_words(second))
    return opposite and same_subject and not _CONDITION.search(f"{first} {second}")


def reworded_with_another_number(first: str, second: str) -> bool:
    return quantities_differ(first, second) and not _is_a_small_edit(first, second)


def _is_a_small_edit(first: str, second: str) -> bool:
    return SequenceMatcher(None, words(first), words(second), autojunk=False).ratio() >= SMALL_EDIT


def _one_word_is_swapped(first: str, second: str) -> bool:
    """Says whether two texts differ in one content word only.

    That is the only sign of a name in lower case: "we use pnpm", "we use npm".
    """
    one, other = words(first), words(second)
    place = swapped_place(one, other)
    return place is not None and len(set(content_words(f"{one[place]} {other[place]}"))) == 2


def swapped_place(one: Sequence[str], other: Sequence[str]) -> int | None:
    """Returns the index at which two runs of words differ, if in one word only, or None."""
    if len(one) != len(other):
        return None
    places = [place for place, word in enumerate(one) if word != other[place]]
    return places[0] if len(places) == 1 else None


def _has_own_name(text: str, other: str) -> bool:
    names = {next(filter(None, groups)) for groups in _NAME.findall(text)}
    known = set(content_words(other))
    return any(set(content_words(name)) - known for name in names)
