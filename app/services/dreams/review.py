"""Carries out a person's decisions about findings and facts. Each is recorded, and can be undone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum

from sqlmodel import Session

from app.domain.errors import BadInput, Refused
from app.domain.facts import Status
from app.domain.findings import Resolution
from app.services.base.context import Context
from app.services.dreams.inbox import older_first
from app.services.facts import edits
from app.services.facts.decisions import DecisionView, Recorder
from app.services.facts.fact_entry import checked_text
from app.store import facts, findings
from app.store.tables import FactRow, FindingRow

_FOR_ONE_FACT = (Resolution.RETIRE, Resolution.EDIT, Resolution.DISMISS)
_FOR_PAIRS = tuple(resolution for resolution in Resolution if resolution is not Resolution.RETIRE)


class Ruling(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    # It also makes the fact active.
    PIN = "pin"
    UNPIN = "unpin"


_OUTCOMES = {Ruling.ACCEPT: "active", Ruling.REJECT: "retired", Ruling.PIN: "pinned", Ruling.UNPIN: "unpinned"}


class Review:
    """Resolves findings, and accepts, rejects, pins, edits or moves facts."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def resolve(
        self, finding_id: int, resolution: Resolution, text: str = "", fact_id: int | None = None
    ) -> DecisionView:
        """Decides an open finding.

        `text` is the new wording for an edit, or the scope in which a fact (by default the newer) holds.
        """
        with self._deciding() as (db, now):
            finding = findings.get(db, finding_id)
            if not _is_open(db, finding):
                raise Refused(f"Finding {finding.id} is no longer open.", "`dormouse undo` takes back a decision.")
            return _resolve(db, finding, resolution, now, text, fact_id)

    def resolve_all(self, finding_ids: Iterable[int], resolution: Resolution) -> list[DecisionView]:
        """Decides several findings in one way, all or none.

        Deciding one can settle another, which is then passed over.
        """
        with self._deciding() as (db, now):
            rows = [findings.get(db, finding_id) for finding_id in finding_ids]
            return [_resolve(db, row, resolution, now) for row in rows if _is_open(db, row)]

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


def _is_open(db: Session, finding: FindingRow) -> bool:
    return finding in findings.list_open(db, finding.project_id)


def _resolve(
    db: Session, finding: FindingRow, resolution: Resolution, now: datetime, text: str = "", fact_id: int | None = None
) -> DecisionView:
    allowed = _FOR_ONE_FACT if finding.second_id is None else _FOR_PAIRS
    if resolution not in allowed:
        raise BadInput(f"“{resolution}” does not apply to a {finding.kind} finding.", f"Use {', '.join(allowed)}.")
    involved = older_first(db, finding)
    chosen = [fact for fact in involved if fact_id in (None, fact.id)]
    if not chosen:
        raise BadInput(f"Fact {fact_id} is not part of finding {finding.id}.")
    finding.resolution, recorder = resolution, Recorder(db, now)
    with recorder.watching(involved):
        match resolution:
            case Resolution.KEEP_NEWER | Resolution.KEEP_OLDER:
                loser, winner = involved if resolution is Resolution.KEEP_NEWER else involved[::-1]
                edits.prefer(db, winner, loser, finding.kind, now)
            case Resolution.BOTH_HOLD if text.strip():
                finding.note = checked_text(text)
                if not chosen[-1].in_file:
                    edits.reword(db, chosen[-1], f"{chosen[-1].text.rstrip('.')} ({finding.note})", now)
            case Resolution.EDIT:
                edits.reword(db, chosen[-1], text, now)
            case Resolution.RETIRE:
                facts.set_status(db, involved[0], Status.RETIRED, now, f"retired after a {finding.kind} finding")
    return recorder.record(resolution, finding_id=finding.id)


def _rule_on(db: Session, fact: FactRow, ruling: Ruling, now: datetime) -> None:
    if ruling in (Ruling.ACCEPT, Ruling.PIN) and fact.status is not Status.ACTIVE:
        edits.confirm(db, fact, now)
        findings.reopen_lost_by(db, fact.id)
    if ruling is Ruling.REJECT and fact.status is not Status.RETIRED:
        facts.set_status(db, fact, Status.RETIRED, now, "rejected")
    if ruling is (Ruling.UNPIN if fact.pinned else Ruling.PIN):
        edits.pin(db, fact, now, pinned=not fact.pinned)
