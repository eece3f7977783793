"""Finds a request to remember in a sentence that is not in English, by the table of phrases."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from app.engines.request_phrases import PHRASES, Phrases

# Letter for letter, so that a place in the folded text is the same place in the typed one.
_FOLDED = {
    code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(0x41, 0x180) if chr(code).isalpha()
}
_FOLDED |= {ord("’"): "'", ord("ё"): "е", ord("Ё"): "е"}
_SPACED = r"[a-zа-я가-힣]"
# The edge of a word, in the scripts that show one.
_EDGE = rf"(?:(?<!{_SPACED})|(?!{_SPACED}))"
_CLAUSE_START = r"(?:^¿?|[,;:，、；：]\s?|\s[-–—]\s)"
_JOINTS = " ,:;，、：；-–—"
_STOPS = ".!。！ "


@dataclass(frozen=True, slots=True)
class Request:
    """What was asked to be remembered. With no `text`, that is the sentence before."""

    text: str


class _Language:
    """One language's phrases, compiled."""

    def __init__(self, phrases: Phrases) -> None:
        def words(alternatives: str, before: str = "", after: str = "") -> re.Pattern[str]:
            return re.compile(f"{before}{_EDGE}(?:{alternatives}){_EDGE}{after}", re.IGNORECASE)

        fillers = rf"(?:(?:{phrases.filler}){_EDGE},? ?){{0,3}}"
        self._remember = words(phrases.remember, _CLAUSE_START + fillers)
        self._remember_this = words(phrases.remember_this, after="$")
        self._clause_ends = re.compile(f"{_CLAUSE_START}{fillers}$", re.IGNORECASE)
        self._opens_from_now = words(phrases.from_now_on, _CLAUSE_START + fillers)
        self._from_now_on, self._conduct = words(phrases.from_now_on), words(phrases.conduct)
        self._product, self._unless = words(phrases.product), words(phrases.unless)
        # Where the verb comes last, no comma sets it off from the fact.
        self._verb_comes_last = bool(re.search("[ぁ-ん가-힣]", phrases.remember_this))
        self._politely = words(phrases.politely, "" if self._verb_comes_last else _CLAUSE_START + fillers)

    def request(self, sentence: str, folded: str) -> Request | None:
        if match := self._politely.search(folded):
            before = sentence[: match.start()].rstrip(_JOINTS) if self._verb_comes_last else ""
            return Request(before) if before else _following(sentence.rstrip("?？ "), match)
        if folded.endswith(("?", "？")) or "¿" in folded or self._unless.search(folded):
            return None
        if match := self._remember_this.search(folded):
            joint = self._clause_ends.search(folded, 0, match.start())
            if joint or self._verb_comes_last:
                return Request(sentence[: (joint or match).start()].rstrip(_JOINTS))
        if match := self._remember.search(folded):
            return _following(sentence, match)
        if not self._from_now_on.search(folded) or self._product.search(folded):
            return None
        if (match := self._opens_from_now.search(folded)) and match.end() < len(folded):
            return _following(sentence, match)
        return Request(sentence) if self._conduct.search(folded) else None


def foreign_request(sentence: str) -> Request | None:
    """Returns what a sentence asks to have remembered, or None if it asks no such thing."""
    sentence = unicodedata.normalize("NFC", sentence)
    folded = sentence.translate(_FOLDED).rstrip(_STOPS)
    if not _any_request().search(folded):
        return None
    return next(filter(None, (language.request(sentence, folded) for language in _languages())), None)


def _following(sentence: str, cue: re.Match[str]) -> Request | None:
    text = sentence[cue.end() :].lstrip(_JOINTS)
    return Request(text) if text.strip(_STOPS) else None


@cache
def _any_request() -> re.Pattern[str]:
    """Returns one pattern for all the cues, which spares most sentences the rest."""
    cues = (cue for one in PHRASES.values() for cue in (one.remember, one.remember_this, one.politely, one.from_now_on))
    return re.compile(f"{_EDGE}(?:{'|'.join(cues)})", re.IGNORECASE)


@cache
def _languages() -> list[_Language]:
    return [_Language(phrases) for phrases in PHRASES.values()]
