"""Reads whether the words around a name say that the thing is there."""

import re
from enum import IntEnum
from functools import lru_cache

from app.engines.references import cues
from app.engines.references.layout import CONTEXT_CHARACTERS, Line
from app.engines.signals import is_negated

# How far from a name a word still speaks of it.
NEAR = 70

_NAMES = re.compile(r"`[^`]*+`|\]\([^()]*+\)|(?<![\w./-])[\w-]*+(?:/|\.(?=\w{2}))(?:[\w/-]|\.(?=\w))*+")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bex)[.!?]\*{0,2}\s|[。！？]")
_CLAUSE_END = re.compile(r"[;:|—–]\s|\s--?\s|,\s(?!§|or\b|and §|$)")


class Tone(IntEnum):
    """How much a mention claims."""

    # It is gone, forbidden, optional or still to come.
    NOTHING = 0
    # It is an example, an output or somewhere else, so it is dead only if git once had it.
    LITTLE = 1
    EXISTS = 2


def around(line: Line, start: int, end: int) -> tuple[str, str]:
    """Returns the sentence before and after some columns of a line, with § for each other name."""
    covered = _covered(line.text)
    before = covered[max(0, start - CONTEXT_CHARACTERS) : start].rstrip("§[*")
    after = covered[end : end + CONTEXT_CHARACTERS].lstrip("§]*")
    return (
        _tidied(_SENTENCE_END.split(f"{_covered(line.before)} {before}")[-1]),
        _tidied(_SENTENCE_END.split(f"{after} {_covered(line.after)}", 1)[0]),
    )


def tone_at(line: Line, start: int, end: int, *, is_note: bool = False) -> Tone:
    """Returns how much a line claims of what stands between two of its columns."""
    before, after = around(line, start, end)
    sentence, clause = f"{before}§{after}", _CLAUSE_END.split(before)[-1][-NEAR:]
    if is_note and (cues.TELLING.search(sentence) or is_negated(f"{before} {re.split('[,;] ', after)[0]}")):
        return Tone.NOTHING
    if (
        cues.GONE_BEFORE.search(f"{clause}§")
        or cues.GONE_AFTER.search(after[:NEAR])
        or cues.UNSURE.search(sentence)
        or (is_negated(clause) and not cues.STILL_THERE.search(clause))
        or cues.MAKES.search(before[-NEAR:])
        or "❌" in before
        or cues.OTHER_REPOSITORY.search(f"{_masked(line.before)} {before}§{after[:NEAR]}")
    ):
        return Tone.NOTHING
    earlier = f"{line.before} {line.text[max(0, start - CONTEXT_CHARACTERS) : start]}"
    is_loose = (
        cues.EXAMPLE.search(before)
        or cues.OUTPUT.search(before[-NEAR:])
        or cues.IS_OUTPUT.search(after[:NEAR])
        or cues.ELSEWHERE.search(sentence)
        or cues.AWAY.search(earlier)
    )
    return min(Tone.LITTLE if is_loose else Tone.EXISTS, tone_under(line))


def is_meant_to_be_run(line: Line, start: int, end: int, *, is_note: bool) -> bool:
    """Says whether a sentence takes the command between two of its columns to work here."""
    before, after = around(line, start, end)
    is_one_of_a_kind = cues.LISTS_EXAMPLES.search(before[-NEAR:]) or cues.OR_THE_LIKE.search(after[:NEAR])
    return not is_one_of_a_kind and tone_at(line, start, end, is_note=is_note) > Tone.NOTHING


def tone_under(line: Line) -> Tone:
    """Returns the most that a line can claim, given what introduces it."""
    # A heading of the first level is the title of the whole file.
    headings = [heading for heading in line.headings[-2:] if not heading.startswith("# ")]
    return min((*map(_tone_of_title, headings), *map(_tone_of_lead_in, line.lead_ins)), default=Tone.EXISTS)


def tone_of_remark(remark: str) -> Tone:
    """Returns how much is claimed of a command or a tree's entry that has this comment."""
    words = _masked(remark[:CONTEXT_CHARACTERS])
    if any(cue.search(words) for cue in (cues.GONE_AFTER, cues.UNSURE, cues.WARNS, cues.OTHER_REPOSITORY)):
        return Tone.NOTHING
    return Tone.LITTLE if cues.IS_OUTPUT.search(words) or cues.ELSEWHERE.search(words) else Tone.EXISTS


def gives_example(text: str) -> bool:
    return bool(cues.EXAMPLE.search(_masked(text[:CONTEXT_CHARACTERS])))


@lru_cache(maxsize=256)
def _tone_of_title(title: str) -> Tone:
    words = _masked(title)
    if cues.SECTION_OF_NOTHING.search(words) or cues.OTHER_REPOSITORY.search(words):
        return Tone.NOTHING
    is_loose = cues.SECTION_OF_LITTLE.search(words) or cues.ELSEWHERE.search(words) or cues.AWAY.search(title)
    return Tone.LITTLE if is_loose else Tone.EXISTS


@lru_cache(maxsize=256)
def _tone_of_lead_in(lead_in: str) -> Tone:
    sentence = _SENTENCE_END.split(lead_in.rstrip())[-1]
    if not sentence.endswith((":", "：", "|", "**")):
        return Tone.EXISTS
    words = _masked(sentence)
    if cues.GONE_AFTER.search(words) or cues.UNSURE.search(words):
        return Tone.NOTHING
    is_loose = cues.OUTPUT.search(words) or cues.LISTS_EXAMPLES.search(words)
    return min(Tone.LITTLE if is_loose else Tone.EXISTS, _tone_of_title(sentence))


@lru_cache(maxsize=16)
def _covered(text: str) -> str:
    """Returns a text with § over each name, since the words in a name say nothing of the others."""
    return _NAMES.sub(lambda name: "§" * len(name[0]), text)


def _tidied(covered: str) -> str:
    return re.sub("§++", "§", covered).replace("*", "")


def _masked(text: str) -> str:
    return _tidied(_covered(text))
