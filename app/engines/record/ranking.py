"""Ranks passages by how likely each is to answer a question.

An answer seldom repeats its question's words. It follows the passages that do, so each is judged in its conversation.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from math import log

from app.domain.record import Passage
from app.domain.turns import COMMAND_KINDS, PERSON_KINDS, TurnKind
from app.engines.record.cutting import closing_question, is_terse, reach

# Fitted together, so change none alone; docs/accuracy.md has the method.
WEIGHTS = {
    "words_in_quote": 0.9,
    "words_in_exchange": 0.8,
    "words_before": 3.7,
    "words_around": 2.8,
    "meaning": 10.4,
    "meaning_before": 4.6,
    "meaning_after": 3.9,
    "meaning_in_session": 5.9,
    "quote_length": 0.7,
    "turn_length": -0.2,
    "opens_turn": 1.0,
    "closes_exchange": 0.5,
    "prose": 1.0,
    "recap": -0.6,
    "tool": -1.6,
    "pasted": -1.1,
    "own_words": 3.7,
    "ruling": 2.0,
    "complaint": -3.0,
    "intent": -0.6,
}
# What is left of a match one passage further away.
WORD_FADE = 0.85
MEANING_FADE = 0.93
NEAREST = 150
# Unrelated texts come this near by chance.
CHANCE_COSINE = 0.15
RELATED_COSINE = 0.2
# A few words are a little like anything.
RELATED_COSINE_IF_SHORT = 0.33
PASTED_CHARACTERS = 800
ANSWER_CHARACTERS = 200
# In passages.
RESOLVED_WITHIN = 8
JUST_AHEAD = 0.01

_ASKS_FOR_OWN_WORDS = re.compile(
    r"\b(?:did i|i (?:say|said|tell|told|ask|asked|want|wanted|decide|decided|give|gave|pick|picked|choose|chose)"
    r"|my (?:rule|instruction|answer|reason|preference)|the user (?:say|said|tell|told|ask|asked|want|wanted))\b",
    re.IGNORECASE,
)
_COMPLAINT = re.compile(
    r"\?|\b(?:errors?|fail\w{0,4}|crash\w{0,3}|broken|bug|wrong|still|not working|doesn't|isn't|can't|hangs?)\b", re.I
)
_INTENT = re.compile(r"\b(?:let me|let's|i'll)\b", re.IGNORECASE)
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
    stretch: Stretch
    features: Mapping[str, float]
    score: float
    cosine: float
    # It has more to do with the question than being near something that has.
    is_related: bool
    # It is a question that is still being answered, often the very one that led to this search.
    is_pending: bool


def ranked(question: Question, stretches: Iterable[Stretch]) -> list[Hit]:
    """Returns the passages that bear on a question, best first."""
    cosines = question.cosines
    farthest = min(cosines.values(), default=0)
    floor = farthest if len(cosines) >= NEAREST else max(farthest, CHANCE_COSINE)
    hits: list[Hit] = []
    for _, group in groupby(sorted(stretches, key=_session), _session):
        own = [(one, [max(cosines.get(p.text_hash, 0) - floor, 0) for p in one]) for one in group]
        best = max(max(meanings) for _, meanings in own)
        hits += (
            hit for stretch, meanings in own for hit in _answers_first(list(_hits(question, stretch, meanings, best)))
        )
    related = (hit for hit in hits if hit.is_related)
    return sorted(related, key=lambda hit: (hit.is_pending, -hit.score, -hit.passage.turn_id))


def without_repeats(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Leaves out each passage whose words an earlier one's quote shows, even if they were said again elsewhere."""
    shown: set[str] = set()
    for hit in hits:
        if (passage := hit.passage).text_hash not in shown:
            first, last = reach(passage.start, passage.end, passage.turn_length)
            own_turn = (one for one in hit.stretch if one.turn_id == passage.turn_id)
            shown.update(one.text_hash for one in own_turn if first <= (one.start + one.end) // 2 <= last)
            yield hit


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
        is_ruling = by_person and place > 0 and is_terse(passage.text) and closing_question(stretch[place - 1].text)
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
            "ruling": wants_own_words and bool(is_ruling),
            "complaint": by_person and not wants_own_words and bool(_COMPLAINT.search(passage.text)),
            "intent": passage.turn_length < ANSWER_CHARACTERS and not by_person and bool(_INTENT.search(passage.text)),
        }
        cosine = question.cosines.get(passage.text_hash, 0)
        near_enough = RELATED_COSINE if len(passage.text) >= ANSWER_CHARACTERS else RELATED_COSINE_IF_SHORT
        is_related = features["words_in_exchange"] > 0 or cosine >= near_enough
        score = sum(WEIGHTS[name] * value for name, value in features.items())
        yield Hit(passage, stretch, features, score, cosine, is_related, place >= pending)


def _answers_first(hits: list[Hit]) -> list[Hit]:
    """Puts the best reply after a complaint just ahead of it, and a ruling just ahead of its question."""
    for place, hit in enumerate(hits):
        later = range(place + 1, min(place + 1 + RESOLVED_WITHIN, len(hits)))
        if hit.features["complaint"]:
            answers = [other for other in later if _is_substantial(hits[other].passage)]
        else:
            answers = [other for other in later[:1] if hits[other].features["ruling"]]
        if answers:
            best = max(answers, key=lambda other: hits[other].score)
            hits[best] = replace(
                hits[best],
                score=max(hits[best].score, hit.score + JUST_AHEAD),
                is_related=hits[best].is_related or hit.is_related,
            )
    return hits


def _is_substantial(passage: Passage) -> bool:
    return passage.kind is TurnKind.REPLY and passage.turn_length >= ANSWER_CHARACTERS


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
    answered = any(map(_is_substantial, since))
    return start if is_open and not answered else len(stretch)
