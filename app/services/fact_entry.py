"""Facts that a person hands over: one at a time, or as a JSON Lines file."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session

from app.domain.errors import BadInput
from app.domain.facts import (
    LIKELY,
    MAX_FACT_CHARACTERS,
    MAX_VOTES,
    Category,
    Evidence,
    Scope,
    Speaker,
    Statement,
    Status,
)
from app.engines.redaction import redact
from app.services import ledger
from app.services.context import Context
from app.services.fact_file import FactLine, parse_fact_file
from app.store import facts

ADDED_SIGNIFICANCE = 0.8


@dataclass(frozen=True, slots=True)
class ImportResult:
    imported: int
    merged: int


def checked_text(text: str) -> str:
    if not text.strip():
        raise BadInput("The text is empty.")
    if len(text) > MAX_FACT_CHARACTERS:
        raise BadInput(f"The text is longer than {MAX_FACT_CHARACTERS:,} characters.", "Split it into several facts.")
    return redact(text.strip())


class FactEntry:
    def __init__(self, context: Context) -> None:
        self._context = context

    def add(self, project_id: int | None, text: str, category: Category | None = None) -> int:
        now, text = self._context.now(), checked_text(text)
        said = (Evidence(Speaker.USER, text, now),)
        statement = Statement(text, said, Status.ACTIVE, significance=ADDED_SIGNIFICANCE, category=category)
        with self._context.database.write() as db:
            fact_id = ledger.record(db, project_id, statement, now).id
        self._context.activity.changed()
        return fact_id

    def propose(self, project_id: int, text: str, category: Category | None = None) -> int:
        """On an agent's word, which makes a candidate at most, and strengthens nothing that is known."""
        now, text = self._context.now(), checked_text(text)
        statement = Statement(
            text, (Evidence(Speaker.ASSISTANT, text, now),), Status.CANDIDATE, LIKELY, category=category
        )
        with self._context.database.write() as db:
            known = facts.with_identity(db, project_id, ledger.fact_identity(text, ""))
            fact_id = (known[0] if known else ledger.create(db, project_id, statement, now)).id
        self._context.activity.changed()
        return fact_id

    def vote(self, fact_id: int, *, up: bool) -> None:
        """Moves it in recall's ranking. Agents vote too, so it leaves strength alone."""
        with self._context.database.write() as db:
            row = facts.get(db, fact_id)
            row.votes = max(-MAX_VOTES, min(MAX_VOTES, row.votes + (1 if up else -1)))
        self._context.activity.changed()

    def import_file(self, project_id: int, content: bytes) -> ImportResult:
        """All of the file or, if any line is wrong, none of it."""
        lines, now = parse_fact_file(content), self._context.now()
        with self._context.database.write() as db:
            created = sum(_import(db, project_id if line.scope is Scope.PROJECT else None, line, now) for line in lines)
        self._context.activity.changed()
        return ImportResult(created, len(lines) - created)


def _import(db: Session, project_id: int | None, line: FactLine, now: datetime) -> bool:
    text, heading = redact(line.text), redact(line.heading)
    # No file is followed for an imported fact, so a quote from one counts as past.
    evidence = tuple(
        replace(entry, quote=redact(entry.quote), question=redact(entry.question), removed_from_file=bool(entry.path))
        for entry in line.evidence
    ) or (Evidence(Speaker.USER, text, min(now, line.created_at or now)),)
    statement = Statement(text, evidence, line.status, line.confidence, line.significance, heading, line.category)
    same = [row for row in facts.with_identity(db, project_id, ledger.fact_identity(text, heading)) if row.text == text]
    if same:
        same[0].external_id = same[0].external_id or line.external_id
        # With no date of its own, a line that is already there says nothing new.
        if line.created_at or line.evidence or same[0].status is Status.CANDIDATE:
            ledger.restate(db, same[0], statement)
        return False
    row = ledger.create(db, project_id, statement, now)
    row.strength, row.strength_at, row.significance = line.strength, now, line.significance
    row.external_id, row.in_file, row.org, row.votes = line.external_id, False, line.scope is Scope.ORG, line.votes
    return True
