"""Takes a target out of one database: its own rows, and what other rows quote from it."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import delete, update
from sqlmodel import Session, SQLModel, col, select

from app.agents.claude.hooks import SESSION_START
from app.domain.turns import PERSON_KINDS
from app.engines.passages import passages
from app.engines.summary import summarise
from app.engines.text import content_words, digest
from app.engines.traces import GONE, Traces
from app.services.forgetting.target import Target, cited_in
from app.store import facts, forgotten, search, tables, turns
from app.store.database import in_batches
from app.store.forgotten import Kind
from app.store.tables import CursorRow, DreamRow, FactRow, InjectionRow, OutputRow, SessionRow, StagedRow, TurnRow

# Text that is not a fact's own, and so can lose a phrase and still serve.
_QUOTING: dict[type[SQLModel], tuple[str, ...]] = {
    TurnRow: ("text", "context"),
    tables.CorrectionRow: ("text",),
    tables.SuggestionRow: ("reason", "quote"),
    tables.FindingRow: ("detail", "note"),
    tables.OpinionRow: ("reason",),
    SessionRow: ("summary", "distilled_summary"),
    InjectionRow: ("prompt", "text"),
}


class Erasure:
    def __init__(self, db: Session, target: Target) -> None:
        self._db = db
        self._target = target
        self._traces = Traces(target.wordings)
        found = (row for project_id, identity in target.facts for row in facts.with_identity(db, project_id, identity))
        own = facts.visible_in(db, target.project_id) if target.project_id else []
        self._facts = {row.id: row for row in (*found, *(row for row in own if row.project_id is not None))}
        said = self._rows(TurnRow, TurnRow.message_id, target.sources | target.messages)
        self._sessions = target.sessions | {turn.session_id for turn in said}
        self._projects = {row.project_id for row in (*said, *self._facts.values())} | {target.project_id} - {None}
        self._gone_texts = [
            text for row in self._facts.values() for text in (row.text, *passages(row.text, row.heading))
        ]

    def run(self) -> int:
        """Returns how many facts went."""
        for step in (
            self._records,
            self._outputs,
            self._said,
            self._own_rows,
            self._quotes,
            self._summaries,
            self._model_work,
        ):
            step()
            self._db.flush()
        # Until it is merged, the full-text index only notes that words were deleted.
        self._db.connection().exec_driver_sql("INSERT INTO entry_words (entry_words) VALUES ('rebuild')")
        return len(self._facts)

    def _records(self) -> None:
        """Decisions, plans, reports and injections hold copies of facts and of what was said."""
        db, ids, project_id = self._db, self._facts.keys(), self._target.project_id
        self._drop(tables.DecisionRow, lambda row: any(change["id"] in ids for change in row.changes))
        self._drop(StagedRow, lambda row: row.subject in self._sessions or self._is_in_plan(row))
        for dream in db.exec(select(DreamRow)):
            kept = (seed for seed in dream.seeds if seed["session_id"] not in self._sessions)
            dream.seeds = [seed for seed in kept if not self._traces.are_in(seed["text"])]
            dream.themes = [word for word in dream.themes if self._traces.terms.isdisjoint(content_words(word))]
        for given in db.exec(select(InjectionRow)):
            briefed = given.event == SESSION_START and self._sessions and given.project_id in self._projects
            if briefed or given.session_id in self._sessions or any(fact["id"] in ids for fact in given.facts):
                given.text, given.prompt = given.text and GONE, given.prompt and GONE
                given.facts = [fact for fact in given.facts if fact["id"] not in ids]
        self._delete(InjectionRow, InjectionRow.session_id, self._target.sessions)
        for table in (DreamRow, InjectionRow, StagedRow, tables.FindingRow) if project_id else ():
            self._delete(table, table.project_id, [project_id])

    def _is_in_plan(self, row: StagedRow) -> bool:
        cited = {fact["id"] for fact in row.report.get("facts", ())}
        acted_on = {fact_id for one in row.actions for fact_id in (*one["fact_ids"], one["receipt"].get("fact_id"))}
        texts = _strings([row.subject, row.actions, row.report])
        return not self._facts.keys().isdisjoint(cited | acted_on) or any(map(self._traces.are_in, texts))

    def _outputs(self) -> None:
        def holds_it(row: OutputRow) -> bool:
            own = row.session_id in self._target.sessions or row.project_id == self._target.project_id
            return own or self._traces.are_in(f"{row.subject}\n{row.text}\n{row.outline}")

        gone = self._drop(OutputRow, holds_it)
        forgotten.mark(self._db, Kind.OUTPUT, (forgotten.output_key(row.subject, row.at) for row in gone))

    def _said(self) -> None:
        """A turn that stays keeps its place, so that a fork or a second reading does not bring its words back."""
        target, traces, spoken = self._target, self._traces, set[str]()
        for session_id in self._sessions - target.sessions:
            answering = False
            for turn in self._rows(TurnRow, TurnRow.session_id, [session_id]):
                is_source, words = turn.message_id in target.sources, f"{turn.text}\n{turn.context}"
                answering = is_source if turn.kind in PERSON_KINDS else answering
                echoes = answering and not traces.terms.isdisjoint(content_words(words))
                retells = turn.kind not in PERSON_KINDS and (echoes or traces.are_retold_in(words))
                if retells or (is_source and (turn.context or not traces.are_in(turn.text))):
                    turn.text, turn.context = GONE, turn.context * (turn.kind == "wait")
                if retells or is_source:
                    spoken.add(turn.message_id)
                    turn.awaits = None
        gone = spoken | target.messages
        turn_ids = [turn.id for turn in self._rows(TurnRow, TurnRow.message_id, gone)]
        for table in (tables.MentionRow, tables.PlanRow):
            self._gone_texts += [
                row.text
                for row in self._drop(
                    table, lambda row, ids=set(turn_ids): row.turn_id in ids or traces.are_in(row.text)
                )
            ]
        self._delete(tables.CorrectionRow, tables.CorrectionRow.turn_id, turn_ids)
        self._delete(tables.FindingRow, tables.FindingRow.plan_turn_id, turn_ids)
        self._drop(tables.SuggestionRow, lambda row: not gone.isdisjoint((row.message_id, row.earlier_message_id)))

    def _own_rows(self) -> None:
        db, target = self._db, self._target
        forgotten.mark(db, Kind.NOTE, (forgotten.note_key(*fact) for fact in target.facts))
        forgotten.mark(db, Kind.SESSION, target.sessions)
        forgotten.mark(db, Kind.MESSAGE, target.messages | target.sources)
        forgotten.mark(db, Kind.TITLE, (row.title for row in self._rows(SessionRow, SessionRow.id, target.sessions)))
        for row in cited_in(db, target.sessions, target.messages):
            db.delete(row)
        db.flush()
        self._delete(FactRow, FactRow.id, self._facts)
        for batch in in_batches(self._facts):
            db.exec(update(FactRow).where(col(FactRow.superseded_by).in_(batch)).values(superseded_by=None))
        self._delete(TurnRow, TurnRow.message_id, target.messages)
        self._delete(TurnRow, TurnRow.session_id, target.sessions)
        self._delete(SessionRow, SessionRow.id, target.sessions)

    def _quotes(self) -> None:
        db, traces = self._db, self._traces
        for cursor in db.exec(select(CursorRow)):
            if cursor.name in self._sessions or any(map(traces.are_in, _strings(cursor.reader_state))):
                # The file is read again from its start, which the marks make harmless.
                db.delete(cursor)
        if not self._target.wordings:
            return
        for table, names in _QUOTING.items():
            changed = [
                row
                for row in db.exec(select(table).execution_options(yield_per=1000))
                if any(traces.are_in(getattr(row, name)) for name in names)
            ]
            for row in changed:
                row.sqlmodel_update({name: traces.scrubbed(getattr(row, name)) for name in names})
        # Another fact keeps the words that are its own.
        for evidence, text in db.exec(select(tables.EvidenceRow, FactRow.text).join(FactRow)).all():
            if (
                evidence.message_id
                and traces.are_in(f"{evidence.quote}\n{evidence.question}")
                and not traces.are_in(text)
            ):
                evidence.quote, evidence.question = traces.scrubbed(evidence.quote), traces.scrubbed(evidence.question)

    def _summaries(self) -> None:
        db, traces = self._db, self._traces
        for session in db.exec(select(SessionRow)).all():
            involved = session.id in self._sessions
            if traces.are_in(session.title) or (involved and not traces.terms.isdisjoint(content_words(session.title))):
                forgotten.mark(db, Kind.TITLE, [session.title])
                session.title, involved = "", True
            if involved:
                session.summary = summarise(
                    session.title, turns.opening_prompts(db, session.id), turns.last_reply(db, session.id)
                )
                session.distilled_summary, session.open_call = "", {}
            if involved or GONE in session.summary + session.distilled_summary:
                search.forget_session(db, session.id)

    def _model_work(self) -> None:
        """A vector gives away much of its text."""
        digests = {digest(text) for text in self._gone_texts}
        stored = self._db.exec(select(tables.PassageRow.digest))
        self._delete(
            tables.PassageRow, tables.PassageRow.digest, [key for key in stored if key.rpartition(":")[2] in digests]
        )
        self._delete(tables.SearchedRow, tables.SearchedRow.digest, digests)
        for table in (tables.VerdictRow, tables.OpinionRow):
            self._delete(table, table.first, digests)
            self._delete(table, table.second, digests)

    def _rows(self, table: Any, column: Any, values: Collection[object]) -> list[Any]:
        query = select(table).order_by(table.id)
        return [row for batch in in_batches(values) for row in self._db.exec(query.where(col(column).in_(batch)))]

    def _delete(self, table: Any, column: Any, values: Iterable[object]) -> None:
        for batch in in_batches(values):
            self._db.exec(delete(table).where(col(column).in_(batch)))

    def _drop(self, table: Any, is_doomed: Callable[..., bool]) -> list[Any]:
        doomed = list(filter(is_doomed, self._db.exec(select(table)).all()))
        for row in doomed:
            self._db.delete(row)
        return doomed


def _strings(value: object) -> Iterable[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return (text for item in value for text in _strings(item))
    return [value] if isinstance(value, str) else []
