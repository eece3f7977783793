"""Describes what is to be forgotten, so that it can be found in the store and in each of its backups alike."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlmodel import Session, col, select

from app.domain.errors import NotFound
from app.services.facts.ledger import fact_identity
from app.services.projects.sessions import whole_id
from app.store import facts
from app.store.batches import in_batches
from app.store.tables import EvidenceRow, FactRow, SessionRow, TurnRow


@dataclass(frozen=True, slots=True)
class Target:
    """The facts, words, sessions and messages that are to be forgotten."""

    # Each as its project and its identity, since an old backup may hold it under an earlier wording.
    facts: set[tuple[int | None, str]] = field(default_factory=set)
    # For a backup from before a fact, or its project, was moved.
    fact_ids: set[int] = field(default_factory=set)
    wordings: set[str] = field(default_factory=set)
    # The messages in which those were said.
    sources: set[str] = field(default_factory=set)
    sessions: set[str] = field(default_factory=set)
    messages: set[str] = field(default_factory=set)
    project_id: int | None = None
    # Files of the person's that still hold it.
    files: set[str] = field(default_factory=set)


def of_fact(db: Session, fact_id: int) -> Target:
    return _with_facts(db, Target(), [facts.get(db, fact_id)])


def of_session(db: Session, session_id: str) -> Target:
    """Returns the target for a session, with the facts that rest on it alone."""
    # Facts go on quoting a session that has expired.
    quoted = db.exec(select(EvidenceRow.session_id).where(EvidenceRow.session_id == session_id)).first()
    if not (named := whole_id(db, session_id) or quoted):
        raise NotFound(f"“{session_id}” names no one session.", "See `dormouse sessions`.")
    messages = set(db.exec(select(TurnRow.message_id).where(TurnRow.session_id == named)))
    return _with_facts(db, Target(sessions={named}, messages=messages), _resting_on(db, [named], messages))


def of_project(db: Session, project_id: int) -> Target:
    sessions = set(db.exec(select(SessionRow.id).where(SessionRow.project_id == project_id)))
    there = (col(TurnRow.project_id) == project_id) | (col(SessionRow.project_id) == project_id)
    messages = set(db.exec(select(TurnRow.message_id).join(SessionRow).where(there)))
    own = db.exec(select(FactRow).where(FactRow.project_id == project_id)).all()
    target = _with_facts(
        db,
        Target(sessions=sessions, messages=messages, project_id=project_id),
        [*own, *_resting_on(db, sessions, messages)],
    )
    # All that the project said goes whole. The same words in another project are that project's.
    target.wordings.clear()
    return target


def cited_in(db: Session, sessions: Collection[str], messages: Collection[str]) -> list[EvidenceRow]:
    """Returns the evidence that comes from these sessions or messages."""
    cited = db.exec(select(EvidenceRow).where(col(EvidenceRow.session_id).is_not(None))) if sessions or messages else ()
    return [row for row in cited if row.session_id in sessions or row.message_id in messages]


def _resting_on(db: Session, sessions: Collection[str], messages: Collection[str]) -> list[FactRow]:
    touched = {row.fact_id for row in cited_in(db, sessions, messages)}
    alone = [
        fact_id
        for fact_id, evidence in facts.evidence_of(db, touched).items()
        if all(entry.session_id in sessions or entry.message_id in messages for entry in evidence)
    ]
    return [row for batch in in_batches(alone) for row in facts.by_id(db, batch)]


def _with_facts(db: Session, target: Target, rows: list[FactRow]) -> Target:
    ids = [row.id for row in rows]
    target.fact_ids.update(ids)
    evidence, history = facts.evidence_of(db, ids), facts.history_of(db, ids)
    for row in rows:
        texts = {row.text, *(change.text for change in history[row.id])}
        target.facts.update((row.project_id, fact_identity(text, row.heading)) for text in texts)
        target.wordings.update(texts, (entry.quote for entry in evidence[row.id]))
        target.sources.update(entry.message_id for entry in evidence[row.id] if entry.message_id)
        target.files.update(entry.path for entry in evidence[row.id] if entry.path and not entry.removed_from_file)
    return target
