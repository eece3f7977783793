"""Searches on request. Unlike recall it has no budget, skips nothing, and covers sessions and tool output."""

from dataclasses import dataclass
from datetime import datetime

from app.domain.facts import Scope, Status
from app.domain.findings import CONFLICTS
from app.engines.recall import ranking
from app.engines.recall.outline import excerpt
from app.services.base.context import Context
from app.services.recall.keyword_index import KeywordIndex
from app.services.recall.matching import Matching
from app.store import facts, findings, search
from app.store.tables import OutputRow, SessionRow

OTHERS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Rival:
    id: int
    text: str
    stated_at: datetime


@dataclass(frozen=True, slots=True)
class FoundFact:
    id: int
    heading: str
    text: str
    status: Status
    scope: Scope
    stated_at: datetime
    score: float
    in_conflict_with: list[Rival]


@dataclass(frozen=True, slots=True)
class FoundSession:
    id: str
    summary: str
    last_turn_at: datetime


@dataclass(frozen=True, slots=True)
class FoundOutput:
    subject: str
    excerpt: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Found:
    facts: list[FoundFact]
    sessions: list[FoundSession]
    untrusted_output: list[FoundOutput]
    # Empty, unless the facts were found by keywords alone. Then it says so, and why.
    warning: str


class Search:
    """Finds the facts, sessions and tool output that match a query."""

    def __init__(self, context: Context, matching: Matching, keyword_index: KeywordIndex) -> None:
        self._context = context
        self._matching = matching
        self._keyword_index = keyword_index

    def find(self, project_id: int, query: str, limit: int) -> Found:
        self._keyword_index.add_sessions()
        matches = self._matching.facts(project_id, query, wait=True, statuses=(Status.ACTIVE, Status.CANDIDATE))
        best = ranking.worth_listing(matches, self._context.now())[:limit]
        with self._context.database.read() as db:
            rivals = findings.partners(db, project_id, [one.fact.id for one in best], CONFLICTS)
            listed = [
                FoundFact(
                    fact.id,
                    fact.heading,
                    fact.text,
                    fact.status,
                    fact.scope,
                    fact.stated_at,
                    score,
                    [Rival(row.id, row.text, row.stated_at) for row in facts.by_id(db, rivals[fact.id])],
                )
                for fact, score in ((one.fact, one.score) for one in best)
            ]
            sessions, outputs = (
                search.matching(db, kind, project_id, matches.terms, OTHERS_SHOWN)
                for kind in ("session_id", "output_id")
            )
            session_rows = [db.get_one(SessionRow, found) for found, _ in sessions]
            output_rows = [
                db.get_one(OutputRow, found)
                for found, _ in outputs
                if self._context.settings.current().tool_capture.enabled
            ]
        return Found(
            listed,
            [FoundSession(row.id, row.distilled_summary or row.summary, row.last_turn_at) for row in session_rows],
            [
                FoundOutput(row.subject, excerpt(f"{row.text}\n{row.outline}", matches.terms), row.at)
                for row in output_rows
            ],
            matches.warning,
        )
