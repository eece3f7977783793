"""Brings the facts of one note file into step with what it says now."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeVar

from sqlmodel import Session, col, select

from app.domain.facts import Evidence, Speaker, Statement, Status
from app.domain.notes import Note
from app.engines.signals import significance
from app.services.base.context import Context
from app.services.capture.moves import Moves, rehouse, take_over
from app.services.capture.rewording import reword
from app.services.facts import edits, filing, ledger
from app.services.facts.forgotten_notes import as_stored, without_forgotten_lines
from app.store import facts, forgotten
from app.store.batches import in_batches
from app.store.tables import EvidenceRow, FactRow

NOTE_SIGNIFICANCE = 0.4
# A step holds the write lock for about a tenth of a second.
NOTES_PER_STEP = 20

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class NoteFacts:
    """One reading of a file, for the facts that cite it in one project."""

    context: Context
    project_id: int | None
    path: str
    written_at: datetime
    # None for a file whose facts neither come from other files nor go to them.
    moves: Moves | None
    # The identities met so far.
    _present: set[str] = field(default_factory=set)

    def follow(self, notes: Sequence[Note], *, are_all: bool = True) -> None:
        """Adds, retires and restores facts, in short transactions. If it is cut short, it can be done again.

        Unless the notes are all that the file has, no fact is taken to have left it.
        """
        stored = list(map(as_stored, notes))
        with self.context.database.write() as db:
            stored = filing.unclaimed(db, self.project_id, self.path, stored, self.written_at)
        in_file = {_identity(note): note for note in stored}
        self._in_steps(lambda db, batch: reword(db, self.project_id, self.path, in_file, batch), list(in_file.values()))
        known = self._wordings()
        displaced = {text: key for key, text in known.items() if key not in in_file}
        self._in_steps(
            self._move, [(displaced[note.text], note) for note in in_file.values() if note.text in displaced]
        )
        if self.moves and (new := [note for key, note in in_file.items() if key not in known]):
            with self.context.database.read() as db:
                homeless = self.moves.homeless(db, self.project_id, self.context.now())
            self._in_steps(self._adopt, [(homeless.pop(note.text), note) for note in new if note.text in homeless])
        self._in_steps(self._add, stored)
        if are_all:
            self._in_steps(self._remove, [key for key in self._wordings() if key not in self._present])

    def known_among(self, notes: Sequence[Note]) -> list[Note]:
        """Returns the notes that are facts of this file already, in the wording that they are known by."""
        known = self._wordings()
        wordings = (one for note in notes for one in (note, *(replace(was, quote=was.text) for was in note.formerly())))
        return [note for note in wordings if _identity(as_stored(note)) in known]

    def _in_steps(self, step: Callable[[Session, list[Item]], None], items: Sequence[Item]) -> None:
        for batch in in_batches(items, NOTES_PER_STEP):
            if self.context.activity.stopping.is_set():
                return
            with self.context.database.write() as db:
                step(db, batch)

    def _wordings(self) -> dict[str, str]:
        """Returns the text of each fact that the file is known to hold, by its identity."""
        own = (
            EvidenceRow.path == self.path,
            FactRow.project_id == self.project_id,
            ~col(EvidenceRow.removed_from_file),
            filing.IS_UNCLAIMED,
        )
        with self.context.database.read() as db:
            return dict(db.exec(select(FactRow.identity, FactRow.text).join(EvidenceRow).where(*own)).all())

    def _cited(self, db: Session, identities: Collection[str]) -> dict[str, tuple[EvidenceRow, FactRow]]:
        """Returns those of the facts with these identities that cite the file, or once did."""
        wanted = select(FactRow.id).where(FactRow.project_id == self.project_id, col(FactRow.identity).in_(identities))
        query = (
            select(EvidenceRow, FactRow).join(FactRow).where(col(EvidenceRow.fact_id).in_(wanted), filing.IS_UNCLAIMED)
        )
        rows = db.exec(query.order_by(col(FactRow.id).desc()))
        return {fact.identity: (evidence, fact) for evidence, fact in rows if evidence.path == self.path}

    def _move(self, db: Session, moves: list[tuple[str, Note]]) -> None:
        """Moves facts to the headings that their notes now have.

        The same words under another heading are the same fact, and keep what the person decided about it.
        """
        cited = self._cited(db, [key for key, _ in moves])
        for key, note in moves:
            if key not in cited or facts.with_identity(db, self.project_id, _identity(note)):
                continue
            # Another file may still have it under the old heading.
            if sum(not row.removed_from_file for row in facts.evidence_rows(db, cited[key][1].id)) == 1:
                edits.move_under(db, cited.pop(key)[1], note.heading)

    def _adopt(self, db: Session, arrivals: list[tuple[int, Note]]) -> None:
        """Gives facts whose lines have left other files the project and the headings that they have here."""
        for fact_id, note in arrivals:
            if (fact := db.get(FactRow, fact_id)) and not facts.with_identity(db, self.project_id, _identity(note)):
                rehouse(db, fact, self.project_id, note.heading)

    def _add(self, db: Session, notes: list[Note]) -> None:
        is_forgotten, now = forgotten.checker(db), self.context.now()
        cited = self._cited(db, list(map(_identity, notes)))
        left = (
            note if _identity(note) in cited else without_forgotten_lines(note, self.project_id, is_forgotten)
            for note in notes
        )
        kept = [(_identity(note), note) for note in left if note]
        cited |= self._cited(db, [key for key, _ in kept if key not in cited])
        for key, note in kept:
            if key in self._present:
                continue
            self._present.add(key)
            if key in cited:
                evidence, fact = cited[key]
                evidence.line, evidence.quote = note.line, note.quote
                _set_presence(db, evidence, fact, present=True, at=self.written_at)
            else:
                at = min(now, note.written_at or self.written_at)
                found = Evidence(Speaker.FILE, note.quote, at, path=self.path, line=note.line)
                weight = significance(NOTE_SIGNIFICANCE, note.text)
                statement = Statement(note.text, (found,), Status.ACTIVE, 1.0, weight, note.heading)
                _restore(db, self._record(db, statement, now), self.written_at)

    def _record(self, db: Session, statement: Statement, now: datetime) -> FactRow:
        """Records a note. One that has stood in another file is not said anew, so what was decided about it holds."""
        known = ledger.with_same_words(db, self.project_id, statement)
        if known is None:
            return ledger.create(db, self.project_id, statement, now)
        if not (self.moves and any(row.path for row in facts.evidence_rows(db, known.id))):
            return ledger.restate(db, known, statement)
        facts.add_evidence(db, known.id, statement.evidence[0])
        known.in_file = True
        return known

    def _remove(self, db: Session, identities: list[str]) -> None:
        cited = self._cited(db, identities).values()
        copies = self.moves.copies(db, [fact for _, fact in cited], self.context.now()) if self.moves else {}
        for evidence, fact in cited:
            if fact.id in copies and _is_last_in_a_file(db, evidence):
                take_over(db, fact, copies[fact.id])
            _set_presence(db, evidence, fact, present=False, at=self.written_at)


def _is_last_in_a_file(db: Session, evidence: EvidenceRow) -> bool:
    standing = [row for row in facts.evidence_rows(db, evidence.fact_id) if row.path and not row.removed_from_file]
    return standing == [evidence]


def _identity(note: Note) -> str:
    return ledger.fact_identity(note.text, note.heading)


def _set_presence(db: Session, evidence: EvidenceRow, fact: FactRow, *, present: bool, at: datetime) -> None:
    if evidence.removed_from_file != present:
        return
    evidence.removed_from_file = not present
    remaining = [row for row in facts.evidence_rows(db, fact.id) if not row.removed_from_file]
    fact.in_file = any(row.speaker is Speaker.FILE for row in remaining)
    fact.strength, fact.strength_at = 1.0, at
    if present:
        _restore(db, fact, at)
    elif not remaining and fact.status is Status.ACTIVE:
        facts.set_status(db, fact, Status.RETIRED, at, "removed from its file")
        fact.left_its_file = True


def _restore(db: Session, fact: FactRow, at: datetime) -> None:
    """Makes a fact active again if it was retired only because its line left its file.

    A line comes back with a branch switch or a move. That undoes its removal, but no decision of a person.
    """
    if fact.left_its_file:
        facts.set_status(db, fact, Status.ACTIVE, at, "back in its file")
