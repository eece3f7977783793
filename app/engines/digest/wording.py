"""Tells whether words can be read away from their conversation, and makes a line of them."""

import re

from app.domain.digest import DigestLine, LineSource
from app.domain.turns import Turn
from app.engines.monologue.topics import terms
from app.engines.redaction import redact
from app.engines.text import FENCED_CODE, shorten
from app.engines.traces import GONE

MAX_LINE = 240
MAX_QUESTION = 360

ITEM = re.compile(r"(?:[-*•]|\d{1,2}[.)]) ++")
_LINK = re.compile(r"\[([^\[\]\n]{1,200}+)\]\([^()\s]{1,400}+\)")
_DECORATION = re.compile(r"\*\*|[✅✓✔★]|^#{1,6} |\\$")
_POINTS_AWAY = re.compile(
    r"\b(?:above|below|the (?:first|second|third|last|other|former|latter|rest)\b(?! (?:time|cut|place))"
    r"|(?:this|that) one|the same (?:for|thing|with|way)|(?:option|approach|step|point|item|issue"
    r"|finding) #?(?:\d|[a-d])\b(?![\d'’])"
    r"|as well|pick up (?:where|from)|left off|your (?:plan|suggestion|recommendation|findings|proposal|idea))|“…”",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:it|its|them|they|these|those|that|both|here|there(?! (?:is|are|was|were)\b|['’]s)"
    r"|this(?! (?:project|repo|repository|app|codebase|library|package|tool|site)\b))\b",
    re.IGNORECASE,
)


def plain(markdown: str) -> str:
    """Returns a line without emphasis, link targets and ornaments. Code marks stay."""
    return _DECORATION.sub("", _LINK.sub(r"\1", markdown.strip())).strip()


def prose_lines(reply: str) -> list[str]:
    """Returns the lines of a reply that are neither code nor blank, with their indentation."""
    return [line for line in FENCED_CODE.sub("", reply).splitlines() if line.strip()]


def stands_alone(text: str, least_terms: int = 2) -> bool:
    """Says whether a text names its own subject: enough of it comes before any "it" or "these"."""
    if GONE in text or _POINTS_AWAY.search(text):
        return False
    pronoun = _PRONOUN.search(text)
    return len(terms(text)) >= least_terms and (not pronoun or len(terms(text[: pronoun.start()])) >= 2)


def line(source: LineSource, text: str, turn: Turn, question: str = "") -> DigestLine:
    return DigestLine(source, brief(text), turn.at, turn.session_id, turn.message_id, brief(question, MAX_QUESTION))


def brief(text: str, limit: int = MAX_LINE) -> str:
    """Returns a text redacted and cut to the length of a line, with no code mark left open."""
    short = shorten(redact(text[: 4 * limit]), limit)
    return "".join(short.rsplit("`", 1)) if short.count("`") % 2 else short
