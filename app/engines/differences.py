"""Differences that a model glosses over: a number, a name, a negation."""

import re
from difflib import SequenceMatcher

from app.engines.signals import negations
from app.engines.text import content_words, words

SMALL_EDIT = 0.7

_SPELLED = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_UNITS = (
    (r"ms|millisecond", 0.001),
    (r"s|sec|second", 1),
    (r"min|minute", 60),
    (r"h|hr|hour", 3600),
    (r"d|day", 86_400),
    (r"week", 604_800),
    (r"k|kb|kib", 1e3),
    (r"mb|mib|million", 1e6),
    (r"gb|gib", 1e9),
    (r"%|percent", 0.01),
)
_NUMBER = re.compile(rf"(?:(?<![a-z\d])v?(\d+(?:[.,]\d+)*)|\b({'|'.join(_SPELLED[2:])})\b)[ -]?([a-z%]*)")
_NAME = re.compile(r"`([^`]+)`|(?<![.:] )(?<!^)\b([A-Z]\w+)|([\w-]*\w[/_.]\w[\w/.-]*\w|--\w[\w-]+)")


def differ_in_detail(first: str, second: str) -> bool:
    """True if the two cannot be the same statement, however alike they read."""
    if _unmatched_numbers(first, second) and _unmatched_numbers(second, first):
        return True
    if SequenceMatcher(None, words(first), words(second), autojunk=False).ratio() < SMALL_EDIT:
        return False
    if negations(first) % 2 != negations(second) % 2:
        return True
    return _has_own_name(first, second) and _has_own_name(second, first)


def _numbers(text: str) -> list[set[str]]:
    """Each number as written and in base units, so that 15 minutes meets 900 seconds but not 15 seconds."""
    found = []
    for digits, spelled, unit in _NUMBER.findall(text.lower()):
        plain = re.sub(r",(?=\d{3}\b)", "", digits) if digits else str(_SPELLED.index(spelled))
        factor = next((size for names, size in _UNITS if re.fullmatch(rf"(?:{names})s?", unit)), None)
        if factor and re.fullmatch(r"\d+(?:\.\d+)?", plain):
            found.append({f"{float(plain) * factor:.12g}", f"{plain} of a unit"})
        else:
            found.append({plain})
    return found


def _unmatched_numbers(text: str, other: str) -> bool:
    def same(first: set[str], second: set[str]) -> bool:
        if len(first) == len(second) == 2:
            return any(" " not in form for form in first & second)
        return bool({form.split()[0] for form in first} & {form.split()[0] for form in second})

    theirs = _numbers(other)
    return any(not any(same(number, candidate) for candidate in theirs) for number in _numbers(text))


def _has_own_name(text: str, other: str) -> bool:
    names = {next(filter(None, groups)) for groups in _NAME.findall(text)}
    known = set(content_words(other))
    return any(set(content_words(name)) - known for name in names)
