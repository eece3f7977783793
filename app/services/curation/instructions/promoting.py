"""Writes a fact into an instruction file, where an agent reads it with or without Dormouse."""

from dataclasses import dataclass
from pathlib import Path

from app.agents import text_file
from app.agents.config_file import UNTOUCHED, FileChange
from app.agents.git import main_checkout
from app.agents.markdown_notes import parse_notes
from app.domain.errors import Refused
from app.domain.facts import Status
from app.domain.notes import Note
from app.domain.projects import project_name
from app.engines.text import words as words_of
from app.services.base.context import Context
from app.services.base.inputs import Inputs
from app.services.capture.notes import Notes
from app.services.curation.instructions.editing import Editing, Preview, editing, preview
from app.services.curation.instructions.known_files import known_files
from app.services.curation.instructions.overlaps import overlaps
from app.services.curation.instructions.prose.placing import with_rule
from app.services.curation.instructions.prose.wording import as_sentence, inert
from app.services.curation.instructions.targets import PROJECT, USER, Target, find_target
from app.services.facts import edits, filing
from app.services.facts.decisions import DecisionView
from app.services.facts.forgotten_notes import as_stored
from app.services.facts.ledger import as_fact
from app.services.inference.comparing import Comparing
from app.services.projects.folders import known_repository, project_for
from app.store import facts
from app.store.tables import FactRow, ProjectRow


@dataclass(frozen=True, slots=True)
class Promotion:
    """Where a fact is to go, and in which words."""

    # A path, or project, local or user. By default the file that fits the fact's scope.
    to: str = ""
    text: str = ""
    # Where the person is: the project for a fact that holds in all, and what a relative path starts from.
    folder: str = ""


@dataclass(frozen=True, slots=True)
class _Plan:
    fact: Inputs[FactRow]
    # The one that the file is read for.
    project_id: int | None
    target: Target
    words: str
    change: FileChange
    # None if the words are too few to be read as one.
    note: Note | None


class Promoting:
    """Previews and writes a fact's line in an instruction file."""

    def __init__(self, context: Context, notes: Notes, comparing: Comparing) -> None:
        self._context = context
        self._notes = notes
        self._comparing = comparing

    def preview(self, fact_id: int, wish: Promotion) -> Preview:
        plan = self._plan(fact_id, wish)
        [fact], warnings = plan.fact.asked, [*plan.target.warnings]
        if plan.target.is_users and fact.project_id is not None:
            warnings.append("In your own file it will hold in every project.")
        if plan.note is None:
            warnings.append("Dormouse does not read so few words as a rule, and will go on giving it to sessions.")
        with self._context.database.read() as db:
            warnings += [f"It is already in {edits.file_of(db, fact)}."] if fact.in_file else []
            seen = facts.visible_in(db, plan.project_id or fact.project_id)
            rows = [row for row in seen if row.id != fact_id and (row.in_file or row.status is Status.ACTIVE)]
            quotes = facts.evidence_of(db, [row.id for row in rows if row.in_file])
        where = {
            key: f" ({Path(one.path).name}, line {one.line})"
            for key, entries in quotes.items()
            for one in entries
            if one.path and not one.removed_from_file
        }
        others = [as_fact(row, self._context.now()) for row in rows]
        return preview([plan.change], [*warnings, *overlaps(self._comparing, plan.words, others, where)])

    def write(self, fact_id: int, wish: Promotion, token: str) -> DecisionView:
        plan = self._plan(fact_id, wish)
        with editing(self._context) as change:
            plan.fact.require_intact(change.db)
            _file_fact(change, facts.get(change.db, fact_id), plan, is_reworded=bool(wish.text))
            change.write([plan.change], token, plan.project_id)
            decision = change.record("promote")
        self._notes.refresh([plan.project_id] if plan.project_id else [])
        return decision

    def _project_for(self, fact_id: int, wish: Promotion) -> int | None:
        """Returns the fact's project or, if it holds in all, the one whose file is meant."""
        with self._context.database.write() as db:
            fact = facts.get(db, fact_id)
            if fact.project_id is not None:
                project = db.get_one(ProjectRow, fact.project_id)
            else:
                folder = str(Path(wish.to).parent) if Path(wish.to).is_absolute() else wish.folder
                known = known_repository(db, folder) if folder else None
                if _destination(fact, wish) == USER or not (known or main_checkout(folder)):
                    return None
                project = known or project_for(db, folder, self._context.now())
        if not project.capture:
            raise Refused(
                f"{project_name(project.root)} is excluded.", "Switch its capture on to write into its files."
            )
        return project.id

    def _plan(self, fact_id: int, wish: Promotion) -> _Plan:
        project_id = self._project_for(fact_id, wish)
        self._notes.refresh([project_id] if project_id else [])
        with self._context.database.read() as db:
            asked = Inputs.read(db, lambda db: [facts.get(db, fact_id)], lambda row: (row.identity, row.status))
            [fact], files = asked.asked, known_files(self._context, db, project_id)
            is_topic = any(files.is_topic(Path(row.path or "")) for row in filing.places(db, fact))
        if fact.status not in (Status.ACTIVE, Status.CANDIDATE):
            raise Refused(f"Fact {fact.id} is {fact.status}.", f"`dormouse facts accept {fact.id}` brings it back.")
        target = find_target(self._context, files, _destination(fact, wish), wish.folder)
        # A memory entry's first line sums it up, and its heading is only its name.
        words = inert(wish.text or as_sentence(fact.text.partition("\n")[0] if is_topic else fact.text))
        before = text_file.content_of(target.path)
        text = target.opening if before is None else text_file.text_of(target.path, before)
        _refuse_repeat(target.path, text, words)
        new, place = with_rule(text, words, "" if wish.text or is_topic else fact.heading)
        note = next((as_stored(one) for one in parse_notes(new, topic_file=False) if one.line == place + 1), None)
        change = text_file.with_text(target.path, before, new)
        return _Plan(asked, None if target.is_users else project_id, target, words, change, note)


def _destination(fact: FactRow, wish: Promotion) -> str:
    return wish.to or (USER if fact.project_id is None and not fact.org else PROJECT)


def _refuse_repeat(path: Path, text: str, words: str) -> None:
    said = words_of(words)
    if same := next((note for note in parse_notes(text, topic_file=False) if words_of(note.text) == said), None):
        raise Refused(f"That would be a duplicate: {path} already says it, on line {same.line}.", UNTOUCHED)


def _file_fact(change: Editing, fact: FactRow, plan: _Plan, *, is_reworded: bool) -> None:
    db, now, path = change.db, change.now, str(plan.target.path)
    with change.recorder.watching([fact]):
        edits.confirm(db, fact, now)
    with change.recorder.refiling([fact]):
        if plan.note and plan.target.is_loaded:
            if plan.target.is_users:
                filing.widen(db, fact)
            filing.keep_at(db, fact, plan.project_id, filing.quote_of(plan.note, path, now), plan.note)
        if is_reworded and all(row.agent == filing.CLAIMED for row in filing.places(db, fact)):
            filing.reword(db, fact, plan.words, fact.heading, now, "edited")
