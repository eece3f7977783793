"""Ranks passages by how likely each is to answer a question.

An answer seldom repeats its question's words. It follows the passages that do, so each is judged in its conversation.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from math import log

from app.domain.record import Passage
from app.domain.turns import COMMAND_KINDS, PERSON_KINDS, TurnKind
from app.engines.record.cutting import reach

# Fitted together, so change none alone; docs/accuracy.md has the method.
WEIGHTS = {
    "words_in_quote": 1.35,
    "words_in_exchange": 1.4,
    "words_before": 3.55,
    "words_around": 2.3,
    "meaning": 9.8,
    "meaning_before": 3.9,
    "meaning_after": 3.4,
    "meaning_in_session": 6.4,
    "quote_length": 1.0,
    "turn_length": -0.5,
    "opens_turn": 0.5,
    "closes_exchange": 0.5,
    "prose": 0.9,
    "recap": -0.5,
    "tool": -0.9,
    "pasted": -1.1,
    "own_words": 3.7,
}
# What is left of a match one passage further away.
WORD_FADE = 0.85
MEANING_FADE = 0.93
NEAREST = 150
# Unrelated texts come this near by chance.
CHANCE_COSINE = 0.15
RELATED_COSINE = 0.25
PASTED_CHARACTERS = 800
ANSWER_CHARACTERS = 200

_ASKS_FOR_OWN_WORDS = re.compile(
    r"\b(?:did i|i (?:say|said|tell|told|ask|asked|want|wanted|decide|decided|give|gave|pick|picked|choose|chose)"
    r"|my (?:rule|instruction|answer|reason|preference)|the user (?:say|said|tell|told|ask|asked|want|wanted))\b",
    re.IGNORECASE,
)
_PLAIN_WORD = re.compile(r"\b[a-z]{2,30} ")

# Passages that follow one another in a session.
Stretch = Sequence[Passage]


@dataclass(frozen=True, slots=True)
class Question:
    """What was asked, and how near the record comes to it."""

    text: str
    # Each of its terms that the record has, with its share of their rarity.
    terms: Mapping[str, float]
    # Of the nearest passages, by their hashes.
    cosines: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that may answer a question."""

    passage: Passage
    features: Mapping[str, float]
    cosine: float
    # It is a question that is still being answered, often the very one that led to this search.
    is_pending: bool

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features.items())


def ranked(question: Question, stretches: Iterable[Stretch]) -> list[Hit]:
    """Returns the passages that bear on a question, best first."""
    cosines = question.cosines
    floor = min(cosines.values()) if len(cosines) >= NEAREST else CHANCE_COSINE
    hits: list[Hit] = []
    for _, group in groupby(sorted(stretches, key=_session), _session):
        own = [(one, [max(cosines.get(p.text_hash, 0) - floor, 0) for p in one]) for one in group]
        best = max(max(meanings) for _, meanings in own)
        hits += (hit for stretch, meanings in own for hit in _hits(question, stretch, meanings, best))
    related = (hit for hit in hits if hit.features["words_in_exchange"] or hit.cosine >= RELATED_COSINE)
    return sorted(related, key=lambda hit: (hit.is_pending, -hit.score, -hit.passage.turn_id))


def without_repeats(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Leaves out each passage that an earlier one's quote shows, or that says the very same."""
    taken: list[Passage] = []
    for hit in hits:
        if not any(_shows(other, hit.passage) for other in taken):
            taken.append(hit.passage)
            yield hit


def _shows(quoted: Passage, other: Passage) -> bool:
    first, last = reach(quoted.start, quoted.end, quoted.turn_length)
    inside = quoted.turn_id == other.turn_id and first <= (other.start + other.end) // 2 <= last
    return inside or quoted.text_hash == other.text_hash


def _session(stretch: Stretch) -> str:
    return stretch[0].session_id


def _hits(question: Question, stretch: Stretch, meanings: list[float], best_in_session: float) -> Iterator[Hit]:
    exchanges = list(accumulate(int(one.kind in PERSON_KINDS and one.start == 0) for one in stretch))
    words, pending = _word_features(question.terms, stretch, exchanges), _pending_from(stretch, exchanges)
    before, after = _fading(meanings, MEANING_FADE), _fading(meanings[::-1], MEANING_FADE)[::-1]
    wants_own_words = bool(_ASKS_FOR_OWN_WORDS.search(question.text))
    closing = {
        exchange: one.turn_id for exchange, one in zip(exchanges, stretch, strict=True) if one.kind is TurnKind.REPLY
    }
    for place, passage in enumerate(stretch):
        by_person, (first, last) = passage.kind in PERSON_KINDS, reach(passage.start, passage.end, passage.turn_length)
        features = {
            **{name: values[place] for name, values in words.items()},
            "meaning": meanings[place],
            "meaning_before": before[place],
            "meaning_after": after[place],
            "meaning_in_session": best_in_session,
            "quote_length": log(last - first + 20),
            "turn_length": log(passage.turn_length + 20),
            "opens_turn": passage.start == 0,
            "closes_exchange": closing.get(exchanges[place]) == passage.turn_id,
            "prose": 6 * len(_PLAIN_WORD.findall(passage.text)) / (len(passage.text) + 20),
            "recap": passage.kind is TurnKind.RECAP,
            "tool": passage.kind in (*COMMAND_KINDS, TurnKind.COMMIT),
            "pasted": by_person and passage.turn_length > PASTED_CHARACTERS,
            "own_words": by_person and wants_own_words,
        }
        yield Hit(passage, features, question.cosines.get(passage.text_hash, 0), place >= pending)


def _word_features(terms: Mapping[str, float], stretch: Stretch, exchanges: list[int]) -> dict[str, list[float]]:
    """Returns, for each passage, the share of the question's terms that is found at each distance from it."""
    in_quote, in_exchange, led_up_to, around = ([0.0] * len(stretch) for _ in range(4))
    for term, share in terms.items():
        if not (holding := [place for place, passage in enumerate(stretch) if term in passage.terms]):
            continue
        has = [float(term in passage.terms) for passage in stretch]
        before, after = _fading(has, WORD_FADE), _fading(has[::-1], WORD_FADE)[::-1]
        quoted = {(stretch[place].turn_id, place + step) for place in holding for step in (-1, 0, 1)}
        mentioned_in = {exchanges[place] for place in holding}
        for place, passage in enumerate(stretch):
            in_quote[place] += share * ((passage.turn_id, place) in quoted)
            in_exchange[place] += share * (exchanges[place] in mentioned_in)
            led_up_to[place] += share * max(has[place], before[place])
            around[place] += share * max(has[place], before[place], after[place])
    return {
        "words_in_quote": in_quote,
        "words_in_exchange": in_exchange,
        "words_before": led_up_to,
        "words_around": around,
    }


def _fading(values: Sequence[float], fade: float) -> list[float]:
    """Returns, for each place, the best of the values before it, which fade from the second on."""
    return list(accumulate(values[:-1], lambda best, value: max(best * fade, value), initial=0.0))


def _pending_from(stretch: Stretch, exchanges: list[int]) -> int:
    """Returns where a session's last exchange begins if it is a question with no answer yet, or else the end."""
    start = exchanges.index(exchanges[-1])
    asked, *since = stretch[start:]
    is_open = stretch[-1].is_latest and asked.kind is TurnKind.PROMPT and "?" in asked.text
    answered = any(one.kind is TurnKind.REPLY and one.turn_length >= ANSWER_CHARACTERS for one in since)
    return start if is_open and not answered else len(stretch)
