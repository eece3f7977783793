"""Says which facts could be enforced, and by which patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlmodel import Session, col, select

from app.domain import reach
from app.domain.facts import Status
from app.engines.enforcing.patterns import Pattern
from app.engines.enforcing.proposals import propose
from app.services.base.context import Context
from app.services.curation.enforcing.settings_files import held_around
from app.services.privacy.instruction_files import InstructionFiles
from app.store import facts
from app.store.tables import FactRow, ProjectRow


@dataclass(frozen=True, slots=True)
class Offer:
    """The permission rules that would enforce a fact."""

    fact_id: int
    text: str
    # None if it holds in every project.
    project: str | None
    # Empty if there is nothing to offer.
    patterns: list[str]
    # A settings file that has all of them already.
    enforced_in: str | None


def offers(context: Context, project_id: int | None) -> list[Offer]:
    """Returns the offers for the facts that a project sees or, without one, for all."""
    with context.database.read() as db:
        found = _offers(context, db, facts.visible_in(db, project_id, [Status.ACTIVE]))
    return [offer for offer in found if offer.patterns]


def offer_for(context: Context, fact_id: int) -> Offer:
    with context.database.read() as db:
        return _offers(context, db, [facts.get(db, fact_id)])[0]


def proposed(context: Context, db: Session, rows: Sequence[FactRow]) -> dict[int, list[Pattern]]:
    """Returns the patterns for each fact that has any. It must be active, and hold for every folder and path."""
    # An excluded project's files are not read, so it cannot be told where their rules hold.
    excluded = set(db.exec(select(ProjectRow.id).where(~col(ProjectRow.capture))))
    standing = [row for row in rows if row.status is Status.ACTIVE and row.project_id not in excluded]
    found = {row.id: propose(row.text, row.heading) for row in standing}
    in_files = [row for row in rows if row.in_file and found.get(row.id)]
    for project_id in {row.project_id for row in in_files}:
        files = InstructionFiles(context, db)
        own = files.of_project(db.get_one(ProjectRow, project_id), afresh=False) if project_id else []
        evidence = facts.evidence_of(db, [row.id for row in in_files if row.project_id == project_id])
        for narrow in reach.of_facts(evidence, files.of_user() + own):
            del found[narrow]
    return {fact_id: patterns for fact_id, patterns in found.items() if patterns}


def root_of(db: Session, fact: FactRow) -> str | None:
    return None if fact.project_id is None else db.get_one(ProjectRow, fact.project_id).root


def _offers(context: Context, db: Session, rows: Sequence[FactRow]) -> list[Offer]:
    held, found = cache(partial(held_around, context)), []
    proposals = proposed(context, db, rows)
    for fact in rows:
        root, patterns = root_of(db, fact), proposals.get(fact.id, [])
        wanted = {pattern.canonical for pattern in patterns}
        file = next((str(path) for path, rules in held(root).items() if wanted <= set(rules)), None) if wanted else None
        found.append(Offer(fact.id, fact.text, root, list(map(str, patterns)), file))
    return found
