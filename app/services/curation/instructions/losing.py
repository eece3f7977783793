"""Picks the sentences or the cell of a note that a finding is about, so that its other words can stay."""

from collections.abc import Sequence
from contextlib import suppress

from app.domain.errors import Refused, Unavailable
from app.engines.conflicts import CONFLICT_THRESHOLD
from app.engines.text import content_words
from app.services.curation.instructions.prose.pieces import Piece
from app.services.inference.comparing import Comparing

# More than a passage has, and few enough to wait for.
MOST_JUDGED = 12


def losing(comparing: Comparing, pieces: Sequence[Piece], rival: str, *, is_duplicate: bool) -> list[Piece]:
    """Returns those of a passage's pieces that the rival's words replace."""
    if pieces and pieces[0].run.is_row:
        return [cell_for(pieces, rival)]
    if len(pieces) < 2:
        return list(pieces)
    chances = displaced(comparing, [piece.text for piece in pieces], rival, is_duplicate=is_duplicate)
    if sure := [piece for piece in pieces if chances.get(piece.text, 0) >= CONFLICT_THRESHOLD]:
        return sure
    if is_duplicate and chances:
        return list(pieces)
    scores = [chances.get(piece.text, 0) + _overlap(piece.text, rival) for piece in pieces]
    if scores.count(max(scores)) > 1:
        raise Refused(
            "It is not clear which sentence of the note loses.", "Give its new wording with `edit --text`, or by hand."
        )
    return [pieces[scores.index(max(scores))]]


def displaced(comparing: Comparing, texts: Sequence[str], rival: str, *, is_duplicate: bool) -> dict[str, float]:
    """Returns the chance that each text repeats the rival, or goes against it. With no model, it returns none."""
    with suppress(Unavailable):
        verdicts = comparing.judge_texts([(text, rival) for text in texts[:MOST_JUDGED] if text != rival])
        chances = {text: one.duplicate if is_duplicate else one.conflict for (text, _), one in verdicts.items()}
        return chances | ({rival: float(is_duplicate)} if rival in texts else {})
    return {}


def cell_for(cells: Sequence[Piece], words: str) -> Piece:
    """Returns the cell that says what these words say. The first is usually only the row's name."""
    with_code = [cell for cell in cells if "`" in cell.text and "`" in words]
    return max(with_code or cells[1:] or cells, key=lambda cell: (_overlap(cell.text, words), len(cell.text)))


def _overlap(text: str, other: str) -> float:
    own = set(content_words(other))
    return len(own.intersection(content_words(text))) / max(len(own), 1)
