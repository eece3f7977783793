"""Has the judge read the notes that an agent loads together, as a dream has it read facts."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from itertools import product

from app.agents.instructions import loading
from app.agents.markdown_notes import parse_notes
from app.domain.errors import BadInput, Unavailable
from app.domain.facts import Category, Fact, Status
from app.domain.findings import CONFLICTS, Finding
from app.domain.instructions import Fault, FaultKind
from app.domain.notes import Note
from app.domain.reach import overlap
from app.domain.silencing import without_silencers
from app.domain.verdicts import Pair
from app.engines.check.repeats import quoted, wording
from app.engines.conflicts import find_conflicts, sides_by_hash
from app.engines.neighbours import Near, among_other_facts, texts_to_compare, within_budget
from app.services.check.faults import loaded_ahead
from app.services.check.reading import Reading
from app.services.inference.comparing import Comparing
from app.services.inference.unstored import UnstoredIndex, UnstoredJudging
from app.system.child import OnProgress

# A clone's files are all of one age.
_UNDATED = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, slots=True)
class _Placed:
    file: str
    note: Note


def judged_faults(
    reading: Reading, is_wanted: Callable[[str], bool], on_progress: OnProgress
) -> tuple[list[Fault], dict[str, str]]:
    """Returns the contradictions and reworded duplicates that involve a wanted file, and warnings by file.

    Raises Unavailable if the models are needed, and can be neither found nor downloaded.
    """
    ahead, warnings = loaded_ahead(reading, loading.chains(reading.files)), dict[str, str]()
    # A finding is put on the later of its notes, which is thus in the narrower file.
    paths = sorted(reading.documents, key=lambda path: (is_wanted(path), len(ahead.get(path, ()))))
    notes = [_Placed(path, note) for path in paths for note in _notes(reading, path, warnings)]
    sides = sides_by_hash([_as_fact(number, one.note) for number, one in enumerate(notes)])
    files = {key: {notes[side.fact.id].file for side in group} for key, group in sides.items()}

    @cache
    def meet(first: str, second: str) -> bool:
        one, other = reading.wanted[first], reading.wanted[second]
        is_asked = is_wanted(first) or is_wanted(second)
        return is_asked and not one.agents.isdisjoint(other.agents) and overlap(one.reach, other.reach)

    def may_pair(first: str, second: str) -> bool:
        return any(meet(*pair) for pair in product(files[first], files[second]))

    def choose(cosines: Near) -> list[Pair]:
        return within_budget(among_other_facts(cosines, sides))

    comparing = Comparing(UnstoredIndex(may_pair, on_progress), UnstoredJudging(on_progress))
    pool = texts_to_compare(sides)
    wanted = {key: text for key, text in pool.items() if any(map(is_wanted, files[key]))}
    try:
        judged = comparing.judge_neighbours("check", pool, wanted, choose, partial(on_progress, "Comparing lines"))
    except Unavailable as error:
        title = error.title.replace("Waiting for", "--deep needs", 1)
        raise Unavailable(title, "Connect once so that it can be fetched, or check without --deep.") from error
    findings = [one for one in find_conflicts(sides, judged.verdicts) if meet(*(notes[at].file for at in one.fact_ids))]
    return list(_faults(findings, notes, ahead)), warnings | _unread(comparing, notes)


def _notes(reading: Reading, path: str, warnings: dict[str, str]) -> list[Note]:
    try:
        return parse_notes(without_silencers(reading.documents[path].text), topic_file=False)
    except BadInput as error:
        warnings[path] = f"It was not judged. {error.title}"
        return []


def _as_fact(number: int, note: Note) -> Fact:
    kind, at = Category.CONVENTION, _UNDATED
    return Fact(number, None, note.text, note.heading, kind, Status.ACTIVE, 1, 1, 1, at, at, in_file=True)


def _faults(findings: list[Finding], notes: list[_Placed], ahead: dict[str, list[str]]) -> Iterator[Fault]:
    """Yields a fault for each two wordings, once, however many copies of them there are."""
    told = set()
    # Of copies, the two in one file are the easiest to set right.
    for finding in sorted(findings, key=lambda one: len({notes[at].file for at in one.fact_ids})):
        first, second = (notes[at] for at in finding.fact_ids)
        wordings = frozenset(wording(one.note.text) for one in (first, second))
        is_conflict = finding.kind in CONFLICTS
        is_needless = first.file == second.file or first.file in ahead.get(second.file, ())
        # The same words are the plain check's to judge.
        if len(wordings) == 1 or wordings in told or not (is_conflict or is_needless):
            continue
        told.add(wordings)
        kind, verb = (FaultKind.CONTRADICTION, "contradicts") if is_conflict else (FaultKind.DUPLICATE, "repeats")
        theirs, ours = (
            quoted(passage.removeprefix(f"{one.note.heading}: "))
            for one, passage in zip((first, second), finding.passages, strict=True)
        )
        detail = f"{ours} {verb} {theirs} ({first.file}:{first.note.line})."
        yield Fault(kind, second.file, second.note.line, detail, other=(first.file, first.note.line))


def _unread(comparing: Comparing, notes: list[_Placed]) -> dict[str, str]:
    """Warns of each file of which the judge cannot read over a tenth, lest silence be taken for approval."""
    readable = comparing.readable({str(number): one.note.text for number, one in enumerate(notes)})
    totals = Counter(one.file for one in notes)
    foreign = Counter(one.file for one, is_read in zip(notes, readable.values(), strict=True) if not is_read)
    return {
        path: f"{count} of its {totals[path]} notes are not in English, and were not judged."
        for path, count in foreign.items()
        if 10 * count > totals[path]
    }
