"""Tells what the assistant is doing with its words: answering, hedging, asking or reporting."""

import re

from app.domain.monologue import Question
from app.engines.text import FENCED_CODE, sentences

OPENING_CHARACTERS = 700
CLOSING_CHARACTERS = 500
HEAVY_HEDGING = 0.6
# A reply with this many hedges in every hundred words counts as fully hedged.
FULL_HEDGES_PER_100 = 8
SHORT_REPLY_WORDS = 50
EXPLANATION_CHARACTERS = 500

_HEDGE = re.compile(
    r"\b(?:m(?:aybe|ight|ay (?:be|have|want|need|not|mean))|p(?:erhaps|ossibly|robably|resumably|otentially)|likely"
    r"|not (?:\w+ )?(?:sure|certain|clear)|un(?:clear|sure|certain)|could (?:also )?(?:be|mean)|hard to (?:say"
    r"|tell|know)"
    r"|i(?:'m| am|'d)? (?:think|guess|believe|suspect|assum)\w*|it (?:depends|seems|appears|'s possible)"
    r"|seems (?:to|like)"
    r"|(?:can't|cannot) (?:tell|be sure)|don't know|my (?:best )?guess|ambiguous|assuming|if you mean)\b"
)
_DID = (
    r"(?:done|added|fixed|updated|renamed|removed|deleted|created|implemented|refactored|changed|moved|committed|pushed"
    r"|wrote|written|ran|bumped|replaced|finished|completed|migrated|cleaned|formatted|reformatted|made|split|applied)"
)
_DONE = re.compile(
    rf"(?:^|[.!:\n])[^\w.!:\n]*+(?:all |i(?:'ve| have)? (?:also |now )?)?{_DID}\b"
    r"|\b(?:is|are) (?:now|done|complete|fixed|in place)\b|\bnow (?:works|passes)|\btests (?:\w+ )?pass"
)
_OPENS_AS_REPORT = re.compile(
    rf"\W*+(?:(?:perfect|great|excellent|ok)\W++)?(?:all |i(?:'ve| have)? (?:successfully )?)?"
    rf"(?:{_DID}|merged|opened|closed|published|posted|logged|stashed|reverted)\b"
    r"|.{0,60}\b(?:(?:is|are) (?:done|complete|fixed|merged|up)|created|completed?|merged)[.!:]"
)
_STATES_RESULT = re.compile(
    r"\b(?:is|are|(?:has|have) been) (?:now |all )?(?!not(?:ed|iced)|need|requir|plann|queu|schedul|acknowledg|block)"
    r"(?:\w{2,30}ed|(?:re)?(?:written|built)|made|split|set up|gone)\b|\w now \w{2,30}s\b"
)
_NOT_YET = re.compile(r"'ll\b|\b(?:will|would|once|after|when|until|if|let me|currently|right now)\b")
_UNFINISHED = re.compile(
    r"\b(?:still|remain\w*|not yet|todo|next|left to|so far|first (?:step|part)|couldn't|failing)\b"
)
_MOVING_ON = re.compile(
    r"\W*(?:(?:ok(?:ay)?|sure|alright|got it|on it|understood|will do|noted|great|good question)\W*)*"
    r"(?:$|(?:now |next,? |first,? )?(?:let me|let's|i'll|i will|i'm going to|\w{1,30}ing (?:on|the|it|that|now))\b)"
)
_ANSWERING = re.compile(r"^[^\w\n]*+(?:yes|no|yep|nope|not|because|correct|as for|to answer)\b", re.MULTILINE)
_POINTING = re.compile(r"\W*(?:it|that|there|they|about)\b")
_ROUTINE_QUESTION = re.compile(
    r"(?:(?:do you |would you )?(?:want|like) me to|would you like|shall i|should i (?:go|proceed|continue|commit|push)"
    r"|(?:is there )?anything|does (?:this|that)|sound good|looks? (?:good|right)|ready to|what(?:'s| is)? next"
    r"|how can i"
    r"|what (?:would you like|can i|do you want)|want to|make sense|thoughts)",
    re.IGNORECASE,
)


def prose(reply: str) -> str:
    """Returns a reply without its code and, if it is long, only its start and end.

    Those hold the verdict and the questions.
    """
    text = FENCED_CODE.sub("", reply) if "```" in reply else reply
    if len(text) > OPENING_CHARACTERS + CLOSING_CHARACTERS:
        text = f"{text[:OPENING_CHARACTERS]}\n{text[-CLOSING_CHARACTERS:]}"
    return text.replace("’", "'").replace("**", "")


def hedging(text: str) -> float:
    """Returns how much a reply hedges, from 0 to 1. Two hedges are never heavy, however short the reply."""
    expected = max(text.count(" ") + 1, SHORT_REPLY_WORDS) * FULL_HEDGES_PER_100 / 100
    return round(min(1.0, len(_HEDGE.findall(text.lower())) / expected), 2)


def most_hedged_sentence(text: str) -> str:
    found = [sentence for line in text.splitlines() for sentence in sentences(line)]
    return max(found, key=lambda sentence: len(_HEDGE.findall(sentence.lower())))


def claims_done(text: str) -> bool:
    lower = text.lower()
    return bool(_DONE.search(lower)) and not _UNFINISHED.search(lower)


def reports_done(opening: str) -> bool:
    """Says whether a reply opens as a report of finished work. Further on, such words are often about other things."""
    return bool(_OPENS_AS_REPORT.match(opening.lower().replace("’", "'")))


def states_result(reply: str) -> bool:
    """Says whether a short reply tells how things now are, as "The footer is renamed" does, and promises nothing."""
    lower = reply.lower().replace("’", "'")
    return bool(_STATES_RESULT.search(lower)) and not (_NOT_YET.search(lower) or _UNFINISHED.search(lower))


def answers(question: Question, reply: str, *, same_exchange: bool) -> bool:
    """Says whether a reply answers a question.

    In doubt it does: an answer rarely repeats its question's words, and a false alarm costs more than a miss.
    """
    lower = reply.lower().replace("’", "'")
    if len(lower) >= EXPLANATION_CHARACTERS:
        return (same_exchange and question.alone) or _covers(question, lower)
    said = [s for line in lower.splitlines() for s in sentences(line) if not _MOVING_ON.match(s)]
    stated = [sentence for sentence in said if not _DONE.search(sentence)]
    if same_exchange and stated and (question.alone or _POINTING.match(lower) or _ANSWERING.search("\n".join(stated))):
        return True
    return bool(said) and _covers(question, " ".join(said))


def open_questions(text: str) -> list[str]:
    """Returns the questions at the end of a reply that the assistant needs answered.

    Most replies end on an offer to go on, which leaves nothing open.
    """
    closing = [line.strip("-*> ") for line in text[-CLOSING_CHARACTERS:].splitlines()[-4:] if "?" in line]
    asked = (sentence for line in closing for sentence in sentences(line) if sentence.endswith("?"))
    return [q for q in asked if len(q.split()) >= 4 and (" or " in q or not _ROUTINE_QUESTION.match(q))][-2:]


def _covers(question: Question, lower: str) -> bool:
    return 3 * sum(term in lower for term in question.said.terms) >= len(question.said.terms)
