"""Keeps a forgotten fact out while its words are still in a file of the person's, even as that file is edited."""

import html
from collections.abc import Iterable
from dataclasses import replace

from sqlmodel import Session

from app.domain.facts import MAX_FACT_CHARACTERS
from app.domain.notes import Note
from app.engines.redaction import redact
from app.engines.text import identity
from app.engines.traces import SHORTEST_SENTENCE
from app.services.facts.ledger import fact_identity
from app.store import forgotten
from app.store.forgotten import IsForgotten, Kind
from app.store.tables import FactRow


def mark_notes(db: Session, identities: Iterable[tuple[int | None, str]], rows: Iterable[FactRow]) -> None:
    """Marks facts as forgotten, and each of their longer lines, so that no file brings them back."""
    lines = ((row.project_id, line) for row in rows for line in row.text.split("\n") if len(line) >= SHORTEST_SENTENCE)
    marked = (*identities, *((project_id, fact_identity(line, "")) for project_id, line in lines))
    forgotten.mark(db, Kind.NOTE, (forgotten.note_key(*key) for key in marked))


def as_stored(note: Note) -> Note:
    """Returns a note as it would be stored: redacted, and cut to a fact's length."""
    text, quote, heading = (redact(part)[:MAX_FACT_CHARACTERS] for part in (note.text, note.quote, note.heading))
    return replace(note, text=text, quote=quote, heading=heading)


def without_forgotten_lines(note: Note, project_id: int | None, is_forgotten: IsForgotten) -> Note | None:
    """Returns what is left of a note without its forgotten lines, if anything is.

    An earlier version's marks are hashes of the wording that it read, so that is tried too.
    """

    def is_gone(text: str, heading: str = "") -> bool:
        keys = {fact_identity(text, heading), identity(f"{heading}\n{text}")}
        return any(is_forgotten(Kind.NOTE, forgotten.note_key(project_id, key)) for key in keys)

    formerly = list(map(as_stored, note.formerly()))
    if any(is_gone(one.text, one.heading) for one in (note, *formerly)):
        return None
    lines = note.text.split("\n")
    former_lines = {line: is_gone(line) for one in formerly for line in one.text.split("\n")}
    if any(former_lines.values()):
        # What was never read, such as a table, has no mark, and may be part of what was forgotten.
        places = [(_place_among(lines, line), gone) for line, gone in former_lines.items()]
        kept = {place for place, _ in places} - {place for place, gone in places if gone}
        lines = [line for line in lines if line in kept]
    if not (left := "\n".join(line for line in lines if not is_gone(line))):
        return None
    return note if left == note.text else replace(note, text=left, quote=left, heading="")


def _place_among(lines: list[str], former: str) -> str | None:
    """Returns the line that was once read as `former`: the shortest that has all its letters, in order."""
    if former in lines:
        return former
    letters = list(filter(str.isalnum, html.unescape(former)))

    def holds_them(line: str) -> bool:
        rest = iter(html.unescape(line))
        return all(letter in rest for letter in letters)

    return min(filter(holds_them, lines), key=len, default=None)
