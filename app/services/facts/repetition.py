"""Notices the same thing said again in other words: within a project, and across projects."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlmodel import Session, col, select

from app.domain.facts import LIKELY, Evidence, Speaker, Statement, Status
from app.domain.verdicts import ordered
from app.engines import extraction, permissions, signals
from app.engines.clauses import Clause
from app.engines.neighbours import as_pairs
from app.engines.passages import passages
from app.engines.text import identity, text_hash
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.facts import ledger
from app.services.inference.comparing import Comparing
from app.store import facts, projects, turns
from app.store.tables import FactRow, MentionRow, TurnRow

NEAREST = 5
MIN_COSINE = 0.5
SAID_SIGNIFICANCE = 0.5


@dataclass(frozen=True, slots=True)
class Said:
    """A clause that the person said, with its turn and the confidence that it is a lasting fact."""

    turn: TurnRow
    clause: Clause
    confidence: float


@dataclass(frozen=True, slots=True)
class Repeats:
    """What some clauses repeat: their other wordings, and the facts that have those."""

    # For each clause's text, the texts that say the same, itself first.
    wordings: Mapping[str, list[str]]
    fact_ids: dict[str, int]
    # The texts that the judge takes for a permission.
    permissions: set[str]

    def is_permission(self, text: str) -> bool:
        """Says whether a clause is a permission, in any of its wordings."""
        return not self.permissions.isdisjoint(self.wordings[text])


@dataclass(frozen=True, slots=True)
class _Spoken:
    fact: FactRow
    evidence: list[Evidence]


class Repetition:
    """Asks the judge which texts say the same."""

    def __init__(self, context: Context, comparing: Comparing) -> None:
        self._context = context
        self._comparing = comparing

    def repeats(self, project_id: int, clauses: Collection[tuple[str, float]]) -> Repeats:
        """Finds what each clause repeats in a project. A clause is given as its text and its confidence."""
        if not clauses:
            return Repeats({}, {}, set())
        with self._context.database.read() as db:
            rows = [row for row in facts.visible_in(db, project_id) if row.project_id == project_id]
            mentions = db.exec(select(MentionRow.text).join(TurnRow).where(TurnRow.project_id == project_id)).all()
        # Sorted so that, of two facts with the same words, the one that holds is found.
        rows.sort(key=lambda row: row.status is Status.ACTIVE)
        fact_ids = {passages(row.text, row.heading)[0]: row.id for row in rows}
        weak = {*mentions, *(text for text, confidence in clauses if confidence < extraction.PLAUSIBLE)}
        wordings = self._wordings(f"said-{project_id}", {text for text, _ in clauses}, {*fact_ids, *mentions}, weak)
        # A weak clause never becomes an active fact in its own words, so the judge need not read it.
        plausible = {text for text, confidence in clauses if confidence >= extraction.PLAUSIBLE}
        known = {text for same in wordings.values() for text in same if text in fact_ids}
        return Repeats(wordings, fact_ids, self._permissions(plausible | known))

    def propose_for_user_scope(self) -> None:
        """Makes a user-scope candidate of each thing that the person has said in several projects."""
        with self._context.database.read() as db:
            spoken = Inputs.read(db, _spoken_facts, key=lambda one: (one.fact.id, one.fact.text))
            proposed = _user_scope_texts(db)
        if not _is_widespread(spoken.asked):
            return
        alike = self._wordings("said-anywhere", {one.fact.text for one in spoken.asked}, proposed, ())
        if any(_proposals(spoken.asked, alike, proposed)):
            with self._context.database.write() as db:
                for statement in _proposals(spoken.intact(db), alike, _user_scope_texts(db)):
                    ledger.record(db, None, statement, self._context.now())

    def _permissions(self, texts: Collection[str]) -> set[str]:
        verdicts = self._comparing.judge_texts([(permissions.ASK_FIRST, text) for text in sorted(texts)])
        return {text for (_, text), verdict in verdicts.items() if verdict.conflict >= permissions.AT_ODDS}

    def _wordings(
        self, collection: str, wanted: Collection[str], others: Collection[str], weak: Collection[str]
    ) -> dict[str, list[str]]:
        pool = {text_hash(text): text for text in (*wanted, *others)}
        new, choose = {text_hash(text): text for text in wanted}, partial(as_pairs, at_least=MIN_COSINE)
        judged = self._comparing.judge_neighbours(collection, pool, new, choose, nearest=NEAREST)
        wordings = {text: [text] for text in wanted}
        for key, near in judged.cosines.items():
            for other, cosine in near.items():
                first, second, verdict = pool[key], pool[other], judged.verdicts.get(ordered(key, other))
                if verdict and extraction.repeats(first, second, cosine, verdict, weak=first in weak or second in weak):
                    wordings[first].append(second)
        return wordings


def _spoken_facts(db: Session) -> list[_Spoken]:
    """Reads the facts that the person said in a session of an included project, and that stand alone."""
    included = {project.id for project in projects.list_all(db) if project.capture}
    everywhere = facts.visible_in(db, None, [Status.ACTIVE, Status.CANDIDATE])
    holding = [row for row in everywhere if row.project_id in included and not row.in_file]
    evidence = facts.evidence_of(db, (row.id for row in holding))
    return [
        _Spoken(row, evidence[row.id])
        for row in holding
        if any(entry.speaker is Speaker.USER and entry.message_id for entry in evidence[row.id])
        and extraction.may_activate(row.text)
    ]


def _user_scope_texts(db: Session) -> set[str]:
    return set(db.exec(select(FactRow.text).where(col(FactRow.project_id).is_(None))))


def _is_widespread(group: Iterable[_Spoken]) -> bool:
    return len({one.fact.project_id for one in group}) >= extraction.PROJECTS_FOR_USER_SCOPE


def _proposals(spoken: Iterable[_Spoken], alike: Mapping[str, list[str]], proposed: set[str]) -> Iterator[Statement]:
    """Yields one candidate for each group of wordings that is widespread and not yet in the user's scope."""
    by_text, settled = defaultdict(list), set(proposed)
    for one in spoken:
        by_text[one.fact.text].append(one)
    for text in sorted(by_text):
        group = [one for wording in alike[text] for one in by_text.get(wording, ())]
        if _is_widespread(group):
            if settled.isdisjoint(alike[text]):
                yield Statement(text, tuple(entry for one in group for entry in one.evidence), Status.CANDIDATE, LIKELY)
            settled.update(alike[text])


def record_said(db: Session, said: Said, repeats: Repeats, now: datetime) -> None:
    """Adds a clause to the fact that it repeats, or makes it a fact, or keeps it as a mention."""
    wordings, project_id = repeats.wordings[said.clause.text], said.turn.project_id
    weak = said.confidence < extraction.PLAUSIBLE
    mentioned = select(MentionRow, TurnRow).join(TurnRow).where(TurnRow.project_id == project_id, ~col(TurnRow.rewound))
    mentions = db.exec(mentioned.where(col(MentionRow.text).in_(wordings))).all()
    group = [said, *(Said(turn, Clause(row.text, row.quote), row.confidence) for row, turn in mentions)]
    known = _known_fact(db, said, repeats)
    earlier = [row for row in facts.evidence_rows(db, known.id) if row.speaker is Speaker.USER] if known else []
    sessions = len({one.turn.session_id for one in group} | {row.session_id for row in earlier if row.session_id})
    best = max(group, key=lambda one: one.confidence)
    text = known.text if known else best.clause.text
    confidence = max(best.confidence, known.confidence if known else 0)
    status = extraction.status_for(text, confidence, sessions)
    if known and known.status not in (Status.ACTIVE, Status.CANDIDATE):
        # Its earlier sessions were already weighed when it was set aside; only these new words count.
        status = None if weak else extraction.status_for(text, said.confidence, 1)
        if status and known.status is Status.RETIRED and known.reviewed_at:
            # However sure the classifier is, only an outright "remember" undoes a rejection.
            status = Status.CANDIDATE
    if status is Status.ACTIVE and repeats.is_permission(said.clause.text):
        status = Status.CANDIDATE
    if status is None:
        db.add(
            MentionRow(turn_id=said.turn.id, text=said.clause.text, quote=said.clause.quote, confidence=said.confidence)
        )
        return
    corrects = extraction.is_correction(turns.as_turn(said.turn))
    evidence = tuple({one.turn.message_id: _evidence(one) for one in group}.values())
    statement = Statement(
        text, evidence, status, confidence, signals.significance(SAID_SIGNIFICANCE, text, correction=corrects)
    )
    fact = ledger.restate(db, known, statement) if known else ledger.create(db, project_id, statement, now)
    repeats.fact_ids.setdefault(said.clause.text if known else text, fact.id)
    for row, _ in mentions:
        db.delete(row)


def _known_fact(db: Session, said: Said, repeats: Repeats) -> FactRow | None:
    exact = facts.with_identity(db, said.turn.project_id, identity(said.clause.text))
    ids = (repeats.fact_ids[text] for text in repeats.wordings[said.clause.text] if text in repeats.fact_ids)
    candidates = [*exact, *filter(None, (db.get(FactRow, fact_id) for fact_id in ids))]
    return min(candidates, key=lambda row: row.status is not Status.ACTIVE, default=None)


def _evidence(said: Said) -> Evidence:
    turn = said.turn
    return Evidence(Speaker.USER, said.clause.quote, turn.at, turn.session_id, turn.message_id, said.clause.question)
