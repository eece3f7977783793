"""Carries out a person's decisions about findings and facts. Each is recorded, and can be undone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from enum import StrEnum

from sqlmodel import Session

from app.domain.errors import BadInput, Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind, Resolution
from app.engines.recall.standing import MIN_STRENGTH
from app.engines.text import identity
from app.services.base.context import Context
from app.services.dreams.inbox import FindingView, older_first, view_findings
from app.services.dreams.reopening import after_edit
from app.services.dreams.unwritten import LEAVE_FILE, is_unwritten, list_unwritten
from app.services.facts import edits
from app.services.facts.decisions import DecisionView, Recorder
from app.services.facts.fact_entry import checked_text
from app.services.facts.ledger import as_fact
from app.services.inference.comparing import Comparing
from app.store import facts, findings
from app.store.tables import FactRow, FindingRow

_FOR_ONE_FACT = (Resolution.RETIRE, Resolution.EDIT, Resolution.DISMISS)
_FOR_PAIRS = tuple(resolution for resolution in Resolution if resolution is not Resolution.RETIRE)
_FOR_A_FILE = (Resolution.DISMISS,)
_BOTH_STAY = "The other fact stays too: it holds in every project, and this one is in a file of one."
_IN_THE_FILE = "Edit it there, or add --edit-file."


class Ruling(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    # It also makes the fact active.
    PIN = "pin"
    UNPIN = "unpin"


_OUTCOMES = {Ruling.ACCEPT: "active", Ruling.REJECT: "retired", Ruling.PIN: "pinned", Ruling.UNPIN: "unpinned"}


class Review:
    """Resolves findings, and accepts, rejects, pins, edits or moves facts."""

    def __init__(self, context: Context, comparing: Comparing) -> None:
        self._context = context
        self._comparing = comparing

    def resolve(
        self, finding_id: int, resolution: Resolution, text: str = "", fact_id: int | None = None
    ) -> DecisionView:
        """Decides an open finding, or dismisses the reminder that a decided one is still in a file.

        `text` is the new wording for an edit, or the scope in which a fact (by default the newer) holds.
        """
        with self._deciding() as (db, now):
            finding = findings.get(db, finding_id)
            if not _can_decide(db, finding, resolution):
                raise Refused(f"Finding {finding.id} is no longer open.", "`dormouse undo` takes back a decision.")
            decision = _resolve(db, finding, resolution, now, text, fact_id)
        is_edit = resolution is Resolution.EDIT
        return after_edit(self._context, self._comparing, finding_id, decision) if is_edit else decision

    def resolve_all(self, finding_ids: Iterable[int], resolution: Resolution) -> list[DecisionView]:
        """Decides several findings in one way, all or none.

        Deciding one can settle another, which is then passed over.
        """
        with self._deciding() as (db, now):
            rows = [findings.get(db, finding_id) for finding_id in finding_ids]
            return [_resolve(db, row, resolution, now) for row in rows if _can_decide(db, row, resolution)]

    def unwritten(self, project_id: int | None) -> list[FindingView]:
        """Lists the decided findings whose losing words the agent still reads."""
        with self._context.database.read() as db:
            return view_findings(db, list_unwritten(db, project_id), self._context.now())

    def accept(self, fact_id: int) -> DecisionView:
        return self.rule_on([fact_id], Ruling.ACCEPT)

    def reject(self, fact_id: int) -> DecisionView:
        return self.rule_on([fact_id], Ruling.REJECT)

    def rule_on(self, fact_ids: Iterable[int], ruling: Ruling) -> DecisionView:
        """Accepts, rejects, pins or unpins facts, as one decision. Those that are so already are passed over."""
        with self._deciding() as (db, now):
            chosen = [facts.get(db, fact_id) for fact_id in dict.fromkeys(fact_ids)]
            recorder = Recorder(db, now)
            with recorder.watching(chosen):
                for fact in chosen:
                    _rule_on(db, fact, ruling, now)
            if not recorder.changes:
                subject = f"Fact {chosen[0].id} is" if len(chosen) == 1 else "Those facts are"
                raise Refused(f"{subject} already {_OUTCOMES[ruling]}.")
            return recorder.record(ruling)

    def edit(self, fact_id: int, text: str) -> DecisionView:
        return self._change(fact_id, "edit", lambda db, fact, now: edits.reword(db, fact, text, now))

    def move(self, fact_id: int, project_id: int | None) -> DecisionView:
        """Moves a fact to one project or, with None, to all of the person's."""
        return self._change(fact_id, "move", lambda db, fact, now: edits.rescope(db, fact, project_id, now))

    def _change(self, fact_id: int, action: str, change: Callable[[Session, FactRow, datetime], None]) -> DecisionView:
        with self._deciding() as (db, now):
            fact, recorder = facts.get(db, fact_id), Recorder(db, now)
            with recorder.watching([fact]):
                change(db, fact, now)
            return recorder.record(action)

    @contextmanager
    def _deciding(self) -> Iterator[tuple[Session, datetime]]:
        with self._context.database.write() as db:
            yield db, self._context.now()


def is_open(db: Session, finding: FindingRow) -> bool:
    return finding in findings.list_open(db, finding.project_id)


def chosen_fact(db: Session, finding: FindingRow, resolution: Resolution, fact_id: int | None) -> FactRow | None:
    """Returns the fact that a decision's text is for, if there is one, or refuses a decision that does not fit."""
    allowed = (
        _FOR_PAIRS if finding.second_id else _FOR_A_FILE if finding.kind is FindingKind.OVERFLOW else _FOR_ONE_FACT
    )
    if resolution not in allowed:
        raise BadInput(f"“{resolution}” does not apply to this {finding.kind} finding.", f"Use {', '.join(allowed)}.")
    chosen = [fact for fact in older_first(db, finding) if fact_id in (None, fact.id)]
    if fact_id is not None and not chosen:
        raise BadInput(f"Fact {fact_id} is not part of finding {finding.id}.")
    return chosen[-1] if chosen else None


def decide(
    db: Session,
    recorder: Recorder,
    finding: FindingRow,
    resolution: Resolution,
    now: datetime,
    text: str = "",
    fact_id: int | None = None,
) -> None:
    """Changes a finding and its facts as decided. Words that are kept in a file are left to whoever edits that."""
    chosen, involved = chosen_fact(db, finding, resolution, fact_id), older_first(db, finding)
    at_issue = chosen.text if chosen and not finding.path else finding.first_passage
    if resolution is Resolution.EDIT and identity(text) == identity(at_issue):
        return
    finding.resolution = resolution
    with recorder.watching(involved):
        match resolution:
            case Resolution.KEEP_NEWER | Resolution.KEEP_OLDER:
                loser, winner = involved if resolution is Resolution.KEEP_NEWER else involved[::-1]
                edits.prefer(db, winner, loser, finding.kind, now)
            case Resolution.BOTH_HOLD if text.strip():
                finding.note = checked_text(text)
                if chosen and not chosen.in_file:
                    edits.reword(db, chosen, f"{chosen.text.rstrip('.')} ({finding.note})", now)
            case Resolution.EDIT if chosen and not chosen.in_file:
                edits.reword(db, chosen, text, now)
            case Resolution.RETIRE if chosen:
                facts.set_status(db, chosen, Status.RETIRED, now, f"retired after a {finding.kind} finding")


def _can_decide(db: Session, finding: FindingRow, resolution: Resolution) -> bool:
    return is_open(db, finding) or (resolution is Resolution.DISMISS and is_unwritten(db, finding))


def _resolve(
    db: Session, finding: FindingRow, resolution: Resolution, now: datetime, text: str = "", fact_id: int | None = None
) -> DecisionView:
    recorder = Recorder(db, now)
    if finding.resolution:
        return recorder.record(LEAVE_FILE, finding_id=finding.id)
    chosen = chosen_fact(db, finding, resolution, fact_id)
    if chosen is None and resolution is not Resolution.DISMISS:
        raise Refused(f"Finding {finding.id} is about line {finding.line} of {finding.path}.", _IN_THE_FILE)
    if chosen and chosen.in_file and resolution is Resolution.EDIT:
        raise Refused(f"Fact {chosen.id} is kept in {edits.file_of(db, chosen)}.", _IN_THE_FILE)
    decide(db, recorder, finding, resolution, now, text, fact_id)
    decision, involved = recorder.record(resolution, finding_id=finding.id), older_first(db, finding)
    if resolution in (Resolution.KEEP_NEWER, Resolution.KEEP_OLDER) and all(
        one.status is not Status.SUPERSEDED for one in involved
    ):
        return replace(decision, changes=[*decision.changes, _BOTH_STAY])
    return decision


def _rule_on(db: Session, fact: FactRow, ruling: Ruling, now: datetime) -> None:
    if ruling in (Ruling.ACCEPT, Ruling.PIN) and fact.status is not Status.ACTIVE:
        edits.confirm(db, fact, now)
        findings.reopen_lost_by(db, fact.id)
    elif ruling is Ruling.ACCEPT and not ((held := as_fact(fact, now)).confirmed and held.strength >= MIN_STRENGTH):
        edits.confirm(db, fact, now)
    if ruling is Ruling.REJECT and fact.status is not Status.RETIRED:
        facts.set_status(db, fact, Status.RETIRED, now, "rejected")
    if ruling is (Ruling.UNPIN if fact.pinned else Ruling.PIN):
        edits.pin(db, fact, now, pinned=not fact.pinned)
