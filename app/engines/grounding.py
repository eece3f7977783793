"""Checks a language model's quotes against what was really said."""

import re
from collections.abc import Sequence

from app.domain.facts import Category, Evidence, Speaker, Statement, Status
from app.domain.turns import PERSON_KINDS, Turn, TurnKind
from app.engines import extraction, signals
from app.engines.abridging import spoken
from app.engines.pasted import typed_paragraphs
from app.engines.text import content_words

MIN_QUOTE_CHARACTERS = 8
MAX_FACT_CHARACTERS = 500
SHARED_WORDS = 2
FIRM, UNCONFIRMED = 0.9, 0.6
SIGNIFICANCE = 0.5

_ASSISTANT_KINDS = (TurnKind.REPLY, TurnKind.PLAN)
_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")
_SENTENCE_END = re.compile(r"[.!?]\s|\n")


def grounded(text: str, quote: str, category: Category, turns: Sequence[Turn]) -> Statement | None:
    """Returns a model's fact as a statement, with the turn that holds its quote as evidence.

    Returns None if nobody said the quote, or if it was meant for that occasion only.
    """
    text = " ".join(text.split())
    # The person's turns first: the assistant often repeats them.
    for turn in sorted(turns, key=lambda turn: turn.kind not in PERSON_KINDS):
        if span := locate(quote, spoken(turn)):
            break
    else:
        return None
    said, sentence = spoken(turn)[span], _sentences_around(spoken(turn), span)
    if not 0 < len(text) <= MAX_FACT_CHARACTERS or signals.is_one_off(text) or signals.is_one_off(sentence):
        return None
    question = turn.context if turn.kind is TurnKind.ANSWER else ""
    evidence = Evidence(_speaker(turn, said), said, turn.at, turn.session_id, turn.message_id, question)
    firm = evidence.speaker is Speaker.USER and extraction.may_activate(text) and _bears_on(f"{question} {said}", text)
    corrects = evidence.speaker is Speaker.USER and extraction.is_correction(turn)
    return Statement(
        text,
        (evidence,),
        Status.ACTIVE if firm else Status.CANDIDATE,
        FIRM if firm else UNCONFIRMED,
        signals.significance(SIGNIFICANCE, said, correction=corrects),
        category=category,
    )


def locate(quote: str, text: str) -> slice | None:
    """Finds where the text has the quote, give or take spacing, case, emphasis and the style of quotation marks."""
    wanted, _ = _bare(quote.strip().strip('"“”.…'))
    held, places = _bare(text)
    at = held.find(wanted)
    if not wanted or at < 0 or (len(wanted) < MIN_QUOTE_CHARACTERS and wanted != held.strip(".")):
        return None
    start, stop = places[at], places[at + len(wanted) - 1] + 1
    # Keeps whole a piece of code that opens or closes the quote.
    return slice(start - (text[start - 1 : start] == "`"), stop + (text[stop : stop + 1] == "`"))


def overlap(first: str, second: str) -> bool:
    """Says whether either quote holds the other."""
    return bool(locate(first, second) or locate(second, first))


def _bare(text: str) -> tuple[str, list[int]]:
    places = [place for place, character in enumerate(text) if not (character.isspace() or character in "*`")]
    return "".join(text[place].lower()[0] for place in places).translate(_PLAIN), places


def _sentences_around(text: str, span: slice) -> str:
    """Returns the whole sentences that a span lies in.

    A model may quote "skip the tests" and leave out "just this once".
    """
    start = max((end.end() for end in _SENTENCE_END.finditer(text, 0, span.start)), default=0)
    end = _SENTENCE_END.search(text, span.stop - 1)
    return text[start : end.end() if end else None]


def _speaker(turn: Turn, quote: str) -> Speaker:
    if turn.kind in _ASSISTANT_KINDS:
        return Speaker.ASSISTANT
    typed = " ".join(line for paragraph in typed_paragraphs(turn.text) for line in paragraph)
    # What a person pasted is not what they said.
    return Speaker.USER if turn.kind in PERSON_KINDS and locate(quote, typed) else Speaker.TOOL


def _bears_on(quote: str, text: str) -> bool:
    """Says whether a quote shares enough words with a fact to support it.

    "Yes, do that" is really in the transcript, and is evidence for anything.
    """
    words = set(content_words(quote))
    return bool(words) and len(words.intersection(content_words(text))) >= min(SHARED_WORDS, len(words))
