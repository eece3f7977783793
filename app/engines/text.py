"""Splits texts into sentences and words, and hashes and shortens them."""

import hashlib
import re
from functools import lru_cache

_STOP_WORDS = """a about above after again all also always am an and any are aren't as at be because been before being
    below between both but by can can't cannot could did didn't do does doesn't doing don't done down during each else
    etc even ever every few for from get gets go goes going had has have having he her here him his how i i'd i'll i'm
    i've if in instead into is isn't it it's its just keep let let's like make makes may me might more most much must
    my need needs never new no nor not now of off ok okay on once one only or other our out over own per please
    prefer rather really remember same see she should shouldn't so some still such sure than that that's the their
    them then there these they thing things think this those through to too two under until up us use used uses
    using very via want was way we we'll we're were what when where which while who why will with without won't
    would yeah yes you you're your""".split()  # noqa: SIM905
STOP_WORDS = frozenset([*_STOP_WORDS, *(word.replace("'", "") for word in _STOP_WORDS if word.endswith("n't"))])

FENCED_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_WORD = re.compile(r"[^\W_]+(?:['.][^\W_]+)*")
_ABBREVIATION = r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\betc\.)(?<!\bcf\.)(?<!^\d\.)"
_CODE_OR_BREAK = re.compile(rf"`[^`]*`|((?<=[^\s.][.!?]){_ABBREVIATION}\s+|(?<=\w)\.{{2,}}\s+|(?<=[。！？]))")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def content_words(text: str) -> list[str]:
    """Returns the stems of a text's words, without the stop words."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Returns a word without its ending.

    It is crude on purpose: it only has to bring "commit", "commits" and "committed" together.
    """
    if len(word) <= 3 or not word.isalpha():
        return word
    root = re.sub(r"(?<=\w{3})(?:ing|ed|ies|es|(?<!s)s|e|y)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", root)


def sentences(line: str) -> list[str]:
    found, start = [], 0
    for match in _CODE_OR_BREAK.finditer(line):
        if match[1] is not None:
            found.append(line[start : match.start()])
            start = match.end()
    return [sentence.strip() for sentence in [*found, line[start:]] if sentence.strip()]


def opening_sentences(reply: str) -> str:
    """Returns the first two sentences of a reply's first line of prose."""
    prose = FENCED_CODE.sub("", reply).replace("**", "").strip("# \n")
    return " ".join(sentences(prose.partition("\n")[0])[:2])


def text_hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def identity(text: str) -> str:
    """Returns a hash that is equal for texts that differ only in spacing, the first letter's case or a closing stop."""
    plain = " ".join(text.split()).rstrip(".!")
    return text_hash(plain[:1].lower() + plain[1:])


def shorten(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0] + "…"
