"""Says which facts could be enforced, and by which patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlmodel import Session

from app.domain.facts import Status
from app.engines.enforcing.patterns import Pattern
from app.engines.enforcing.proposals import propose
from app.services.base.context import Context
from app.services.curation.enforcing.settings_files import held_around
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


def proposed(context: Context, db: Session, fact: FactRow) -> list[Pattern]:
    """Returns the patterns for an active fact that holds throughout its project."""
    return propose(fact.text, fact.heading) if fact.status is Status.ACTIVE else []


def root_of(db: Session, fact: FactRow) -> str | None:
    return None if fact.project_id is None else db.get_one(ProjectRow, fact.project_id).root


def _offers(context: Context, db: Session, rows: Sequence[FactRow]) -> list[Offer]:
    held, found = cache(partial(held_around, context.paths)), []
    for fact in rows:
        root, patterns = root_of(db, fact), proposed(context, db, fact)
        wanted = {pattern.canonical for pattern in patterns}
        file = next((str(path) for path, rules in held(root).items() if wanted <= set(rules)), None) if wanted else None
        found.append(Offer(fact.id, fact.text, root, list(map(str, patterns)), file))
    return found
