"""Finds what a piece of talk is about."""

import re

from app.domain.monologue import Remark
from app.domain.turns import Turn
from app.engines.text import content_words, shorten

MAX_REMARK = 200
MAX_ENTITIES_PER_TURN = 6

# Any two coding sessions share these, so they are no sign of a shared topic.
EVERYDAY = frozenset(
    content_words(
        """actually add already another anything ask back bad better big bit broken bug call change check code come
        continue correct create current currently different directly ensure error everything fail failure file fine
        finish first fix forgot found full give goal good got great guess happen help hmm idea implement issue know
        last later line look lot made maybe mean mentioned move next nope nothing part point possible pretty problem
        put question quick right run said say seem show simple something sorry start stop take tell thanks time today
        told try update wait well what's work working wrong yep yet"""
    )
)
_URL = re.compile(r"https?://\S+")
_ENTITY = re.compile(
    r"`(?![0-9a-f]{7,}`)([A-Za-z_.][\w./-]{2,40})(?:\(\))?`"
    r"|(?<![\w/.-])((?:[\w.-]+/)*[\w-]{2,}\.[a-z]{1,5}|[A-Z]{2,6}-\d+|[A-Za-z]*[a-z][A-Z]\w+|[A-Za-z]+(?:_[A-Za-z\d]+)+)\b"
)
_TICKET = re.compile(r"\b([A-Za-z]{2,6})-(\d{1,7})\b")
_DOING = frozenset(content_words("build write remove"))
_PROPER_NAME = re.compile(r"(?<!\S)[a-z]+,? ([A-Z][a-z]{2,})\b(?! [A-Z])")


def terms(text: str) -> frozenset[str]:
    """Returns the stems that say what a text is about, without everyday words, numbers and addresses."""
    found = content_words(_URL.sub("", text))
    return frozenset(term for term in found if len(term) > 1 and term not in EVERYDAY and not term.isdigit())


def matter(text: str) -> frozenset[str]:
    """Returns the terms that tell one job from another: tickets with their numbers, and no verb that any job has."""
    return terms(_TICKET.sub(r"\1\2", text)) - _DOING


def remark(text: str, turn: Turn) -> Remark:
    short = shorten(text[: 2 * MAX_REMARK], MAX_REMARK)
    return Remark(short, terms(short), turn.message_id, turn.session_id, turn.at)


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """Returns the share of the smaller set that the other has too."""
    return len(first & second) / max(min(len(first), len(second)), 1)


def entities(text: str) -> list[str]:
    """Returns the files, identifiers and tickets that a text names."""
    found = ("".join(groups) for groups in _ENTITY.findall(_URL.sub("", text)))
    names = (file_name(name) if "." in file_name(name) else name for name in found)
    return list(dict.fromkeys(names))[:MAX_ENTITIES_PER_TURN]


def proper_names(text: str) -> list[str]:
    """Returns the capitalised words inside sentences.

    It is for a person's words only: an assistant capitalises its headings too.
    """
    return list(dict.fromkeys(_PROPER_NAME.findall(text)))[:MAX_ENTITIES_PER_TURN]


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
