"""Keeps a forgotten fact out while its words are still in a file of the person's, even as that file is edited."""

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
    marked = (*identities, *((project_id, identity(line)) for project_id, line in lines))
    forgotten.mark(db, Kind.NOTE, (forgotten.note_key(*key) for key in marked))


def as_stored(note: Note) -> Note:
    """Returns a note as it would be stored: redacted, and cut to a fact's length."""
    text, quote, heading = (redact(part)[:MAX_FACT_CHARACTERS] for part in (note.text, note.quote, note.heading))
    return replace(note, text=text, quote=quote, heading=heading)


def without_forgotten_lines(note: Note, project_id: int | None, is_forgotten: IsForgotten) -> Note | None:
    """Returns what is left of a note without its forgotten lines, if anything is."""

    def is_gone(key: str) -> bool:
        return is_forgotten(Kind.NOTE, forgotten.note_key(project_id, key))

    left = "\n".join(line for line in note.text.split("\n") if not is_gone(identity(line)))
    if not left or is_gone(fact_identity(note.text, note.heading)):
        return None
    return note if left == note.text else replace(note, text=left, quote=left, heading="")
