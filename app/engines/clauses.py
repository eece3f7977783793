"""Cuts a person's turn into the clauses that could each be a lasting fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.domain.turns import Turn, TurnKind
from app.engines.errands import without_errand
from app.engines.pasted import typed_paragraphs
from app.engines.text import sentences

MIN_WORDS = 3
MAX_WORDS = 70
MAX_SHORT_ANSWER_WORDS = 6
WRAPPED_LINE_LENGTH = 55

_BULLET = re.compile(r"(?:[-*•]|\d+[.)])\s+")
_LEAD_IN = re.compile(
    r"(?=.{0,80}$).*\b(?:don['’]?t|not|never|always|avoid|must|should|remember|rules?|now on|going forward)\b.*:",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:(?:ok(?:ay)?|yes|yeah|yep|yup|oh|ah|hm+|so|and|also|but|btw|fyi|well|alright|by the way|one more thing"
    r"|please)\b(?![-'’])[\s,.!:]+|(?:no|nope|right|wait|great|thanks|cool|good|actually|again)\s*(?:[,.!:]|\s-)+\s*)+",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"(?:it|it['’]s|they|they['’]re|that['’]s|that is|(?:this|that) (?:is|was|will|would|way|should|means)"
    r"|because|since|otherwise|which)\b",
    re.IGNORECASE,
)
_TRAILING_REQUEST = re.compile(
    r"(?:[,;]|\s-)?(?<!\s)\s++(?:(?:so|and|but)\s+)?(?:can|could|would) (?:you|we)\b.*|,\s*(?:right|ok(?:ay)?|no)\?$",
    re.IGNORECASE,
)
_BARE_QUESTION = re.compile(
    r"(?:what|why|how|where|when|which|who|is|are|was|were|do|does|did|can|could|should|would|will|have|has|any)\b",
    re.IGNORECASE,
)
_OPEN_QUESTION = re.compile(r"(?:which|what|where|how)\b.{10,200}\?$|.{10,200} or .{1,60}\?$", re.IGNORECASE)
_GIVES_A_ROLE = re.compile(r"\s*+You are (?:an?|the) \w")
_PERSONAL = re.compile(
    r"`|\b(?:i|me|my|please|remember|now on|let['’]s|here|this (?:repo\w*|project|codebase))\b", re.IGNORECASE
)
_NO_ANSWER = re.compile(r"(?:y|yes|yeah|yep|yup|no|ok|okay|sure|go|do|proceed|continue|option|both|\w)\b", re.I)


@dataclass(frozen=True, slots=True)
class Clause:
    """A piece of what a person typed that could be a fact, with their exact words as `quote`."""

    # Stands alone: without "ok so" or an errand, with the sentence that a leading "it" points to.
    text: str
    quote: str
    question: str = ""
    # It stands among other polished sentences that address nobody, as in a document that is being dictated.
    is_prose: bool = False


def clauses(turn: Turn, previous_reply: str = "") -> list[Clause]:
    """Returns the clauses of a person's turn.

    A short answer is joined to the question that `previous_reply` ends on.
    """
    if turn.kind is TurnKind.ANSWER:
        return [_answer(turn.context, turn.text)]
    question = _closing_question(previous_reply)
    answer = turn.text.strip()
    if question and len(answer.split()) <= MAX_SHORT_ANSWER_WORDS and "?" not in answer:
        return [*_typed_clauses(answer)] + ([] if _NO_ANSWER.match(answer) else [_answer(question, answer)])
    return list(_typed_clauses(turn.text))


def without_opener(sentence: str) -> str:
    """Returns a sentence without leading filler such as "ok so" or "thanks,"."""
    match = _OPENER.match(sentence)
    return sentence[match.end() :] if match else sentence


def statements(prompt: str) -> Iterator[list[str]]:
    """Yields the sentences of each typed line. Wrapped lines are joined, and a bullet gets its list's lead-in."""
    lead_in = ""
    for paragraph in typed_paragraphs(prompt):
        for line in _unwrapped(paragraph):
            bullet = _BULLET.match(line)
            found = sentences(line[bullet.end() :] if bullet else line)
            if not found:
                continue
            if lead_in and (bullet or len(lead_in.split()) <= 4):
                found[0] = f"{lead_in} {found[0]}"
            if not bullet:
                lead_in = found[-1] if _LEAD_IN.fullmatch(found[-1]) else ""
            yield [sentence for sentence in found if not sentence.endswith(":")]


def _typed_clauses(prompt: str) -> Iterator[Clause]:
    # All that follows such an opening is for the one job, or for another model.
    for line in () if _GIVES_A_ROLE.match(prompt) else statements(prompt):
        quotes = with_reasons(line)
        is_prose = len(quotes) > 1 and all(_is_polished(quote) for quote in quotes)
        for quote in quotes:
            text = without_opener(quote)
            if text.endswith("?"):
                if _BARE_QUESTION.match(text):
                    continue
                text = _TRAILING_REQUEST.sub("", text)
            if MIN_WORDS <= len(text.split()) <= MAX_WORDS:
                yield Clause(without_errand(text), quote, is_prose=is_prose)


def _is_polished(sentence: str) -> bool:
    is_plain = sentence == without_opener(sentence) and not _PERSONAL.search(sentence)
    return is_plain and sentence[0].isupper() and sentence.endswith(".")


def with_reasons(line: list[str]) -> list[str]:
    """Joins each sentence that points back to the one before it.

    "Don't amend commits." and "It breaks the review tool." are not whole without each other.
    """
    joined: list[str] = []
    for sentence in line:
        continues = joined and _POINTS_BACK.match(sentence) and "?" not in joined[-1][-1] + sentence[-1]
        if continues and len(f"{joined[-1]} {sentence}".split()) <= MAX_WORDS:
            joined[-1] += (" " if joined[-1][-1] in ".!" else ". ") + sentence
        else:
            joined.append(sentence)
    return joined


def _unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        wrapped = joined and len(joined[-1]) >= WRAPPED_LINE_LENGTH and joined[-1][-1] not in ".!?:"
        if wrapped and line[:1].islower():
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _closing_question(reply: str) -> str:
    last = sentences(reply.strip().rpartition("\n")[2].replace("**", ""))[-1:]
    return last[0] if last and _OPEN_QUESTION.match(last[0]) else ""


def _answer(question: str, answer: str) -> Clause:
    chosen = answer.replace("(Recommended)", "").strip()
    return Clause(f"{question} → {chosen}", answer, question)
