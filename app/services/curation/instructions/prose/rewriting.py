"""Replaces or removes sentences, and leaves the words and the structure around them as they were."""

import re
from collections.abc import Container, Sequence
from itertools import groupby, pairwise

from markdown_it.tree import SyntaxTreeNode

from app.agents.markdown_words import LISTS
from app.engines.text import content_words
from app.services.curation.instructions.prose.outline import (
    SHORTEST_WRAPPED_LINE,
    Outline,
    Run,
    is_negative,
    lead_in_of,
    source_of,
    span,
)
from app.services.curation.instructions.prose.pieces import Piece, pieces_of, prefix_of
from app.services.curation.instructions.prose.wording import wrapped

_LABEL = re.compile(r"\*\*[^*]{1,40}+(?:(?<=:)\*\*|\*\*:|\*\* [-–—]) ")
_BOLD = re.compile(r"\*\*[^*]++\*\*")
_NUMBER = re.compile(r"\d+")
_STOPS = (".", "!", "?", ":", "。", "！", "？")


def rewritten(text: str, pieces: Sequence[Piece], words: str = "") -> str:
    """Returns the text with `words` for the first of these pieces, and without the others."""
    ordered = sorted(pieces, key=lambda piece: (piece.run.lines.start, piece.start))
    by_run = [(start, list(group)) for start, group in groupby(ordered, lambda piece: piece.run.lines.start)]
    starts = {start for start, _ in by_run}
    # From the end, so that the lines of those still to come stay where they are.
    for start, group in reversed(by_run):
        outline = Outline(text)
        if run := next((run for run in outline.runs if run.lines.start == start), None):
            text = as_text(_rewrite(outline, run, group, words if group[0] is ordered[0] else "", starts))
    return text


def without_line(text: str, place: int) -> str:
    """Returns the text without a line, counted from 0. In wrapped prose, the sentences that touch it go whole."""
    outline = Outline(text)
    run = next((run for run in outline.runs if place in run.lines), None)
    if run and (touching := [piece for piece in pieces_of(outline, run) if place in piece.lines]):
        return rewritten(text, touching)
    return as_text([*outline.lines[:place], *outline.lines[place + 1 :]])


def as_text(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def hanging(prefix: str) -> str:
    """Returns what the later lines of a bullet with this prefix start with."""
    return re.sub(r"[^\t>]", " ", re.sub(r"\[[ xX]\] $", "", prefix))


def _rewrite(outline: Outline, run: Run, pieces: list[Piece], words: str, waiting: Container[int]) -> list[str]:
    lines, all_pieces = list(outline.lines), list(pieces_of(outline, run))
    if not words and (run.is_row or len(pieces) == len(all_pieces)):
        return _without_run(outline, run, waiting)
    source = "\n".join(lines[place] for place in run.lines)
    if run.is_row:
        cell = pieces[0]
        after = source[cell.end :].lstrip(" ")
        room = len(source) - len(after) - cell.start
        is_aligned = len(run.leads[-1]) == len(source)
        new = f"{_as_cell(words, cell)}{' ' if room > cell.end - cell.start else ''}"
        lines[run.lines.start] = source[: cell.start] + new.ljust(room if is_aligned and after else 0) + after
        return lines
    for piece in reversed(pieces):
        before, after = source[: piece.start], source[piece.end :]
        # The clause before it now ends its sentence.
        if (head := before.rstrip(" \t\n>")).endswith(";") and not piece.text.endswith(";"):
            before = before if words and piece is pieces[0] else f"{head[:-1]}.{before[len(head) :]}"
        if words and piece is pieces[0]:
            new = _in_style(words, piece, is_last=not after.strip())
            # Chinese and Japanese have no space after a sentence.
            source = before + new + (" " if after[:1].strip() and new[-1].isascii() else "") + after
        elif after.strip():
            source = before + after.lstrip(" \t\n>")
        else:
            source = before.rstrip(" \t\n>") + after
    lines[run.lines.start : run.lines.stop] = _refilled(outline, run, source.split("\n"), pieces[0].lines.start)
    return lines


def _as_cell(words: str, cell: Piece) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", words if cell.text.endswith(".") else words.removesuffix("."))


def _in_style(words: str, piece: Piece, *, is_last: bool) -> str:
    """Keeps a bold opening or a label that still fits, and ends the words so that the next sentence does not run on."""
    label = _LABEL.match(piece.text)
    fits = label and not is_negative(label[0]) and set() < set(content_words(label[0])) <= set(content_words(words))
    if label and fits and not words.startswith("**") and ": " not in words:
        words = label[0] + words
    if piece.text.endswith(";") and not is_last:
        return f"{words.rstrip('.;')};"
    words = words if is_last or words.rstrip("*_").endswith(_STOPS) else f"{words}."
    return f"**{words}**" if _BOLD.fullmatch(piece.text) and not is_last and "*" not in words else words


def _refilled(outline: Outline, run: Run, lines: list[str], changed: int) -> list[str]:
    """Wraps a run's lines afresh from the one that changed, unless they still fit."""
    old = [outline.lines[place] for place in run.lines]
    width = max(outline.width or 0, *map(len, old)) if outline.width or len(old) > 1 else None
    if width and max(map(len, lines)) <= width and all(len(line) >= SHORTEST_WRAPPED_LINE for line in lines[:-1]):
        return lines
    kept = min(changed - run.lines.start, len(lines) - 1)
    later = old[1].removesuffix(old[1].lstrip(" \t>")) if len(old) > 1 else hanging(prefix_of(old[0]))
    first = later if kept else prefix_of(old[0])
    tail = [line.lstrip(" \t>") if place else line[len(first) :] for place, line in enumerate(lines)][kept:]
    *full, last = wrapped(" ".join(line.strip() for line in tail), first, later, width)
    return [*lines[:kept], *full, last + lines[-1][len(lines[-1].rstrip()) :]]


def _without_run(outline: Outline, run: Run, waiting: Container[int]) -> list[str]:
    lines, node, gone = list(outline.lines), run.node, run.lines
    parent = node.parent
    if parent and parent.type == "list_item" and span(parent).start == gone.start:
        if outline.end_of(parent) > gone.stop:
            return _without_opening(outline, parent, gone)
        _renumber(lines, parent)
        node = parent
    start, stop = _with_lead_ins(node, gone, waiting), gone.stop
    # One blank line goes with it, where two would meet or one would be left at an end of the file.
    if stop < len(lines) and not lines[stop].strip(" \t>") and (start == 0 or not lines[start - 1].strip(" \t>")):
        stop += 1
    elif stop == len(lines) and start and not lines[start - 1].strip():
        start -= 1
    return [*lines[:start], *lines[stop:]]


def _with_lead_ins(node: SyntaxTreeNode, gone: range, waiting: Container[int]) -> int:
    """Returns where a removal starts. A list's only item takes its lead-in, which would lead into the next.

    A lead-in on one of the `waiting` lines is left, since its own turn is still to come.
    """
    start = gone.start
    while node.type == "list_item" and node.parent and len(node.siblings) == 1:
        lead_in = lead_in_of(node.parent)
        words = source_of(lead_in).rstrip("*_ ") if lead_in else ""
        if lead_in is None or not words.endswith(":") or ". " in words or len(span(lead_in)) > 1:
            break
        outer = lead_in.parent
        if span(lead_in).start in waiting or (outer and outer.type == "list_item" and len(outer.children) > 2):
            break
        start, node = span(lead_in).start, outer or lead_in
    return start


def _without_opening(outline: Outline, item: SyntaxTreeNode, gone: range) -> list[str]:
    """Removes a bullet's own first words. The next take its mark, and sub-bullets take its place."""
    lines, end = outline.lines, outline.end_of(item)
    rest = lines[gone.stop : end]
    rest = rest[next(place for place, line in enumerate(rest) if line.strip()) :]
    opening = lines[gone.start]
    if len(span(item.children[0])) == len(gone) and item.children[1].type in (*LISTS, "fence"):
        deeper, own = (line.removesuffix(line.lstrip()) for line in (rest[0], opening))
        rest = [own + line.removeprefix(deeper) if line.strip() else line for line in rest]
    else:
        rest[0] = prefix_of(opening) + rest[0].lstrip()
    return [*lines[: gone.start], *rest, *lines[end:]]


def _renumber(lines: list[str], item: SyntaxTreeNode) -> None:
    """Closes the gap that an item leaves in a list whose numbers count up."""
    later = [one for one in item.siblings if span(one).start >= span(item).start]
    if item.info and all(int(one.info) + 1 == int(other.info) for one, other in pairwise(later)):
        for one, other in pairwise(later):
            lines[span(other).start] = _NUMBER.sub(one.info, lines[span(other).start], count=1)
