"""Finds the small words that change what a requirement allows: "only", "and" or "or", a bound, an item of a list."""

import re
from collections import Counter
from difflib import SequenceMatcher

from app.engines.signals import is_negated
from app.engines.text import content_words

_TOKEN = re.compile(r"[<>]=?|[≤≥,]|[^\W_]+(?:['’.][^\W_]+)*")
_BOUNDS = {
    "≤": r"<=|≤|(?:less|fewer|lower|smaller) than or equal to|at most|not? more than|at or below|up to",
    "≥": r">=|≥|(?:more|greater|higher|larger) than or equal to|at least|not? (?:less|fewer) than|at or above",
    "<": r"<|(?:less|fewer|lower|smaller) than|(?:below|under)(?= \d)",
    ">": r">|(?:more|greater|higher|larger) than|(?:above|over)(?= \d)",
}
_BOUND = re.compile("|".join(rf"((?<![a-z])(?:{wordings}))" for wordings in _BOUNDS.values()))
_ONLY = frozenset(("only", "solely", "exclusively"))
_JOINERS = frozenset((",", "and", "or"))
_UNSTRESSED = frozenset(("a", "an", "the", "both", "either", "also"))
# "Never push unless I ask" is "push only if I ask".
_NARROWING = frozenset(("unless", "until", "except", "nothing", "nobody", "nowhere", "just", "alone"))
MAX_ITEM_WORDS = 5
# The share of their words that two texts have in common.
MUCH_ALIKE = 0.5
# In words. Aligning two texts takes the square of their length.
LONGEST_ALIGNED = 300


class _Sentence:
    """A text's provisos, and the plain words between them."""

    def __init__(self, text: str) -> None:
        marked = _BOUND.sub(lambda bound: f" {list(_BOUNDS)[(bound.lastindex or 1) - 1]} ", text.lower())
        tokens = [token for token in _TOKEN.findall(marked) if token not in _UNSTRESSED]
        self.is_negated = is_negated(marked)
        self.has_only = not _ONLY.isdisjoint(tokens)
        self.is_narrowed = self.has_only or not _NARROWING.isdisjoint(tokens)
        self.joiners = {"and", "or"}.intersection(tokens)
        self.bounds = "".join(bound for bound in _BOUNDS if bound in tokens)
        self.words: list[str] = []
        # The places among the words at which an item of a list ends and the next begins.
        self.joints: set[int] = set()
        for token in tokens:
            if token in _JOINERS:
                self.joints.add(len(self.words))
            elif token not in _ONLY and token not in _BOUNDS:
                self.words.append(token)

    def item(self, start: int, end: int, other: "_Sentence") -> str:
        """Returns these of its words, if they are an item of a list that the other sentence lacks."""
        item = " ".join(self.words[start:end])
        is_listed = end - start <= MAX_ITEM_WORDS and (start in self.joints or end in self.joints)
        return item if is_listed and set(content_words(item)) - set(content_words(" ".join(other.words))) else ""


def differ_in_a_proviso(first: str, second: str) -> bool:
    """Says whether two texts that are worded much alike differ in a proviso, whatever else they differ in."""
    return bool(_differences(_Sentence(first), _Sentence(second))[0])


def sole_difference(first: str, second: str) -> str:
    """Names the provisos in which two texts differ, if they are otherwise the same sentence."""
    found, is_all = _differences(_Sentence(first), _Sentence(second))
    return " and ".join(found) if is_all else ""


def _differences(one: _Sentence, other: _Sentence) -> tuple[list[str], bool]:
    """Names each proviso in which two sentences differ, and says whether they differ in nothing else."""
    shared, lengths = (Counter(one.words) & Counter(other.words)).total(), (len(one.words), len(other.words))
    if max(lengths) > LONGEST_ALIGNED or 2 * shared < MUCH_ALIKE * sum(lengths):
        return [], False
    items = [
        "" if change == "replace" else one.item(start, end, other) or other.item(other_start, other_end, one)
        for change, start, end, other_start, other_end in SequenceMatcher(
            None, one.words, other.words, False
        ).get_opcodes()
        if change != "equal"
    ]
    agree = one.is_negated == other.is_negated
    named = {
        "“only”": agree and one.has_only != other.has_only and one.is_narrowed != other.is_narrowed,
        "“and” against “or”": agree and one.joiners and other.joiners and one.joiners != other.joiners,
        f"“{one.bounds}” against “{other.bounds}”": one.bounds and other.bounds and one.bounds != other.bounds,
    }
    return [*filter(named.get, named), *(f"the item “{item}”" for item in items if item)], all(items)
