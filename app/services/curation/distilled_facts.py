"""Decides what each distilled statement adds to the facts that are already held."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session, col, select

from app.domain.actions import Action, ActionKind
from app.domain.facts import Speaker, Statement, Status
from app.engines.extraction import may_activate
from app.engines.grounding import overlap
from app.engines.text import identity
from app.services.facts.repetition import Repeats
from app.store import facts
from app.store.tables import EvidenceRow, FactRow

_SOURCES = {Speaker.USER: "your words", Speaker.ASSISTANT: "a reply", Speaker.TOOL: "a command or pasted text"}


def actions_for(db: Session, project_id: int, statements: Sequence[Statement], repeats: Repeats) -> list[Action]:
    """Plans a new fact for each statement, or an addition to the fact that it repeats."""
    statements = [
        replace(one, status=Status.CANDIDATE) if repeats.is_permission(one.text) else one for one in statements
    ]
    actions: dict[str | int, Action] = {}
    # The firmest first, so that of two wordings the person's is the one kept.
    for statement in sorted(statements, key=lambda one: -one.confidence):
        if known := _known(db, project_id, statement, repeats):
            if action := _for_known(db, known[0], statement):
                actions.setdefault(known[0].id, action)
        elif actions.keys().isdisjoint(repeats.wordings[statement.text]):
            reason = f"Distilled from {_SOURCES[statement.evidence[0].speaker]}."
            actions[statement.text] = Action(ActionKind.ADD_FACT, reason, statement=statement)
    return list(actions.values())


def _known(db: Session, project_id: int, statement: Statement, repeats: Repeats) -> list[FactRow]:
    """Finds the facts that say the same or rest on the same words: first an active one, then a rejected one."""
    [said] = statement.evidence
    beside = select(EvidenceRow).join(FactRow).where(col(FactRow.project_id) == project_id)
    quoting = db.exec(beside.where(EvidenceRow.message_id == said.message_id))
    ids = {row.fact_id for row in quoting if overlap(row.quote, said.quote)}
    ids |= {repeats.fact_ids[text] for text in repeats.wordings[statement.text] if text in repeats.fact_ids}
    ids |= {row.id for scope in (project_id, None) for row in facts.with_identity(db, scope, identity(statement.text))}
    # "That one must stay off" waits for a click that nobody could give; the model's wording says what "that" is.
    usable = (row for row in facts.by_id(db, ids) if row.status is not Status.CANDIDATE or may_activate(row.text))
    return sorted(usable, key=lambda row: (row.status is not Status.ACTIVE, not _is_rejected(row)))


def _for_known(db: Session, known: FactRow, statement: Statement) -> Action | None:
    # The assistant repeats what it was given, so only the person's words add to a fact.
    if statement.status is not Status.ACTIVE or _is_rejected(known):
        return None
    if all(row.message_id != statement.evidence[0].message_id for row in facts.evidence_rows(db, known.id)):
        return Action(ActionKind.ADD_FACT, "You said it again.", (known.id,), statement=statement)
    if known.status is Status.CANDIDATE and known.reviewed_at is None:
        return Action(ActionKind.PROMOTE, "The language model too takes your words for a lasting fact.", (known.id,))
    return None


def _is_rejected(row: FactRow) -> bool:
    return row.status in (Status.RETIRED, Status.SUPERSEDED) and row.reviewed_at is not None
