"""Opens a decided finding again when the decision was about other words, or was an edit that did not help."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

from sqlmodel import Session

from app.domain.errors import Unavailable
from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind, Resolution
from app.engines.conflicts import find_conflicts, sides_by_hash
from app.engines.passages import has_passage, passages
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.facts.decisions import DecisionView
from app.services.facts.ledger import as_fact
from app.services.inference.comparing import Comparing
from app.store import facts, findings
from app.store.tables import FindingRow


def reopen_outdated(db: Session, project_id: int | None, found: Sequence[Finding]) -> None:
    """Takes the decision off each finding that has been found again, unless it was about these very words."""
    known = findings.by_facts(db, project_id) if found else {}
    for finding in found:
        row = known.get(tuple(sorted(finding.fact_ids)))
        if row and row.resolution and not _still_applies(db, row):
            reopen(db, row)


def reopen(db: Session, row: FindingRow) -> None:
    """Takes the decision off a finding, and has it show its facts' words as they are now."""
    row.resolution, row.note = None, ""
    for name, fact_id in zip(("first_passage", "second_passage"), findings.fact_ids(row), strict=False):
        fact = facts.get(db, fact_id)
        if not (row.path or has_passage(fact.text, getattr(row, name))):
            row.sqlmodel_update({name: passages(fact.text, fact.heading)[0]})


def _still_applies(db: Session, row: FindingRow) -> bool:
    if row.resolution not in (Resolution.DISMISS, Resolution.BOTH_HOLD):
        return row.resolution is not Resolution.EDIT
    # The scope that "both hold" adds to a fact is part of that decision.
    texts = (facts.get(db, fact_id).text.replace(f" ({row.note})", "") for fact_id in findings.fact_ids(row))
    return all(map(has_passage, texts, (row.first_passage, row.second_passage or "")))


def after_edit(context: Context, comparing: Comparing, finding_id: int, decision: DecisionView) -> DecisionView:
    """Judges an edited pair at once, and says if its finding stays open. Without the models, the next dream does."""
    with context.database.read() as db:
        pair = Inputs.read(db, partial(_edited_pair, context, finding_id), key=lambda fact: (fact.id, fact.text))
    found: list[Finding] = []
    if len(pair.asked) == 2:
        with suppress(Unavailable):
            own, others = (passages(one.text, one.heading) for one in pair.asked)
            judged = comparing.judge_texts(list(product(own, others)))
            verdicts = {(text_hash(first), text_hash(second)): verdict for (first, second), verdict in judged.items()}
            found = find_conflicts(sides_by_hash(pair.asked), verdicts)
    with context.database.write() as db:
        row = findings.get(db, finding_id)
        if found and len(pair.intact(db)) == 2:
            reopen(db, row)
            findings.save(db, row.project_id, found, (), context.now())
        if row.resolution:
            return decision
        still = "the two say the same" if row.kind is FindingKind.DUPLICATE else "the two still conflict"
        why = still if found else "the words are as they were"
    return replace(decision, changes=[*decision.changes, f"Finding {finding_id} stays open: {why}."])


def _edited_pair(context: Context, finding_id: int, db: Session) -> list[Fact]:
    row = findings.get(db, finding_id)
    edited = findings.fact_ids(row) if row.resolution is Resolution.EDIT else ()
    return [as_fact(facts.get(db, fact_id), context.now()) for fact_id in edited]
