"""Recognises what is being forgotten in other text: word for word, cut short, or retold."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import NamedTuple

from app.engines.monologue.topics import EVERYDAY
from app.engines.text import content_words, sentences

GONE = "[forgotten]"
# A shorter piece of a fact is too common a phrase to be a trace of it.
SHORTEST_SENTENCE = 25
OPENING_CHARACTERS = 60
NOTE_KINDS = frozenset(content_words("feedback project reference user"))


class Likeness(NamedTuple):
    """How many of a wording's terms a sentence must have to retell it, and what share of them."""

    terms: int
    share: float = 0


ANYWHERE = Likeness(3, 0.75)


class Traces:
    """The wordings that are being forgotten, ready to be looked for in other text."""

    def __init__(self, wordings: Iterable[str]) -> None:
        whole = {wording for wording in wordings if wording.strip(". \n")}
        parts = {part for text in whole for line in text.splitlines() for part in sentences(line)}
        phrases = {
            " ".join(text.lower().rstrip(".!").split())
            for text in (*whole, *(p for p in parts if len(p) >= SHORTEST_SENTENCE))
        }
        self._phrases = sorted(phrases, key=len, reverse=True)
        self._terms = [terms for text in whole if (terms := frozenset(content_words(text)) - EVERYDAY)]
        self._any_term = frozenset[str]().union(*self._terms)
        self._by_opening: dict[str, list[str]] = {}
        for phrase in self._phrases:
            self._by_opening.setdefault(phrase[:OPENING_CHARACTERS], []).append(phrase)

    def scrubbed(self, text: str) -> str:
        """Returns the text with each of the wordings, whole or cut short, replaced by GONE."""
        plain = " ".join(text.lower().split())
        for phrase in (one for opening, group in self._by_opening.items() if opening in plain for one in group):
            text = re.sub(_pattern(phrase, whole=True), GONE, text, flags=re.IGNORECASE)
            if len(phrase) > OPENING_CHARACTERS:
                # Summaries and quotes cut a long text short.
                text = re.sub(
                    _pattern(phrase[:OPENING_CHARACTERS], whole=False) + r"[^\n”]*", GONE, text, flags=re.IGNORECASE
                )
        return text

    def are_in(self, text: str) -> bool:
        return self.scrubbed(text) != text

    def share_a_word_with(self, text: str) -> bool:
        return not self._any_term.isdisjoint(_terms_in(text))

    def without_retellings(self, text: str, likeness: Likeness) -> str:
        """Returns the text with GONE for each sentence, or else line, that retells one of the wordings."""
        if not any(term in text.lower() for term in self._any_term):
            return text
        return "\n".join(self._line_without_retellings(line, likeness) for line in text.split("\n"))

    def name_the_note(self, path: str) -> bool:
        """Says whether a path is that of a Markdown note named after the wordings, as an agent saves them."""
        name = PureWindowsPath(path)
        terms = _terms_in(name.stem) - NOTE_KINDS
        return name.suffix == ".md" and bool(terms) and 2 * len(terms & self._any_term) >= len(terms)

    def _line_without_retellings(self, line: str, likeness: Likeness) -> str:
        if not self._are_retold_in(line, likeness):
            return line
        left = line
        for sentence in sentences(line):
            left = left.replace(sentence, GONE, 1) if self._are_retold_in(sentence, likeness) else left
        # It may be spread over several sentences.
        return GONE if self._are_retold_in(left, ANYWHERE) else left

    def _are_retold_in(self, text: str, likeness: Likeness) -> bool:
        found = _terms_in(text)
        return any(len(terms & found) >= max(likeness.terms, likeness.share * len(terms)) for terms in self._terms)


def _terms_in(text: str) -> set[str]:
    """Returns a text's content words, with those that stand in a file's name."""
    return {*content_words(text), *content_words(text.replace(".", " "))}


def _pattern(phrase: str, *, whole: bool) -> str:
    """Returns a regular expression for a phrase, however it is spaced.

    Scripts written without spaces have no word boundaries to respect.
    """
    start = r"(?<![a-z0-9])" if phrase[0].isascii() else ""
    end = r"(?![a-z0-9])" if whole and phrase[-1].isascii() else ""
    return start + r"\s+".join(map(re.escape, phrase.split())) + end
