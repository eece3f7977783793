"""Cuts a file's prose into sentences, clauses and table cells, and finds those that a passage was read from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.passages import MIN_WORDS
from app.engines.text import sentences, words
from app.services.curation.instructions.prose.outline import MARK, Outline, Run

# A passage has lost the file's markup, such as the address of a link.
SHARED_WORDS = 0.8

_CHECKBOX = re.compile(r"(?:\[[ xX]\] )?")
_CELL = re.compile(r"(?:\\.|[^|\\])++")
# What a cut would leave open: code, emphasis, brackets and a pair of tags.
_ENCLOSED = re.compile(
    r"`[^`]*+`|(?<![\w*/])(?P<mark>\*{1,3}+|_{1,2}+)(?=[\w`]).{1,400}?(?<=\S)(?P=mark)(?![\w*])"
    r"|\([^()]{1,400}+\)|\[[^\[\]]{1,400}+\]|<(?P<tag>\w{1,40}+)>[^<]{1,400}+</(?P=tag)>"
)
# These start a clause that explains or limits the one before it.
_LEANS = re.compile(r"(?:it|its|they|th(?:is|at|ese|ose|en)|otherwise|instead|so|and|but|or|if|unless|see)\b", re.I)
_ADDRESS = re.compile(r"\]\([^)]{0,500}+\)|</?(?:a|b|i|em|strong|code|kbd|br)\b[^<>]{0,500}+>")


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence, a clause that stands by itself or a cell. Its span is in its run's lines, joined by line feeds."""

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
    for text in filter(None, map(str.strip, _CELL.findall(flat))) if run.is_row else _statements(flat):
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
    return (
        exact
        or [piece for piece, said in shares if sum(map(known.__contains__, said)) > SHARED_WORDS * len(said)]
        or [piece for piece in own if whole.strip() and whole in _joined(piece.text)]
    )


def _statements(line: str) -> Iterator[str]:
    """Yields a line's sentences, cut again at a semicolon between two rules."""
    masked, end = _ENCLOSED.sub(_masked, line), 0
    for clause in (clause for sentence in sentences(masked) for clause in _clauses(sentence)):
        start = masked.index(clause, end)
        end = start + len(clause)
        yield line[start:end]


def _masked(found: re.Match[str]) -> str:
    """Returns as many letters and spaces. A stop at the end of bold words comes last, where it ends their sentence."""
    last = found[0].rstrip("*_")[-1] if found["mark"] else ""
    return re.sub(r"\S", "x", found[0][:-1]) + (last if last in (".", "!", "?") else "x")


def _clauses(sentence: str) -> list[str]:
    clauses = re.split(r"(?<=;) ++", sentence)
    stand_alone = all(len(one.split()) >= MIN_WORDS for one in clauses) and not any(map(_LEANS.match, clauses))
    return clauses if stand_alone else [sentence]


def _joined(text: str) -> str:
    return f" {' '.join(words(_ADDRESS.sub('', text)))} "
