"""Gathers what needs the person: findings, things that they keep saying, faded rules and candidates."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from app.domain.facts import Evidence, Speaker, Status
from app.domain.monologue import Rule
from app.engines.clauses import without_opener
from app.engines.recall.standing import MIN_STRENGTH, has_faded
from app.services.base.context import Context
from app.services.dreams.inbox import FindingView, view_findings
from app.services.dreams.unwritten import list_unwritten
from app.services.facts.fact_list import FactView, view_facts
from app.services.facts.fact_query import CANDIDATE_RANK, current_strength, owned_by
from app.services.facts.ledger import as_fact
from app.services.monologue.suggestions import corrections_behind
from app.services.screens.exchanges import Exchange, exchange_round
from app.store import facts, findings, suggestions
from app.store.tables import EvidenceRow, FactRow, ProjectRow, SuggestionRow, TurnRow

SHOWN = 40
A_HANDFUL = 5
WEAK_FACTS_READ = 500


@dataclass(frozen=True, slots=True)
class Repeat:
    """A fact that was said in several sessions, or a repeated correction that no fact covers."""

    fact_id: int | None
    suggestion_id: int | None
    project: str | None
    text: str
    # Dormouse already goes by it.
    active: bool
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Today:
    # The lists hold the best few, and the counts are of all.
    findings: list[FindingView]
    finding_count: int
    repeats: list[Repeat]
    candidates: list[FactView]
    candidate_count: int
    # Decided findings whose losing words the agent still reads.
    unwritten: list[FindingView]
    # What was said round each candidate, where its conversation is still kept.
    exchanges: list[Exchange]
    # Rules that are no longer given when a session starts, until they are confirmed again.
    faded: list[FactView]
    faded_count: int


def today(context: Context, project_id: int | None, *, more_candidates: bool = False) -> Today:
    now = context.now()
    with context.database.read() as db:
        owners = {
            row.id for row in db.exec(select(ProjectRow)) if row.id == project_id or (not project_id and row.capture)
        }
        in_scope = owned_by(owners)
        found = [row for row in findings.list_open(db, project_id) if row.project_id in {None, *owners}]
        unwritten = [row for row in list_unwritten(db, project_id) if row.project_id in {None, *owners}]
        said = select(EvidenceRow.fact_id).where(EvidenceRow.speaker == Speaker.USER, col(EvidenceRow.session_id) != "")
        often = said.group_by(col(EvidenceRow.fact_id)).having(func.count(col(EvidenceRow.session_id).distinct()) > 1)
        repeated = set(db.exec(often))
        unsettled = select(FactRow).where(
            in_scope,
            col(FactRow.id).in_(repeated),
            col(FactRow.status).in_([Status.ACTIVE, Status.CANDIDATE]),
            col(FactRow.reviewed_at).is_(None),
            ~col(FactRow.in_file),
            ~col(FactRow.pinned),
        )
        rules = view_facts(db, db.exec(unsettled).all(), now)
        repeats = [
            Repeat(fact.id, None, fact.project, fact.text, fact.status is Status.ACTIVE, fact.evidence)
            for fact in sorted(rules, key=lambda fact: (fact.sessions, fact.stated_at), reverse=True)
        ]
        waiting = (in_scope, FactRow.status == Status.CANDIDATE, col(FactRow.id).not_in([fact.id for fact in rules]))
        best = select(FactRow).where(*waiting).order_by(CANDIDATE_RANK.desc(), col(FactRow.id))
        candidates = view_facts(db, db.exec(best.limit(SHOWN if more_candidates else A_HANDFUL)).all(), now)
        faded = _faded_rules(db, in_scope, now)
        return Today(
            view_findings(db, found[:SHOWN], now),
            len(found),
            [*repeats, *_corrections(db, owners, repeated)],
            candidates,
            db.exec(select(func.count()).where(*waiting)).one(),
            view_findings(db, unwritten[:SHOWN], now),
            list(filter(None, (exchange_round(context, db, fact) for fact in candidates))),
            view_facts(db, faded[:A_HANDFUL], now),
            len(faded),
        )


def _faded_rules(db: Session, in_scope: ColumnElement[bool], now: datetime) -> list[FactRow]:
    weak = select(FactRow).where(in_scope, FactRow.status == Status.ACTIVE, current_strength(db, now) < MIN_STRENGTH)
    rows = db.exec(weak.order_by(col(FactRow.significance).desc(), col(FactRow.id)).limit(WEAK_FACTS_READ)).all()
    sessions = facts.session_counts(db, [row.id for row in rows])
    return [row for row in rows if has_faded(as_fact(row, now), sessions.get(row.id, 0))]


def _corrections(db: Session, owners: set[int], repeated: set[int]) -> Iterator[Repeat]:
    query = suggestions.with_turns().where(SuggestionRow.rule == Rule.REPEATED_CORRECTION)
    seen: set[str | None] = set()
    for row, turn in db.exec(query.where(col(TurnRow.project_id).in_(owners)).limit(SHOWN)).all():
        messages = {row.message_id, row.earlier_message_id} - {None}
        citing = db.exec(select(FactRow).join(EvidenceRow).where(col(EvidenceRow.message_id).in_(messages)))
        covered = any(fact.id in repeated or fact.reviewed_at for fact in citing)
        # Said three times, it is two suggestions that share a message.
        if not covered and row.saved_as is None and seen.isdisjoint(messages):
            root = db.get_one(ProjectRow, turn.project_id).root
            yield Repeat(None, row.id, root, without_opener(row.quote), False, corrections_behind(db, row))
        seen |= messages
