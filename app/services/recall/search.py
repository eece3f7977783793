"""Searches on request. Unlike recall it has no budget, skips nothing, and covers conversations too."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from app.domain.facts import Scope, Status
from app.domain.record import Narrowing, Quote
from app.engines.recall import ranking
from app.engines.recall.keywords import highlighted
from app.engines.recall.outline import excerpt
from app.services.base.context import Context
from app.services.privacy.readable import readable_sessions
from app.services.recall.keyword_index import KeywordIndex
from app.services.recall.matching import Matching
from app.services.record.search import RecordSearch
from app.store import facts, findings, search
from app.store.tables import OutputRow, ProjectRow
from app.system.threads import in_background

OTHERS_SHOWN = 3
# Some of the best may not be read.
OTHERS_TRIED = 20
EVERYTHING = Narrowing()
NO_MODEL_YET = (
    "Search is going by keywords alone until its model arrives. The app fetches it, as does `dormouse models`."
)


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
    # None if it holds in every project.
    project: str | None
    stated_at: datetime
    score: float
    in_conflict_with: list[Rival]
    confirmed: bool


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
    passages: list[Quote]
    # The beginnings of the words to highlight, in lower case.
    words: list[str]
    # How many passages can so far be found by keywords only.
    unindexed: int
    facts: list[FoundFact]
    sessions: list[FoundSession]
    untrusted_output: list[FoundOutput]
    # Empty, unless something was searched by keywords alone. Then it says so, and why.
    warning: str


class Search:
    """Finds the passages, facts, sessions and tool output that match a query."""

    def __init__(self, context: Context, matching: Matching, keyword_index: KeywordIndex, record: RecordSearch) -> None:
        self._context = context
        self._matching = matching
        self._keyword_index = keyword_index
        self._record = record

    def find(self, project_id: int | None, query: str, limit: int, only: Narrowing = EVERYTHING) -> Found:
        """Searches a project, or all of them. `only` narrows the search, and then to conversations alone.

        On a first run it goes by keywords, and waits neither for the model's download nor for the facts' index.
        """
        narrowing, by_meaning = replace(only, project_id=project_id), not self._record.awaits_model()
        wait = by_meaning and not self._record.is_taking_in_history()
        answering = in_background(lambda: self._record.find(query, narrowing, limit, by_meaning=by_meaning))
        rest = self._beside_the_record(project_id, query if only == EVERYTHING else "", limit, wait=wait)
        answers = answering.result()
        return replace(
            rest,
            passages=self._record.quotes(hit.passage for hit in answers.hits),
            words=highlighted(query),
            unindexed=answers.unindexed,
            warning=(rest.warning or answers.warning) if by_meaning else NO_MODEL_YET,
        )

    def _beside_the_record(self, project_id: int | None, query: str, limit: int, *, wait: bool) -> Found:
        self._keyword_index.add_sessions()
        if not wait:
            # Matching would then index only as many as a hook has time for.
            self._keyword_index.add_facts()
        matches = self._matching.facts(project_id, query, wait=wait, statuses=(Status.ACTIVE, Status.CANDIDATE))
        best = ranking.worth_listing(matches, self._context.now())[:limit]
        with self._context.database.read() as db:
            rivals = findings.rivals(db, project_id, [one.fact.id for one in best])
            listed = [
                FoundFact(
                    fact.id,
                    fact.heading,
                    fact.text,
                    fact.status,
                    fact.scope,
                    db.get_one(ProjectRow, fact.project_id).root if fact.project_id else None,
                    fact.stated_at,
                    score,
                    [Rival(row.id, row.text, row.stated_at) for row in facts.by_id(db, rivals[fact.id])],
                    fact.confirmed,
                )
                for fact, score in ((one.fact, one.score) for one in best)
            ]
            sessions, outputs = (
                search.matching(db, kind, project_id, matches.terms, OTHERS_TRIED)
                for kind in ("session_id", "output_id")
            )
            readable = readable_sessions(self._context, db, (found for found, _ in sessions), project_id)
            summed_up = (one for one in readable if one.is_whole)
            found_sessions = [
                FoundSession(one.session.id, one.summary, one.session.last_turn_at)
                for one in islice(summed_up, OTHERS_SHOWN)
            ]
            captured = outputs if self._context.settings.current().tool_capture.enabled else []
            stored = (db.get_one(OutputRow, found) for found, _ in captured)
            shown = (row for row in stored if not self._context.is_excluded(row.session_id))
            output_rows = list(islice(shown, OTHERS_SHOWN))
        return Found(
            [],
            [],
            0,
            listed,
            found_sessions,
            [
                FoundOutput(row.subject, excerpt(f"{row.text}\n{row.outline}", matches.terms), row.at)
                for row in output_rows
            ],
            matches.warning,
        )
