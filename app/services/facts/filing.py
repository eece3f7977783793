"""Ties a fact to the note that Dormouse wrote it into, so that capture does not read it as a second fact.

Where it can, the fact takes the note's words and heading, and is then like any fact from a file. It cannot if another
file has it, if it holds more widely than the file, or if it is one sentence of the note. Its quote then
claims the note, which capture passes over.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, or_, select

from app.domain.facts import Evidence, Speaker, Status
from app.domain.notes import Note
from app.engines.text import words
from app.services.facts.ledger import fact_identity
from app.store import facts
from app.store.tables import EvidenceRow, FactRow

# As the agent of a quote, it marks a claim.
CLAIMED = "dormouse"
IS_UNCLAIMED = col(EvidenceRow.agent).is_distinct_from(CLAIMED)


def places(db: Session, fact: FactRow) -> list[EvidenceRow]:
    """Returns a fact's quotes that stand in a file now."""
    return [
        row for row in facts.evidence_rows(db, fact.id) if row.speaker is Speaker.FILE and not row.removed_from_file
    ]


def quote_of(note: Note, path: str, now: datetime, *, claimed: bool = False) -> Evidence:
    return Evidence(Speaker.FILE, note.quote, now, path=path, line=note.line, agent=CLAIMED if claimed else None)


def keep_at(db: Session, fact: FactRow, project_id: int | None, found: Evidence, note: Note | None) -> None:
    """Puts a fact in a file that is read for this project. `note` is given if the fact is the whole of one."""
    identity = fact_identity(note.text, note.heading) if note else ""
    elsewhere = any(row.path != found.path and row.agent != CLAIMED for row in places(db, fact))
    is_free = not (elsewhere or fact.org or facts.with_identity(db, project_id, identity))
    is_own = fact.project_id == project_id and (identity == fact.identity or is_free)
    if note and is_own:
        reword(db, fact, note.text, note.heading, found.at, f"written into {found.path}")
    row = next((row for row in facts.evidence_rows(db, fact.id) if row.path == found.path), None)
    fields = {"quote": found.quote, "line": found.line, "agent": None if note and is_own else CLAIMED}
    if row is None:
        facts.add_evidence(db, fact.id, found)
        row = next(row for row in facts.evidence_rows(db, fact.id) if row.path == found.path)
    row.sqlmodel_update(fields | {"removed_from_file": False})
    fact.in_file = True


def widen(db: Session, fact: FactRow) -> None:
    """Makes a fact hold in every project. It then claims its notes in the files of the one that it came from."""
    if fact.project_id is not None:
        fact.project_id, fact.judged = None, False
        for row in places(db, fact):
            row.agent = CLAIMED


def leave(db: Session, fact: FactRow, path: str) -> None:
    for row in places(db, fact):
        row.removed_from_file = row.path == path
    fact.in_file = bool(places(db, fact))


def reword(db: Session, fact: FactRow, text: str, heading: str, now: datetime, reason: str) -> None:
    """Gives a fact the words that it has in a file."""
    if (fact.text, fact.heading) != (text, heading):
        fact.text, fact.heading, fact.identity, fact.judged = text, heading, fact_identity(text, heading), False
        facts.set_status(db, fact, fact.status, now, reason)


def unclaimed(db: Session, project_id: int | None, path: str, notes: Sequence[Note], at: datetime) -> list[Note]:
    """Brings the claims on a file's notes up to date, and returns the notes that are left for capture."""
    seen = or_(col(FactRow.project_id) == project_id, col(FactRow.project_id).is_(None))
    claims = db.exec(select(EvidenceRow).join(FactRow).where(EvidenceRow.path == path, ~IS_UNCLAIMED, seen)).all()
    by_words = {_said(note.quote): note for note in reversed(notes)} if claims else {}
    for row in claims:
        if note := by_words.get(_said(row.quote)):
            row.line, row.quote = note.line, note.quote
        if row.removed_from_file != (note is None):
            row.removed_from_file = note is None
            _follow(db, facts.get(db, row.fact_id), at)
    claimed = [by_words[said] for row in claims if (said := _said(row.quote)) in by_words]
    return [note for note in notes if note not in claimed]


def _follow(db: Session, fact: FactRow, at: datetime) -> None:
    fact.in_file, fact.strength, fact.strength_at = bool(places(db, fact)), 1.0, at
    if fact.in_file and fact.left_its_file:
        facts.set_status(db, fact, Status.ACTIVE, at, "back in its file")
    elif fact.status is Status.ACTIVE and all(row.removed_from_file for row in facts.evidence_rows(db, fact.id)):
        facts.set_status(db, fact, Status.RETIRED, at, "removed from its file")
        fact.left_its_file = True


def _said(quote: str) -> tuple[str, ...]:
    """Returns a quote's words, which outlast a new number or another wrapping."""
    return tuple(words(quote.lstrip("0123456789")))
