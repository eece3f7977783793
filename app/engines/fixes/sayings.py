"""Finds the sentences in which an agent says why something failed, or what put it right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.fixes.likeness import Error
from app.engines.text import STOP_WORDS, sentences, shorten, stem

MAX_SENTENCE = 320
MAX_SENTENCES = 40
SHORT_BLOCK = 2
NAMING_WORDS = 2

_CAUSE = re.compile(
    r"\b(?:because|cause[ds]?|causing|due to|culprit|the reason|that's why|turns out|comes? from|found (?:it|the)"
    r"|(?:issue|problem|bug|error|failure)s?\W{0,3}(?::|(?:here )?(?:is|was|are|were)\b)|there's the|(?:see|understand)"
    r" the (?:issue|problem))",
    re.IGNORECASE,
)
_LACK = re.compile(
    r"n't\b|\b(?:not|never|no longer|needs?|requires?|expects?|missing|stale|outdated|wrong|instead of|rather than|only"
    r"|still|without|but|so|since|must|changed|renamed|removed|moved|mismatch|corrupt\w{0,4}|already|too|harmless)\b",
    re.IGNORECASE,
)
_FIX = re.compile(
    r"\b(?:fix(?:ed|es)?|solution|resolved|solved|workaround|switched|replaced|cleared|changed|updated|added|removed"
    r"|now (?:works?|pass(?:es)?|uses?)|works now|passing|did the trick)\b",
    re.IGNORECASE,
)
_DONE = re.compile(
    r"(?<!not )(?<!n't )(?<!be )\b(?:fixed|resolved|solved)\b|\bfix (?:works|worked|was|is in)"
    r"|\bnow (?:works|passes)|\bworks now|did the trick",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"(?:(?:now|first|next|ok|okay|good|so)\W{1,3})?(?:let me|let's|i'll|i will|i need to|i'm going to) "
    r"(?:\w{1,9}ly |also |first |now )?(?:check|look|see|read|find|investigate|examine|verify|search|run|dig|trace"
    r"|try a different|understand|start|confirm|test|inspect|explore|review|re-?run|take|commit"
    r"|fix (?:it|this|that)\W)",
    re.IGNORECASE,
)
_UNSURE = re.compile(r"\b(?:might|maybe|perhaps|could be|possibly|not sure|want me to|would you|shall i)\b|\?$", re.I)
_GIVES_UP = re.compile(
    r"\b(?:could|can|was)(?:n't| ?not|'t) (?:able to )?(?:fix|find (?:the|a) (?:root )?cause|reproduce|resolve|solve)"
    r"|\bunable to (?:fix|reproduce|resolve|solve)|\bstill (?:fails|failing|broken)|\bnot (?:yet )?(?:fixed|resolved)",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"^(?:#{1,6}|[-*•>]|\d{1,2}[.)])\s++|\*\*")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]{1,300}\)")
_DECORATION = re.compile(r"[─━═]{3}|^\W*+$|^\|")
# Some scripts put no space before or after a Latin word.
_PIECE = re.compile(r"[a-zà-ɏ]{3,}|[^\W\d_a-zà-ɏ]{3,}")


@dataclass(frozen=True, slots=True)
class Saying:
    """A sentence of a reply, and how much it has to do with an error."""

    text: str
    names_cause: bool
    names_lack: bool
    names_fix: bool
    # How many of the error's own words it has.
    shared: int
    # It only says what the agent will look at next, asks, or guesses.
    is_idle: bool

    @property
    def weight(self) -> float:
        told = 2 * self.names_cause + self.names_lack + self.names_fix + 0.7 * min(self.shared, 3)
        return told - 3 * self.is_idle


def sayings(reply: str, error: Error) -> list[Saying]:
    wanted = _stems(" ".join(error.words))
    found = []
    for text in _sentences(reply):
        cause, lack, fix = (bool(pattern.search(text)) for pattern in (_CAUSE, _LACK, _FIX))
        idle = bool(_ANNOUNCES.match(text) or _UNSURE.search(text))
        found.append(Saying(text, cause, lack, fix, len(wanted & _stems(text)), idle))
        if len(found) == MAX_SENTENCES:
            break
    return found


def explains(reply: str, error: Error, *, by_name: bool = False) -> bool:
    """Says whether a reply names a cause, or what is amiss with something that the error names.

    In any language, a statement in several of the error's words will do. With `by_name`, a cause must have one.
    """
    told = [one for one in sayings(reply, error) if not one.is_idle]
    if by_name and not any(one.shared for one in told):
        return False
    return any(one.names_cause or one.shared + (one.names_lack or one.names_fix) >= NAMING_WORDS for one in told)


def diagnoses(reply: str, error: Error) -> bool:
    """Says whether a reply explains an error so plainly in the error's own words that it can be about nothing else."""
    told = [one for one in sayings(reply, error) if not one.is_idle]
    is_named = any(one.shared >= NAMING_WORDS for one in told)
    return is_named and any(one.names_cause or (one.names_lack and one.shared) for one in told) and not gives_up(reply)


def claims_a_fix(reply: str, error: Error) -> bool:
    told = sayings(reply, error)
    return any(_DONE.search(one.text) and not one.is_idle for one in told) and any(one.shared for one in told)


def gives_up(reply: str) -> bool:
    return bool(_GIVES_UP.search(reply))


def _stems(text: str) -> set[str]:
    return {stem(word) for word in _PIECE.findall(text.lower()) if word not in STOP_WORDS}


def _sentences(reply: str) -> Iterator[str]:
    """Yields a reply's sentences and its short blocks of code, without Markdown's marks."""
    for place, part in enumerate(reply.split("```")):
        if place % 2:
            code = part.partition("\n")[2].strip().splitlines()
            yield from (shorten(f"`{line}`", MAX_SENTENCE) for line in code if len(code) <= SHORT_BLOCK)
            continue
        for line in part.splitlines():
            if not _DECORATION.search(line):
                yield from (
                    shorten(one, MAX_SENTENCE) for one in sentences(_LINK.sub(r"\1", _MARKUP.sub("", line.strip())))
                )
