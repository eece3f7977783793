"""Takes what is forgotten out of staged plans, topic reports and decisions. The rest can still be applied or undone."""

from dataclasses import replace

from msgspec import convert
from pydantic import TypeAdapter
from sqlmodel import select

from app.domain.actions import Action
from app.domain.record import Quote
from app.domain.topics import Section, TopicReport
from app.engines.line_patch import Patch
from app.engines.traces import GONE
from app.services.forgetting.extent import Extent
from app.store import staged
from app.store.tables import DecisionRow, StagedRow

_ACTION, _REPORT = TypeAdapter(Action), TypeAdapter(TopicReport)


def erase_from_plans(extent: Extent) -> None:
    db, ids = extent.db, extent.touched_facts
    decisions = list(db.exec(select(DecisionRow)))
    for decision in list(decisions):
        left = [change for change in decision.changes if change["id"] not in ids]
        if len(left) < len(decision.changes) or _edits_hold_it(extent, decision):
            decision.changes = left
            # One that edited a file goes whole, since its facts cannot be taken back without its lines.
            if decision.file_edits or not (left or decision.memory_commit):
                decisions.remove(decision)
                db.delete(decision)
    db.flush()
    for plan in db.exec(select(StagedRow)).all():
        own = [decision for decision in decisions if decision.staged_id == plan.id]
        before = plan.subject, plan.actions, plan.report
        _erase_actions(extent, plan, own)
        plan.subject = extent.traces.scrubbed(plan.subject)
        plan.report = plan.report and _REPORT.dump_python(
            _report_left(extent, convert(plan.report, TopicReport)), mode="json"
        )
        is_touched = (plan.subject, plan.actions, plan.report) != before
        if is_touched and not (own or plan.actions or plan.report.get("facts") or plan.report.get("passages")):
            db.delete(plan)


def _edits_hold_it(extent: Extent, decision: DecisionRow) -> bool:
    projects = {extent.target.project_id} - {None}
    return any(
        edit["project_id"] in projects or extent.traces.are_in(convert(edit["patch"], Patch).kept_text)
        for edit in decision.file_edits
    )


def _erase_actions(extent: Extent, plan: StagedRow, decisions: list[DecisionRow]) -> None:
    actions = staged.actions_of(plan)
    kept = [place for place, action in enumerate(actions) if not _holds_it(extent, action)]
    if len(kept) < len(actions):
        staged.set_actions(plan, [actions[place] for place in kept])
        for decision in decisions:
            decision.action_places = [kept.index(place) for place in decision.action_places if place in kept]


def _holds_it(extent: Extent, action: Action) -> bool:
    target = extent.target
    quoted = action.statement.evidence if action.statement else ()
    return (
        not extent.touched_facts.isdisjoint(action.fact_ids)
        or any(
            one.session_id in target.sessions or one.message_id in target.messages | target.sources for one in quoted
        )
        or extent.is_traced_in(_ACTION.dump_python(action, mode="json"))
    )


def _report_left(extent: Extent, report: TopicReport) -> TopicReport:
    """Returns a report without the forgotten facts and passages, and without each statement that rests on one."""
    ids, scrubbed = extent.touched_facts, extent.traces.scrubbed
    sections, passages = [], [one for one in report.passages if not _may_tell(extent, one)]
    messages = {one.message_id for one in report.passages if one not in passages}
    for section in report.sections:
        left = [
            replace(one, text=scrubbed(one.text))
            for one in section.statements
            if ids.isdisjoint(one.fact_ids) and messages.isdisjoint(one.message_ids)
        ]
        # A title sums up the statements under it.
        tells = len(left) < len(section.statements) and extent.traces.share_a_word_with(section.title)
        sections += [Section(GONE if tells else scrubbed(section.title), left)] if left else []
    cited = [replace(one, quote=scrubbed(one.quote)) for one in report.facts if one.id not in ids]
    return replace(report, topic=scrubbed(report.topic), sections=sections, facts=cited, passages=passages)


def _may_tell(extent: Extent, quote: Quote) -> bool:
    """Says whether a passage has the forgotten words, or is from a session that may have retold them."""
    return quote.session_id in extent.sessions or extent.is_traced_in([quote.text, quote.asked, quote.title])
