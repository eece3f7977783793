"""Removes secrets from text before it is stored."""

import re
from collections.abc import Callable, Iterator

from app.engines import secret_shapes as shapes

MASK = "[redacted]"
MOST_NESTED_LABELS = 4
# How many characters may lie between a secret and the word that names it.
REACH_AFTER = 50
REACH_BEFORE = 25
LONGEST_WORD = 160

_RANDOM_RUN = re.compile(r"(?<![\w+/-])[A-Za-z0-9+/_-]{32,}={0,2}")
_WORD = re.compile(r"(?<![\w+/!#$%^&*.-])[A-Za-z0-9+/!#$%^&*_-]{8,}+(?!\.\w|\()")
_PIECES = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_SERIAL = re.compile(r"(?:0x)?[0-9a-fA-F-]{20,}|[a-z0-9]{20,}|[A-Z0-9]{4,}(?:-[A-Z0-9]{4,}){3,}")
_HUMAN_PASSWORD = re.compile(
    r"(?=.*[a-z])(?=.*[A-Z])(?!.*[/_-])(?:(?=.*\d).*[!#$%^&*]|(?=.*\d\d).*|(?=.*[!#$%^&]).*\d)"
)
_PATH = re.compile(r"/[A-Za-z][a-z]{2,}[/.]|[a-z]{3}[_-][a-z]{3}")


def holds_secrets(subject: str) -> bool:
    """Says whether a file or command is one whose output is mostly secrets.

    Those are of shapes that no pattern could be trusted to know.
    """
    return bool(shapes.SECRET_STORE.search(subject))


def redact(text: str) -> str:
    """Returns the text with each secret masked.

    Each pattern is tried only if a far cheaper test shows that it could match.
    """
    long_words = [word for word in text.split() if len(word) >= shapes.SHORTEST_TOKEN]
    if "-----BEGIN" in text or (long_words and shapes.TOKENS.search(" ".join(long_words))):
        text = shapes.TOKENS.sub(MASK, text)
    if hints := set(filter(text.lower().__contains__, shapes.HINTS)):
        text = _replace(text, _starts(text, shapes.CERTAIN_HINTS, hints), shapes.CERTAIN_VALUE, _mask_certain)
        text = _replace(text, _starts(text, shapes.NAME_HINTS, hints), shapes.NAMED_VALUE, _mask_named)
    if any(_looks_random(run) for word in long_words if len(word) >= 32 for run in _RANDOM_RUN.findall(word)):
        text = _RANDOM_RUN.sub(lambda match: MASK if _looks_random(match[0]) else match[0], text)
    return _mask_nearby(text, _starts(text, shapes.NEARBY_HINTS, hints)) if hints else text


def _starts(text: str, hints: dict[str, int], present: set[str]) -> list[int]:
    if present.isdisjoint(hints):
        return []
    # The dotted capital is the one letter that `lower` makes longer.
    lowered, starts = text.replace("İ", "I").lower(), set[int]()
    for hint in present & hints.keys():
        at = -1
        while (at := lowered.find(hint, at + 1)) >= 0:
            starts.update(range(max(at - hints[hint], 0), at + 1))
    return sorted(starts)


def _replace(text: str, starts: list[int], pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> str:
    pieces, done = list[str](), 0
    for start in starts:
        if start >= done and (match := pattern.match(text, start)):
            pieces += text[done:start], replace(match)
            done = match.end()
    return "".join(pieces) + text[done:]


def _mask_certain(match: re.Match[str]) -> str:
    return match["label"] + MASK


def _mask_named(match: re.Match[str], depth: int = 0) -> str:
    """Masks the value after a secret's name, if it looks like a secret.

    "The token is refreshed hourly" and `token = os.environ[...]` name a secret without holding one.
    """
    label, raw = match["label"], match["value"]
    value = raw.strip("\\\"'`").rstrip(".:)")
    quoted = raw[0] in "\\\"'`"
    mixed = bool(re.search(r"[^\W\d]", value) and re.search(r"[\d!@#%^&*+]", value))
    password = bool(match["password"])
    unbroken = value.isalpha() and value[1:].islower()
    if shapes.REFERENCE.match(value):
        secret = _is_scrambled(value, 10)
    elif match["header"]:
        secret = len(value) >= 12
    elif match["assigned"]:
        shortest = 6 if mixed else 8 if quoted else 16
        secret = password or label.endswith("=") or ((mixed or quoted or unbroken) and len(value) >= shortest)
    elif match["told"]:
        chosen = quoted or mixed or (unbroken and len(value) >= 9 and not shapes.DESCRIPTION.search(value))
        secret = (password and chosen) or (mixed and len(value) >= 12) or len(value) >= 20
    else:
        secret = (mixed and len(value) >= (8 if password else 16)) or (unbroken and len(value) >= 20)
    if secret or depth == MOST_NESTED_LABELS:
        return label + MASK
    # What is left alone may itself hold a label, as in "token: password=…".
    return label + shapes.NAMED_VALUE.sub(lambda inner: _mask_named(inner, depth + 1), raw)


def _mask_nearby(text: str, starts: list[int]) -> str:
    pieces, done = list[str](), 0
    for start, end in sorted(set(_secrets_near_names(text, starts))):
        if start >= done:
            pieces += text[done:start], MASK
            done = end
    return "".join(pieces) + text[done:]


def _secrets_near_names(text: str, starts: list[int]) -> Iterator[tuple[int, int]]:
    for start in starts:
        if not (name := shapes.NEARBY_NAME.match(text, start)):
            continue
        for word in _WORD.finditer(
            text, max(start - REACH_BEFORE - LONGEST_WORD, 0), start + REACH_AFTER + LONGEST_WORD
        ):
            if word.start() > name.end() + REACH_AFTER:
                break
            if (
                word.end() >= start - REACH_BEFORE
                and _is_meaningless(word[0].strip("*"), bool(name["password"]))
                and not shapes.HARMLESS_LABEL.search(text, max(word.start() - 15, 0), word.start())
            ):
                yield word.span()


def _is_meaningless(word: str, password: bool) -> bool:
    if word.isalpha() or not re.search(r"[A-Za-z]", word):
        return False
    if password:
        return _is_scrambled(word, 10) or bool(_HUMAN_PASSWORD.fullmatch(word) or _SERIAL.fullmatch(word))
    return _is_scrambled(word, 16) or bool(_SERIAL.fullmatch(word))


def _is_scrambled(word: str, shortest: int) -> bool:
    return len(word) >= shortest and not _PATH.search(word) and _looks_random(word)


def _looks_random(run: str) -> bool:
    """Says whether a run of characters looks like a key.

    Keys switch between cases and digits every few characters; names, paths and commit hashes do not.
    """
    if not (re.search("[a-z]", run) and re.search("[A-Z]", run)) or re.search(r"[0-9a-f]{8}-[0-9a-f]{4}", run):
        return False
    piece_length = len(run) / len(_PIECES.findall(run))
    # Chance leaves a key without digits, or with what looks like a word in it, now and then.
    doubtful = len(run) < 20 or not re.search(r"\d", run) or re.search("[a-z]{9}", run)
    return piece_length < (2.7 if doubtful else 3.5)
