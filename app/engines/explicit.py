"""Finds what a person asked, in so many words, to have remembered. This needs no model."""

import re
from collections.abc import Iterator

from app.domain.turns import Turn, TurnKind
from app.engines.clauses import Clause, statements, with_reasons, without_opener
from app.engines.errands import without_errand
from app.engines.foreign_requests import Request, foreign_request
from app.engines.signals import is_temporary

_CLAUSE_START = r"(?:^|[,;:(]\s*|\s[-–—]\s|\b(?:and|but|also|please|pls|just|so|btw|(?:want|need) you to)\s+)"
_REMEMBER = re.compile(
    _CLAUSE_START
    + r"(?:(?:can|could|would|will) you (?:please )?(?P<polite>remember)(?= that\b| to\b|:)|(?:always )?remember"
    r"|(?:keep|bear) in mind|for future reference|note for (?:the )?future|(?:add|save) (?:this )?to (?:your )?memory"
    r"|(?:new|standing|house) (?:rule|orders?)(?=:))"
    r"(?P<this> (?:this|that)(?= for\b|[:,]))?(?: for (?:the )?(?:future|next time|later)(?: sessions)?)?"
    r"(?P<joint>\s*[:,–—-]\s*(?:that )?| that | to | )(?P<fact>\S.*)",
    re.IGNORECASE,
)
_REMEMBER_THAT = re.compile(
    r"(?:^|[,;]\s*|\s[-–—]\s)(?:please |so |and )?remember (?:that|this|it)(?: please)?[.!]*$", re.I
)
_RECOLLECTION = re.compile(r"(?:when|how|what|why|where|who|if|whether|me|it|this|that|earlier|yesterday)\b", re.I)
_FEATURE = re.compile(r"\b(?:should|must|will|would|to|can|it|they|i|we|doesn't|don't)\s", re.IGNORECASE)
_STANDING = re.compile(r"\b(?:from now on|going forwards?|from here on(?: out)?|in (?:all )?future sessions)\b", re.I)
_STANDING_OPENS = re.compile(_CLAUSE_START + rf"(?P<cue>{_STANDING.pattern})[,:]?\s+(?P<fact>\S.*)", re.IGNORECASE)
_ABOUT_THE_PRODUCT = re.compile(
    r"the (?:\w+ )?(?:app|button|screen|page|dialog|form|list|filter|menu) (?:should|must|has to|needs to|will)\b", re.I
)
_STANDING_RULE = re.compile(rf"\bfrom now on\b|^(?:always|never|use|don'?t|do not|we)\b.*{_STANDING.pattern}", re.I)


def explicit_clauses(turn: Turn) -> Iterator[Clause]:
    if turn.kind is TurnKind.ANSWER:
        return
    previous = ""
    for line in statements(turn.text):
        for sentence in with_reasons(line):
            if request := _request(without_opener(sentence)):
                text = without_opener(request.text or previous)
                quote = sentence if request.text else f"{previous} {sentence}"
                if _is_a_statement(text) and not is_temporary(quote):
                    yield Clause(without_errand(text), quote)
            previous = sentence


def _request(sentence: str) -> Request | None:
    if closing := _REMEMBER_THAT.search(sentence):
        return Request(sentence[: closing.start()])
    text = _requested(sentence)
    return Request(text) if text else foreign_request(sentence)


def _requested(sentence: str) -> str:
    if match := _REMEMBER.search(sentence):
        bare = match["joint"] == " "
        # "The dialog should open and remember the last folder" asks for a feature.
        clause = re.split("[,;:]", sentence[: match.start()])[-1]
        feature = bare and match[0].startswith("and") and _FEATURE.search(clause)
        if feature or match["fact"].startswith("and ") or (bare and _RECOLLECTION.match(match["fact"])):
            return ""
        return match["fact"].rstrip("?") if match["polite"] else match["fact"]
    if match := _STANDING_OPENS.search(sentence):
        return "" if _ABOUT_THE_PRODUCT.match(match["fact"]) else match["fact"]
    return sentence if _STANDING_RULE.search(sentence) else ""


def _is_a_statement(text: str) -> bool:
    return (len(text.split()) >= 2 or (len(text) >= 4 and not text.isascii())) and not text.endswith(("?", "？"))
