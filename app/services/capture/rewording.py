"""Gives a file's facts the wording that their notes have, where it differs only in its marks.

Emphasis may have been added or taken away, or an earlier version may have read the note without its Markdown.
"""

from collections.abc import Collection, Iterator

from sqlalchemy import Text, cast, update
from sqlmodel import Session, col, select

from app.domain.notes import Note
from app.engines.text import identity
from app.services.facts.forgotten_notes import as_stored, without_forgotten_lines
from app.services.facts.ledger import fact_identity
from app.store import facts, forgotten
from app.store.forgotten import IsForgotten
from app.store.tables import ChangeRow, DecisionRow, EvidenceRow, FactRow


def reword(db: Session, project_id: int | None, path: str, in_file: Collection[str], notes: list[Note]) -> None:
    """Rewords the facts of these notes, which keep all else. `in_file` has the identities of all the file's notes."""
    is_forgotten = forgotten.checker(db)

    def fact_of(wording: Note, note: Note) -> FactRow | None:
        # The same lines in a file that is read for the first time are as good a sign as the file itself.
        for fact in facts.with_identity(db, project_id, fact_identity(wording.text, wording.heading)):
            if any(
                row.path and (row.path == path or row.quote == note.quote) for row in facts.evidence_rows(db, fact.id)
            ):
                return fact
        return None

    # The first versions chose other headings, so their facts are found by their words.
    texts = {as_stored(former).text for note in notes for former in note.formerly() if former.text != note.text}
    cited = select(FactRow).join(EvidenceRow).where(EvidenceRow.path == path, FactRow.project_id == project_id)
    by_text = {fact.text: fact for fact in db.exec(cited.where(col(FactRow.text).in_(texts)))} if texts else {}
    for note in notes:
        if fact := fact_of(note, note):
            if identity(f"{fact.heading}\n{fact.text}") != identity(f"{note.heading}\n{note.text}"):
                _take_wording(db, fact, note)
            continue
        for was, now in _wordings(note, project_id, is_forgotten):
            if (fact := fact_of(was, note) or by_text.get(was.text)) and fact.identity not in in_file:
                _take_wording(db, fact, now)
                break


def _wordings(note: Note, project_id: int | None, is_forgotten: IsForgotten) -> Iterator[tuple[Note, Note]]:
    """Yields what an earlier version may have stored for a note, each with what is stored for it today."""
    for former in map(as_stored, note.formerly()):
        yield former, note
        left = without_forgotten_lines(former, project_id, is_forgotten)
        if left and left != former and (now := without_forgotten_lines(note, project_id, is_forgotten)):
            yield left, now


def _take_wording(db: Session, fact: FactRow, note: Note) -> None:
    was, key = fact.text, fact_identity(note.text, note.heading)
    fact.judged &= key == fact.identity
    fact.text, fact.heading, fact.identity = note.text, note.heading, key
    steps = update(ChangeRow).where(col(ChangeRow.fact_id) == fact.id, col(ChangeRow.text) == was)
    db.exec(steps.values(text=note.text))
    # A decision is undone only while its fact has the words that it had then.
    about_it = cast(col(DecisionRow.changes), Text).contains(f'"id": {fact.id},')
    for decision in db.exec(select(DecisionRow).where(about_it)).all():
        decision.changes = [
            change
            | {
                side: change[side] | {"text": note.text}
                for side in ("before", "after")
                if change["id"] == fact.id and change.get(side, {}).get("text") == was
            }
            for change in decision.changes
        ]
