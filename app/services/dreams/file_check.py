"""Brings what `dormouse check` finds in a project's instruction files into the inbox, and takes out what is mended."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from sqlmodel import Session, col, select

from app.agents.git import is_checkout
from app.agents.markdown_notes import parse_notes
from app.agents.memory.folder import decoded
from app.agents.repository import read_repository
from app.domain.dreams import RunState
from app.domain.errors import BadInput
from app.domain.findings import FindingKind, LineFinding
from app.domain.instructions import Fault, FaultKind
from app.domain.projects import project_name
from app.domain.repository import Repository
from app.engines import stale
from app.engines.redaction import redact
from app.services.base.context import Context
from app.services.base.setbacks import Setbacks
from app.services.check.faults import find_faults, in_order
from app.services.check.fixing import probably_mended
from app.services.check.reading import read_instructions
from app.services.check.silence import Silence
from app.services.facts.forgotten_notes import as_stored, without_forgotten_lines
from app.services.privacy import held_notes
from app.services.privacy.note_files import OnDisk
from app.services.privacy.off_the_record import OffTheRecord
from app.store import forgotten, line_findings
from app.store.tables import DreamRow, EvidenceRow, FactRow, NoteFileRow, ProjectRow
from app.system import files

SCORES = {FaultKind.OVERFLOW: 0.6, FaultKind.STALE: stale.SCORE, FaultKind.DUPLICATE: 0.25}

# The size and time of each file as capture last read it, by its path.
Read = dict[str, tuple[int, float]]


class FileCheck:
    """Checks the files that capture has read, and no others, since it alone knows what may be read."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._setbacks = Setbacks(context, "The check of the instruction files in")
        self._checked: dict[int, Read] = {}

    def run(self, project_id: int, repository: Repository) -> set[int]:
        """Updates a project's findings about lines, and returns the facts that stand in its instruction files."""
        with self._context.database.read() as db:
            root, read = db.get_one(ProjectRow, project_id).root, _read_by_capture(db, project_id)
        self._checked[project_id] = read
        try:
            reading = read_instructions(Path(root), repository, lambda path: str(path) not in read)
        except BadInput as error:
            self._context.activity.set_fault(f"check {root}", str(error))
            # What the configuration was to silence must not come up as a stale fact instead.
            return self._facts_in(project_id, list(read))
        self._context.activity.set_fault(f"check {root}", "")
        faults = in_order(Silence(reading).left_of(find_faults(reading)))
        with self._context.database.write() as db:
            project = db.get(ProjectRow, project_id)
            if project and project.capture and not OffTheRecord(db).is_paused:
                by_file = groupby(faults, lambda fault: reading.root / fault.file)
                found = [one for path, own in by_file for one in _as_findings(db, project, path, list(own))]
                line_findings.add(db, project_id, line_findings.follow(db, project_id, found), self._context.now())
        return self._facts_in(project_id, [str(file.path) for file in reading.files])

    def catch_up(self, *, everything: bool = False) -> None:
        """Checks each project that has such findings open, if its files have changed or with `everything`.

        A project that has not been dreamed about is checked too, since its first dream may wait long for the models.
        """
        with self._context.database.read() as db:
            numbers = sorted({*line_findings.projects_with_open(db), *_undreamed(db)})
            waiting = [db.get_one(ProjectRow, number) for number in numbers]
            due = [row for row in waiting if everything or self._checked.get(row.id) != _read_by_capture(db, row.id)]
        self._setbacks.keep_only({row.id for row in due})
        for row in due:
            if row.capture and not self._setbacks.is_waiting(row.id):
                with self._setbacks.attempt(row.id, project_name(row.root)):
                    if repository := repository_of(row.root):
                        self.run(row.id, repository)

    def _facts_in(self, project_id: int, paths: Sequence[str]) -> set[int]:
        with self._context.database.read() as db:
            return {row.fact_id for path in paths for row in _present_evidence(db, project_id, path)}


def repository_of(root: str) -> Repository | None:
    """Reads a project's checkout. A loose folder, such as the home folder, is not walked."""
    return read_repository(root) if is_checkout(root) else None


def _undreamed(db: Session) -> Sequence[int]:
    dreamed = select(DreamRow.id).where(DreamRow.project_id == ProjectRow.id, DreamRow.state == RunState.DONE)
    with_files = select(NoteFileRow.path).where(NoteFileRow.project_id == ProjectRow.id)
    return db.exec(select(ProjectRow.id).where(with_files.exists(), ~dreamed.exists())).all()


def _read_by_capture(db: Session, project_id: int) -> Read:
    rows = db.exec(select(NoteFileRow).where(NoteFileRow.project_id == project_id))
    return {row.path: (row.size, row.modified) for row in rows}


def _present_evidence(db: Session, project_id: int, path: str) -> Sequence[EvidenceRow]:
    own = (EvidenceRow.path == path, FactRow.project_id == project_id, ~col(EvidenceRow.removed_from_file))
    return db.exec(select(EvidenceRow).join(FactRow).where(*own)).all()


def _as_findings(db: Session, project: ProjectRow, path: Path, faults: Sequence[Fault]) -> Iterator[LineFinding]:
    lines, evidence = _quotable_lines(db, project, path), _present_evidence(db, project.id, str(path))
    for fault in faults:
        if not (line := lines.get(fault.line, "")).strip():
            continue
        text, better = redact(line), probably_mended(line, fault.references)
        # Only a dead reference is the fault of the fact that has it.
        holders = (row.fact_id for row in evidence if fault.kind is FaultKind.STALE and _holds(row, fault.line, text))
        yield LineFinding(
            FindingKind(fault.kind),
            str(path),
            fault.line,
            text,
            SCORES[fault.kind],
            redact(fault.detail),
            mended=better if text == line != better else "",
            fact_id=next(holders, None),
        )


def _holds(evidence: EvidenceRow, number: int, line: str) -> bool:
    return 0 <= number - (evidence.line or 0) <= evidence.quote.count("\n") and line.strip() in evidence.quote


def _quotable_lines(db: Session, project: ProjectRow, path: Path) -> dict[int, str]:
    """Returns a file's lines by number, without those that are held back or were forgotten."""
    with suppress(OSError, BadInput):
        content, info = files.read_bytes(path), path.stat()
        held = held_notes.held_in(
            db, OffTheRecord(db), OnDisk(str(path), info.st_size, info.st_mtime, project), content
        )
        lines = dict(enumerate(decoded(held_notes.without(content, held)).split("\n"), 1))
        is_forgotten = forgotten.checker(db)
        for note in map(as_stored, parse_notes(decoded(content), topic_file=False)):
            if without_forgotten_lines(note, project.id, is_forgotten) != note:
                lines |= dict.fromkeys(range(note.line, note.last_line + 1), "")
        return lines
    return {}
