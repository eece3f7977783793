"""Texts on which a pattern or a loop is likely to go over the same characters again and again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from re import _compiler, _parser
from typing import Any

RUNS = (
    *" \n\t\raA1é語。.,:;!?-_/\\`'\"“„«‘([{<>)]*#|=@$&~",
    *("a ", "a\n", "a\n\n", " \n", "a.", "a. ", "a, ", "a-", "a/", "a_", "aA", "aA1", "1.", "1 ", "- ", "- a\n", "> "),
    *(
        "a: b\n",
        "# a\n",
        "```\n",
        "`a` ",
        "'a ",
        '"a ',
        "“a ",
        "(a ",
        "[a ",
        "<a> ",
        "**a ",
        "[a](a.md) ",
        "It is so. ",
    ),
    "„Kommst du morgen?“, fragte sie, und er sah lange aus dem Fenster. ",
    "this line is long enough to have been wrapped by an editor and\n",
    *("№ ", "w№ ", "<a№>\n", "- [Note №](note_№.md)\n", "- [Note №](MEMORY.md) says to use pnpm\n", "## Part №\n- a\n"),
)
# One of each kind that a set of characters may take in.
CHARACTERS = "a \n1A.-/_:\"'`[(<語"
LONG_REPEAT = 20


@dataclass(frozen=True)
class Shape:
    """A text of any size: an opening, then one piece over and over, then an ending. Each № counts up."""

    opening: str
    piece: str
    ending: str = "\0x"

    def text(self, size: int) -> str:
        times = size // len(self.piece)
        run = (
            "".join(self.piece.replace("№", str(n)) for n in range(times)) if "№" in self.piece else self.piece * times
        )
        return self.opening + run[:size] + self.ending


# Words round a run keep it from being stripped, or taken for machine output.
GENERAL = (*(Shape("", run) for run in RUNS), *(Shape("Remember that we use a", run, "b, right?") for run in RUNS))


@cache
def derived(pattern: re.Pattern[str]) -> tuple[Shape, ...]:
    """Returns, for each repeat in a pattern, texts that reach it and never close it: once at length, and many times."""
    shapes = []
    for opening, piece in _repeats(_parser.parse(pattern.pattern, pattern.flags), ""):
        shapes += [Shape(opening, piece), Shape("", opening + piece), Shape("", f"{opening}{piece} ")]
        shapes += [Shape("", f"{opening}{piece}\n"), Shape("", opening)]
    return tuple(dict.fromkeys(shape for shape in shapes if shape.piece))


def _repeats(parsed: _parser.SubPattern, opening: str) -> Iterator[tuple[str, str]]:
    """Yields a text that leads up to each long repeat, with each thing that it can repeat."""
    for item in parsed:
        if item[0].name.endswith("_REPEAT") and item[1][1] >= LONG_REPEAT:
            yield from ((opening, piece) for piece in _examples(item[1][2]))
        for part in _parts(item):
            yield from _repeats(part, opening)
        opening += _choices(item, parsed.state)[0]


def _examples(parsed: _parser.SubPattern) -> list[str]:
    """Returns a short text that a pattern should match, and those that differ from it by one choice."""
    choices = [_choices(item, parsed.state) for item in parsed]
    first = [options[0] for options in choices]
    varied = ("".join([*first[:at], one, *first[at + 1 :]]) for at, options in enumerate(choices) for one in options)
    return list(dict.fromkeys(varied)) or [""]


def _choices(item: tuple[Any, Any], state: _parser.State) -> list[str]:
    kind, value = item[0].name, item[1]
    if kind == "LITERAL":
        return [chr(value)]
    if kind in ("IN", "ANY", "NOT_LITERAL"):
        one = _compiler.compile(_parser.SubPattern(state, [item]), re.DOTALL)
        listed = (
            [chr(part if op.name == "LITERAL" else part[0]) for op, part in value if op.name in ("LITERAL", "RANGE")]
            if kind == "IN"
            else []
        )
        return list(filter(one.match, dict.fromkeys([*CHARACTERS, *listed[:8]]))) or [""]
    found = [example for part in _parts(item) if not kind.startswith("ASSERT") for example in _examples(part)]
    if kind.endswith("_REPEAT"):
        return [found[0] * value[0], *(example * max(value[0], 1) for example in found)]
    return found or [""]


def _parts(item: tuple[Any, Any]) -> list[_parser.SubPattern]:
    inside = item[1][1] if item[0].name == "BRANCH" else item[1] if isinstance(item[1], tuple) else [item[1]]
    return [part for part in inside if isinstance(part, _parser.SubPattern)]
