"""Finds notes that the folder itself shows to be stale: their last day has passed, or the work they await is done."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from app.domain.findings import Finding, FindingKind
from app.domain.memory import Memory, Texts
from app.engines.stale import SCORE
from app.engines.text import content_words, sentences

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_LAST_DAY = re.compile(
    r"(?:\b(?:until|till|due(?: by| on)?|deadline(?: is)?|expires(?: on)?)"
    r"|\b(?:must|needs? to|ha(?:s|ve) to)\b.{0,80}\bby"
    r"|\b(?:(?:is|are) (?:\w+ing|frozen|away|out)|freeze)\b.{0,60}\bthrough):? (?:[a-z]+day,? )?"
    rf"(?:(?P<iso>\d{{4}}-\d\d-\d\d)|(?P<spelled>(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}),? \d{{4}}))\b",
    re.IGNORECASE,
)
_HOLDS_NOW = re.compile(
    r"\b(?:is|are|must|will|should|needs?|ha(?:s|ve) to|do not|don['’]t|due|deadline|expires|freeze)\b"
    r"|^(?:no|never|avoid|hold|use|keep|skip|wait|only|frozen)\b",
    re.IGNORECASE,
)
_HISTORY = re.compile(r"^Why:|\b(?:was|were|had|did|used to|since then|now|e\.g)\b", re.IGNORECASE)
_OPEN = re.compile(
    r"^Status:\W*(?:not (?:yet )?(?:started|implemented)|planned|in progress|to ?do|pending|wip)\b.*", re.I | re.M
)
# A table's row or a bullet: what it is about, then straight away that it is done.
_DONE = re.compile(
    r"[|*+-]([^|:\n]{3,120})(?:[|:]| [—–-] )[^\w|]*(?:done|complete|completed|shipped|finished|merged|released)\b", re.I
)
_KINDS_OF_WORK = frozenset(content_words("phase plan step milestone project issue feature"))


def find_lapsed(memories: Mapping[int, Memory], texts: Texts, today: date) -> list[Finding]:
    done = {
        _subject(row[1]): f"{name}:{number}"
        for name, text in texts.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (row := _DONE.match(line))
    }
    found = []
    for place, one in memories.items():
        if lapse := next(_lapses(one, done, today), None):
            found.append(Finding(FindingKind.STALE, (place,), SCORE, (lapse[0],), lapse[1]))
    return found


def _lapses(memory: Memory, done: Mapping[frozenset[str], str], today: date) -> Iterator[tuple[str, str]]:
    subject = _subject(memory.note.heading.rpartition(" / ")[2])
    # One word, such as "Tests", names a part of any piece of work.
    if len(subject) > 1 and subject in done and (status := _OPEN.search(memory.note.text)):
        yield status[0], f"{done[subject]} has this work as done."
    ending = [
        (day, sentence)
        for line in memory.note.text.split("\n")
        for sentence in sentences(line)
        if _HOLDS_NOW.search(sentence) and not _HISTORY.search(sentence)
        for day in filter(None, map(_day, _LAST_DAY.finditer(sentence)))
    ]
    # A later date in the same note is usually an extension.
    if ending and (last := max(ending))[0] < today:
        yield last[1], f"{last[0]} has passed."


def _subject(title: str) -> frozenset[str]:
    return frozenset(content_words(title)) - _KINDS_OF_WORK


def _day(match: re.Match[str]) -> date | None:
    try:
        if match["iso"]:
            return date.fromisoformat(match["iso"])
        day, year = map(int, re.findall(r"\d+", match["spelled"]))
        month = next(number for number, name in enumerate(_MONTHS, 1) if name in match["spelled"].lower())
        return date(year, month, day)
    except ValueError:
        return None
