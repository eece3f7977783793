"""Cuts a file's prose into sentences and table cells, and finds those that a passage was read from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.text import sentences, words
from app.services.curation.instructions.prose.outline import MARK, Outline, Run

# A passage has lost the file's markup, such as the address of a link.
SHARED_WORDS = 0.8

_CHECKBOX = re.compile(r"(?:\[[ xX]\] )?")
_CELL = re.compile(r"(?:\\.|[^|\\])++")
_ADDRESS = re.compile(r"\]\([^)]{0,500}+\)|</?(?:a|b|i|em|strong|code|kbd|br)\b[^<>]{0,500}+>")


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence or a cell. Its span is in its run's lines, joined by line feeds."""

    run: Run
    start: int
    end: int
    text: str
    # The lines that it touches, from 0.
    lines: range


def prefix_of(line: str) -> str:
    """Returns a line's indentation, quote marks, bullet and checkbox."""
    mark = MARK.match(line)
    box = _CHECKBOX.match(line, mark.end() if mark else 0)
    return line[: box.end()] if box else ""


def pieces_of(outline: Outline, run: Run) -> Iterator[Piece]:
    first, *others = (outline.lines[place] for place in run.lines)
    # As long as the source, so that spans hold in both.
    bare = [first[len(prefix_of(first)) :].rjust(len(first)), *(one.lstrip(" \t>").rjust(len(one)) for one in others)]
    source = "\n".join(bare)
    flat, end = source.replace("\n", " "), 0
    for text in filter(None, map(str.strip, _CELL.findall(flat))) if run.is_row else sentences(flat):
        start = flat.index(text, end)
        end = start + len(text)
        top = run.lines.start + source.count("\n", 0, start)
        yield Piece(run, start, end, " ".join(text.split()), range(top, top + source.count("\n", start, end) + 1))


def pieces_in(outline: Outline, lines: range) -> list[Piece]:
    """Returns the pieces of the runs that start on these lines."""
    return [piece for run in outline.runs if run.lines.start in lines for piece in pieces_of(outline, run)]


def said_in(passage: str, pieces: list[Piece]) -> list[Piece]:
    """Returns those of a note's pieces whose words are in one of its passages. A bullet that only leads in is none."""
    leads = {lead for piece in pieces for lead in piece.run.leads}
    own = [piece for piece in pieces if not any(_joined(piece.text) == _joined(lead) for lead in leads)] or pieces
    whole, ending = _joined(passage), _joined(" ".join(passage.split()[-8:]))
    exact = [
        piece
        for piece in own
        if (said := _joined(piece.text)).strip() and (said in whole or (passage.endswith("…") and ending in said))
    ]
    known = set(whole.split())
    shares = ((piece, _joined(piece.text).split()) for piece in own)
    return exact or [piece for piece, said in shares if sum(map(known.__contains__, said)) > SHARED_WORDS * len(said)]


def _joined(text: str) -> str:
    return f" {' '.join(words(_ADDRESS.sub('', text)))} "
