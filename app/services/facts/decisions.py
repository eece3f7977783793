"""Records each decision with what it changed in facts, in the one history that `undo` goes back through."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session

from app.domain.errors import Refused
from app.domain.facts import Statement, Status
from app.engines.text import shorten
from app.services.facts import edits, filing, ledger
from app.store import facts
from app.store.tables import DecisionRow, FactRow, ProjectRow

# One change to one fact; `DecisionRow.changes` gives two of the forms, and `Recorder.refiling` makes the third.
Change = dict[str, Any]

_UNDOABLE = {"status", "text", "superseded_by", "strength", "strength_at", "reviewed_at", "pinned", "project_id"}
_PLACE = {"id", "quote", "line", "removed_from_file", "agent"}
_MOVED_BY_EVIDENCE = {"confidence", "significance", "stated_at", "created_at"}


@dataclass(frozen=True, slots=True)
class DecisionView:
    id: int
    action: str
    # What it was about, such as "finding 3" or "dream 7".
    subject: str
    undone: bool
    # What changed, a line for each fact or file.
    changes: list[str]


class Recorder:
    """Collects the changes that one decision makes to facts."""

    def __init__(self, db: Session, now: datetime) -> None:
        self._db = db
        self._now = now
        self.changes: list[Change] = []

    @contextmanager
    def watching(self, involved: Sequence[FactRow], *, reviewed: bool = True) -> Iterator[None]:
        """Notes what happens to these facts meanwhile. With `reviewed`, that counts as the person's ruling on them."""
        before = [_snapshot(fact) for fact in involved]
        yield
        for fact, was in zip(involved, before, strict=True):
            if _snapshot(fact) != was:
                if reviewed:
                    fact.reviewed_at = self._now
                self.changes.append({"id": fact.id, "before": was, "after": _snapshot(fact)})

    @contextmanager
    def refiling(self, involved: Sequence[FactRow]) -> Iterator[None]:
        """Notes how these facts' places in files change meanwhile, and their words with them."""
        before = [_filed(self._db, fact) for fact in involved]
        yield
        for fact, was in zip(involved, before, strict=True):
            if (now := _filed(self._db, fact)) != was:
                added = sorted({place["id"] for place in now["places"]} - {place["id"] for place in was["places"]})
                self.changes.append({"id": fact.id, "filed": was, "text": fact.text, "added": added})

    def add(self, project_id: int | None, statement: Statement, onto: FactRow | None = None) -> FactRow:
        """Adds a statement to the given fact, or to the one that has its words, or else as a new fact."""
        db = self._db
        if (fact := onto or ledger.with_same_words(db, project_id, statement)) is None:
            fact = ledger.create(db, project_id, statement, self._now)
            self.changes.append({"id": fact.id, "evidence": sorted(_evidence_ids(db, fact)), "weights": {}})
            return fact
        weights, cited = fact.model_dump(mode="json", include=_MOVED_BY_EVIDENCE), _evidence_ids(db, fact)
        with self.watching([fact], reviewed=False):
            ledger.restate(db, fact, statement)
            self.changes.append(
                {"id": fact.id, "evidence": sorted(_evidence_ids(db, fact) - cited), "weights": weights}
            )
        return fact

    def record(self, action: str, **about: Any) -> DecisionView:
        """Puts the decision in the history. `about` sets its other fields."""
        decision = DecisionRow(at=self._now, action=action, changes=self.changes, **about)
        self._db.add(decision)
        self._db.flush()
        return DecisionView(decision.id, action, subject_of(decision), False, described(self._db, self.changes))


def revert(db: Session, changes: Sequence[Change], now: datetime) -> None:
    """Takes changes back, the last first. It refuses if a fact's words or status have changed since."""
    for change in reversed(changes):
        if fact := db.get(FactRow, change["id"]):
            if "evidence" in change:
                _remove_evidence(db, fact, change)
            elif "filed" in change:
                _restore_places(db, fact, change, now)
            else:
                _restore_fields(db, fact, change, now)
            db.flush()


def subject_of(decision: DecisionRow) -> str:
    """Names what a decision was about."""
    numbers = {"dream": decision.staged_id, "finding": decision.finding_id, "suggestion": decision.suggestion_id}
    for kind, number in numbers.items():
        if number is not None:
            return f"{kind} {number}"
    ids = _fact_ids(decision.changes)
    if decision.file_edits and not ids:
        return str(decision.file_edits[0]["path"])
    return decision.memory_folder or (f"fact {ids[0]}" if len(ids) == 1 else f"{len(ids)} facts")


def described(db: Session, changes: Sequence[Change]) -> list[str]:
    """Says how each of the changed facts stands now."""
    return [_describe_fact(db, fact_id) for fact_id in _fact_ids(changes)]


def _snapshot(fact: FactRow) -> dict[str, Any]:
    return fact.model_dump(mode="json", include=_UNDOABLE)


def _evidence_ids(db: Session, fact: FactRow) -> set[int]:
    return {row.id for row in facts.evidence_rows(db, fact.id)}


def _filed(db: Session, fact: FactRow) -> dict[str, Any]:
    places = [row.model_dump(include=_PLACE) for row in facts.evidence_rows(db, fact.id) if row.path]
    return {"text": fact.text, "heading": fact.heading, "project_id": fact.project_id, "places": places}


def _restore_places(db: Session, fact: FactRow, change: Change, now: datetime) -> None:
    if fact.text != change["text"]:
        raise _changed_since(fact)
    was = change["filed"]
    earlier = {place["id"]: place for place in was["places"]}
    for row in facts.evidence_rows(db, fact.id):
        if row.id in change["added"]:
            db.delete(row)
        else:
            row.sqlmodel_update(earlier.get(row.id, {}))
    project = None if was["project_id"] is None else db.get(ProjectRow, was["project_id"])
    if project is not None:
        fact.project_id = project.id
    fact.in_file = bool(filing.places(db, fact))
    filing.reword(db, fact, was["text"], was["heading"], now, "decision undone")


def _changed_since(fact: FactRow) -> Refused:
    return Refused(f"Fact {fact.id} has changed since that decision.", "Undo the later decision first.")


def _fact_ids(changes: Sequence[Change]) -> list[int]:
    return list(dict.fromkeys(change["id"] for change in changes))


def _restore_fields(db: Session, fact: FactRow, change: Change, now: datetime) -> None:
    # An older record lacks some of the fields, and did not change those.
    current = _snapshot(fact)
    before, after = current | change["before"], current | change["after"]
    if (fact.status, fact.text) != (after["status"], after["text"]):
        raise _changed_since(fact)
    if fact.text != before["text"]:
        edits.reword(db, fact, before["text"], now, "edit undone")
    if fact.status != before["status"]:
        facts.set_status(db, fact, Status(before["status"]), now, "decision undone")
    if before["project_id"] != after["project_id"]:
        edits.rescope(db, fact, before["project_id"], now)
    if before["pinned"] != after["pinned"]:
        edits.pin(db, fact, now, pinned=before["pinned"])
    if current["strength_at"] == after["strength_at"]:
        fact.strength, fact.strength_at = before["strength"], datetime.fromisoformat(before["strength_at"])
    fact.superseded_by = before["superseded_by"]
    if current["reviewed_at"] == after["reviewed_at"]:
        fact.reviewed_at = before["reviewed_at"] and datetime.fromisoformat(before["reviewed_at"])


def _remove_evidence(db: Session, fact: FactRow, change: Change) -> None:
    """Deletes the quotes that a change added, and with the last of them the fact.

    A fact that the person has ruled on since stays, and so keeps its last quotes.
    """
    remaining = _evidence_ids(db, fact).difference(change["evidence"])
    if not remaining and fact.reviewed_at is not None:
        return
    for row in facts.evidence_rows(db, fact.id):
        if row.id not in remaining:
            db.delete(row)
    db.flush()
    if not remaining:
        db.delete(fact)
    elif change["weights"] and all(row_id < min(change["evidence"], default=0) for row_id in remaining):
        earlier = FactRow.model_validate(fact.model_dump() | change["weights"])
        fact.sqlmodel_update(earlier.model_dump(include=_MOVED_BY_EVIDENCE))


def _describe_fact(db: Session, fact_id: int) -> str:
    if (fact := db.get(FactRow, fact_id)) is None:
        return f"Fact {fact_id} is gone."
    line = f"Fact {fact.id} is {fact.status}{' and pinned' if fact.pinned else ''}: {shorten(fact.text, 120)}"
    if fact.in_file and fact.status is not Status.ACTIVE:
        return f"{line} (It is still in {edits.file_of(db, fact)}, where the agent reads it.)"
    return line
