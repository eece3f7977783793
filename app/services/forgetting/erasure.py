"""Takes a target out of one database."""

from collections.abc import Iterator

from sqlalchemy import update
from sqlmodel import Session, col, select

from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.clauses import without_opener
from app.engines.traces import GONE, Traces
from app.services.facts.forgotten_notes import mark_notes
from app.services.facts.ledger import fact_identity
from app.services.forgetting import copies
from app.services.forgetting.extent import Extent, as_shown_to_models
from app.services.forgetting.target import Target
from app.store import facts, forgotten, tables
from app.store.batches import in_batches
from app.store.forgotten import Kind
from app.store.tables import ChangeRow, FactRow, FindingRow, SessionRow, TurnRow


def erase(db: Session, target: Target) -> int:
    """Erases the target, and returns how many facts went."""
    extent = Extent(db, target)
    before = (copies.erase_records, copies.erase_outputs, _blank_turns)
    after = (copies.erase_quotes, copies.erase_summaries, copies.erase_model_work)
    for step in (*before, _delete_own_rows, _reword_remaining_facts, *after):
        step(extent)
        db.flush()
    # Until it is merged, the full-text index only notes that words were deleted.
    db.connection().exec_driver_sql("INSERT INTO entry_words (entry_words) VALUES ('rebuild')")
    return len(extent.facts)


def _blank_turns(extent: Extent) -> None:
    """Blanks the turns that tell what is forgotten, and deletes what was made from them.

    A turn that stays keeps its place, so that a fork or a second reading does not bring its words back.
    """
    traces, blanked = extent.traces, list(_turns_to_blank(extent))
    for turn in blanked:
        # Of a person's prompt, only the words themselves go, if they can be found in it.
        if turn.kind not in PERSON_KINDS or turn.context or not traces.are_in(turn.text):
            turn.text = GONE
            turn.context = turn.context if turn.kind is TurnKind.WAIT else ""
        turn.awaits = None
        extent.sessions.add(turn.session_id)
    messages = extent.target.messages | {turn.message_id for turn in blanked}
    turn_ids = {turn.id for turn in extent.rows(TurnRow, TurnRow.message_id, messages)}
    for table in (tables.MentionRow, tables.PlanRow):
        dropped = extent.drop(table, lambda row: row.turn_id in turn_ids or traces.are_in(row.text))
        extent.texts += [row.text for row in dropped]
    extent.delete(tables.CorrectionRow, tables.CorrectionRow.turn_id, turn_ids)
    extent.delete(FindingRow, FindingRow.plan_turn_id, turn_ids)
    extent.drop(tables.SuggestionRow, lambda row: not messages.isdisjoint((row.message_id, row.earlier_message_id)))


def _turns_to_blank(extent: Extent) -> Iterator[TurnRow]:
    """Yields the turns where it was said, the agent's later ones on its subject, and its retellings anywhere."""
    heard_in: set[str] = set()
    everything = select(TurnRow).order_by(col(TurnRow.id)).execution_options(yield_per=1000)
    for turn in extent.db.exec(everything) if extent.target.wordings else ():
        words = f"{turn.text}\n{turn.context}"
        if turn.message_id in extent.target.sources:
            heard_in.add(turn.session_id)
            yield turn
        elif turn.kind not in PERSON_KINDS and (
            (turn.session_id in heard_in and extent.traces.share_a_word_with(words))
            or extent.traces.are_retold_in(words)
        ):
            yield turn


def _delete_own_rows(extent: Extent) -> None:
    db, target = extent.db, extent.target
    mark_notes(db, target.facts, extent.facts.values())
    forgotten.mark(db, Kind.SESSION, target.sessions)
    forgotten.mark(db, Kind.MESSAGE, target.messages | target.sources)
    forgotten.mark(db, Kind.TITLE, (row.title for row in extent.rows(SessionRow, SessionRow.id, target.sessions)))
    for row in extent.evidence:
        db.delete(row)
    db.flush()
    extent.delete(FactRow, FactRow.id, extent.facts)
    for batch in in_batches(extent.facts):
        db.exec(update(FactRow).where(col(FactRow.superseded_by).in_(batch)).values(superseded_by=None))
    extent.delete(TurnRow, TurnRow.message_id, target.messages)
    extent.delete(TurnRow, TurnRow.session_id, target.sessions)
    extent.delete(SessionRow, SessionRow.id, target.sessions)


def _reword_remaining_facts(extent: Extent) -> None:
    """Rewords each fact that took its wording from a forgotten session, from a quote that is left."""
    db = extent.db
    for fact in extent.rows(FactRow, FactRow.id, extent.touched_facts):
        wording, left = Traces([fact.text]), facts.evidence_of(db, [fact.id])[fact.id]
        lost = any(row.fact_id == fact.id and wording.are_in(row.quote) for row in extent.evidence)
        if lost and left and not fact.in_file and not any(wording.are_in(entry.quote) for entry in left):
            extent.texts += as_shown_to_models(fact.text, fact.heading)
            fact.text, fact.judged = without_opener(left[-1].quote), False
            fact.identity = fact_identity(fact.text, fact.heading)
            db.exec(update(ChangeRow).where(col(ChangeRow.fact_id) == fact.id).values(text=fact.text))
            facts.set_status(db, fact, fact.status, fact.stated_at, "reworded after a session was forgotten")
            for column in (FindingRow.first_id, FindingRow.second_id):
                extent.delete(FindingRow, column, [fact.id])
