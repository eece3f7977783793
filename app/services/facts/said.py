"""Decides what becomes of a clause that the person said: more evidence for a fact, a new fact, or a mere mention."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from app.domain.facts import Evidence, Speaker, Statement, Status
from app.engines import extraction, signals
from app.engines.boilerplate import is_boilerplate
from app.engines.clauses import Clause
from app.engines.text import identity
from app.services.facts import edits, ledger
from app.services.facts.repetition import Repeats
from app.store import facts, turns
from app.store.tables import FactRow, MentionRow, TurnRow

SAID_SIGNIFICANCE = 0.5
PROMPTS_COMPARED = 10


@dataclass(frozen=True, slots=True)
class Said:
    """A clause that the person said, with its turn and the confidence that it is a lasting fact."""

    turn: TurnRow
    clause: Clause
    confidence: float


def record_said(db: Session, said: Said, repeats: Repeats, now: datetime) -> None:
    """Adds a clause to the fact that it repeats, or makes it a fact, or keeps it as a mention."""
    own, quote, project_id = said.clause.text, said.clause.quote, said.turn.project_id
    is_permission = repeats.is_permission(own)
    is_alone = repeats.wordings[own] == [own] and own not in repeats.fact_ids
    if is_alone and said.confidence < extraction.PLAUSIBLE and not is_permission:
        _mention(db, said)
        return
    if is_boilerplate(quote, said.turn.text, turns.prompts_holding(db, said.turn, quote, PROMPTS_COMPARED)):
        return
    mentioned = select(MentionRow, TurnRow).join(TurnRow).where(TurnRow.project_id == project_id, ~col(TurnRow.rewound))
    mentions = db.exec(mentioned.where(col(MentionRow.text).in_(repeats.wordings[own]))).all()
    group = [said, *(Said(turn, Clause(row.text, row.quote), row.confidence) for row, turn in mentions)]
    known = _known_fact(db, said, repeats)
    text = _wording(group, known, repeats)
    confidence = max(known.confidence if known else 0, *(one.confidence for one in group))
    is_rule = extraction.is_a_rule(text, repeats.rule_chance(text)) and not is_permission
    if known and known.status not in (Status.ACTIVE, Status.CANDIDATE):
        # Its earlier sessions were already weighed when it was set aside; only these new words count.
        status = extraction.status_for(text, said.confidence, 1, is_rule=is_rule)
        if status and known.status is Status.RETIRED and known.reviewed_at:
            # However sure the classifier is, only an outright "remember" undoes a rejection.
            status = Status.CANDIDATE
    else:
        status = extraction.status_for(
            text, confidence, _sessions(db, group, known), is_rule=is_rule, is_permission=is_permission
        )
    if status is None:
        _mention(db, said)
        return
    weight = signals.significance(
        SAID_SIGNIFICANCE, text, correction=extraction.is_correction(turns.as_turn(said.turn))
    )
    evidence = tuple({one.turn.message_id: _evidence(one) for one in group}.values())
    statement = Statement(text, evidence, status, confidence, weight)
    if known and known.text != text:
        edits.reword(db, known, text, now, "said more plainly")
    fact = ledger.restate(db, known, statement) if known else ledger.create(db, project_id, statement, now)
    repeats.fact_ids.setdefault(own if known else text, fact.id)
    for row, _ in mentions:
        db.delete(row)


def _mention(db: Session, said: Said) -> None:
    db.add(MentionRow(turn_id=said.turn.id, text=said.clause.text, quote=said.clause.quote, confidence=said.confidence))


def _known_fact(db: Session, said: Said, repeats: Repeats) -> FactRow | None:
    exact = ledger.said_before(db, said.turn.project_id, identity(said.clause.text))
    ids = (repeats.fact_ids[text] for text in repeats.wordings[said.clause.text] if text in repeats.fact_ids)
    candidates = [*exact, *filter(None, (db.get(FactRow, fact_id) for fact_id in ids))]
    return min(candidates, key=lambda row: row.status is not Status.ACTIVE, default=None)


def _wording(group: Sequence[Said], known: FactRow | None, repeats: Repeats) -> str:
    """Returns the wording that is most plainly a rule. Only a guess gives up its own, for a far plainer."""
    best = max(group, key=lambda one: (round(repeats.rule_chance(one.clause.text), 1), one.confidence)).clause
    if known is None:
        return best.text
    is_ours = known.status in (Status.ACTIVE, Status.CANDIDATE) and not (
        known.reviewed_at or ledger.is_confirmed(known)
    )
    gain = repeats.rule_chance(best.text) - repeats.rule_chance(known.text)
    return best.text if is_ours and known.text in repeats.appraisals and gain >= extraction.PLAINER else known.text


def _sessions(db: Session, group: Sequence[Said], known: FactRow | None) -> int:
    earlier = [row for row in facts.evidence_rows(db, known.id) if row.speaker is Speaker.USER] if known else []
    return len({one.turn.session_id for one in group} | {row.session_id for row in earlier if row.session_id})


def _evidence(said: Said) -> Evidence:
    turn = said.turn
    return Evidence(Speaker.USER, said.clause.quote, turn.at, turn.session_id, turn.message_id, said.clause.question)
