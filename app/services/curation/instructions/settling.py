"""Carries a decision on a finding into the files, together with that decision or after it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from app.agents.config_file import UNTOUCHED, FileChange
from app.domain.errors import Refused
from app.domain.facts import Evidence, Statement, Status
from app.domain.findings import Resolution
from app.domain.instructions import Owner
from app.domain.notes import Note
from app.engines.signals import significance
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.capture.note_facts import NOTE_SIGNIFICANCE
from app.services.capture.notes import Notes
from app.services.curation.instructions.cases import Case, Choice, Side, read_case, winning_words
from app.services.curation.instructions.editing import Editing, Preview, editing, preview
from app.services.curation.instructions.known_files import KnownFiles, known_files
from app.services.curation.instructions.mending import Mend, mend_line, mend_note
from app.services.curation.instructions.prose.wording import as_sentence
from app.services.curation.memory_files import MemoryFiles
from app.services.dreams import review
from app.services.dreams.reopening import after_edit
from app.services.dreams.unwritten import EDIT_FILE
from app.services.facts import edits, filing, ledger
from app.services.facts.decisions import DecisionView
from app.services.inference.comparing import Comparing
from app.store import facts, findings


@dataclass(frozen=True, slots=True)
class _Plan:
    case: Inputs[Case]
    files: KnownFiles
    mends: list[Mend] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def changes(self) -> list[FileChange]:
        return [change for mend in self.mends for change in mend.changes]


class Settling:
    """Previews and writes what a decision on a finding changes in instruction and memory files."""

    def __init__(self, context: Context, notes: Notes, comparing: Comparing, memory: MemoryFiles) -> None:
        self._context = context
        self._notes = notes
        self._comparing = comparing
        self._memory = memory

    def preview(self, choice: Choice) -> Preview:
        plan = self._plan(choice)
        return preview(plan.changes, plan.warnings)

    def write(self, choice: Choice, token: str) -> DecisionView:
        plan = self._plan(choice)
        [case], folders = plan.case.asked, {plan.files.memory_folder(mend.path) for mend in plan.mends}
        self._snapshot(folders)
        with editing(self._context) as change:
            plan.case.require_intact(change.db)
            finding = findings.get(change.db, choice.finding_id)
            if case.is_open:
                text, fact_id = case.choice.text, choice.fact_id
                review.decide(change.db, change.recorder, finding, choice.resolution, change.now, text, fact_id)
            for mend in plan.mends:
                _file_facts(change, case, mend, None if plan.files.owner(mend.path) is Owner.USER else case.project_id)
            change.write(plan.changes, token, case.project_id)
            decision = change.record(choice.resolution if case.is_open else EDIT_FILE, finding_id=finding.id)
        self._snapshot(folders)
        self._notes.refresh([case.project_id] if case.project_id else [])
        is_edit = choice.resolution is Resolution.EDIT and not case.line
        return after_edit(self._context, self._comparing, finding.id, decision) if is_edit else decision

    def _snapshot(self, folders: set[Path | None]) -> None:
        for folder in filter(None, folders):
            with self._memory.history(folder):
                pass

    def _plan(self, choice: Choice) -> _Plan:
        with self._context.database.read() as db:
            project_id = findings.get(db, choice.finding_id).project_id
        self._notes.refresh([project_id] if project_id else [])
        with self._context.database.read() as db:
            asked = Inputs.read(db, lambda db: [read_case(db, choice)])
            plan = _Plan(asked, known_files(self._context, db, project_id))
        [case] = asked.asked
        if case.line:
            plan.files.require_own(path := Path(case.line[0]))
            plan.mends.append(mend_line(case, path, *case.line[1:]))
        elif case.subject:
            plan.mends.extend(self._mend_each(case, case.subject, plan))
        return plan

    def _mend_each(self, case: Case, subject: Side, plan: _Plan) -> Iterator[Mend]:
        winner, files = case.winner, plan.files
        if subject.is_teams and subject.quotes:
            raise Refused(f"Fact {subject.id} is in your team's file.", f"Ask whoever keeps it. {UNTOUCHED}")
        saying = [Path(path) for path, _ in winner.quotes] if winner else []
        heading = winner.heading if winner and not any(map(files.is_topic, saying)) else ""
        words = "" if case.choice.resolution is Resolution.RETIRE else case.choice.text.strip()
        for path in files.widest_first({Path(path) for path, _ in subject.quotes}):
            files.require_own(path)
            if winner and winner.project_id is not None and files.is_for_other_projects(path):
                raise Refused(
                    f"{path} is read in other projects too, and fact {winner.id} holds only in this one.",
                    "Use `both-hold --text` to name the exception in that line, or edit it by hand.",
                )
            wanted, is_topic = words, files.is_topic(path)
            if winner and not words:
                is_said = not is_topic and files.are_read_with(saying, path)
                wanted = "" if is_said else as_sentence(winning_words(winner))
                plan.warnings.extend([] if is_said else files.narrower(saying, path))
            mend = mend_note(self._comparing, case, subject, path, wanted, "" if words else heading, is_topic=is_topic)
            if mend.rest and case.choice.resolution is not Resolution.BOTH_HOLD:
                plan.warnings.append(f"The rest of that note stays in {path.name}. See that it still holds.")
            saying.append(path)
            yield mend


def _file_facts(change: Editing, case: Case, mend: Mend, project_id: int | None) -> None:
    """Brings the facts into step with a file as it is about to be, so that undo takes that back too."""
    if case.subject is None:
        return
    db, path = change.db, str(mend.path)
    subject = facts.get(db, case.subject.id)
    keeper = facts.get(db, case.winner.id) if case.winner else subject
    # A fact that is edited goes on as its whole note, while a winner is only its own sentence.
    shared = [note for note in mend.rest if mend.written and note.quote == mend.written.quote]
    with change.recorder.refiling(list({fact.id: fact for fact in (subject, keeper)}.values())):
        filing.leave(db, subject, path)
        if mend.written:
            whole = None if shared and case.winner else mend.written
            filing.keep_at(db, keeper, project_id, filing.quote_of(mend.written, path, change.now), whole)
    if keeper is subject and mend.written and not case.line:
        edits.drop_open_findings(db, subject)
    for note in mend.rest:
        if case.winner or note not in shared:
            _add(change, project_id, note, filing.quote_of(note, path, subject.stated_at, claimed=note in shared))


def _add(change: Editing, project_id: int | None, note: Note, quote: Evidence) -> None:
    """Makes a fact of what is left of a note."""
    weight = significance(NOTE_SIGNIFICANCE, note.text)
    statement = Statement(note.text, (quote,), Status.ACTIVE, 1.0, weight, note.heading)
    if (known := ledger.with_same_words(change.db, project_id, statement)) is None:
        change.recorder.add(project_id, statement)
        return
    with change.recorder.watching([known], reviewed=False):
        if known.left_its_file:
            facts.set_status(change.db, known, Status.ACTIVE, change.now, "back in its file")
    with change.recorder.refiling([known]):
        filing.keep_at(change.db, known, project_id, quote, None if quote.agent else note)
