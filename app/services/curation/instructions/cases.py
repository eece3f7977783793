"""Reads from the store what a decision on a finding means for the files: whose words go, and what takes their place."""

from dataclasses import dataclass, replace

from sqlmodel import Session

from app.domain.errors import BadInput, Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind, Resolution
from app.engines.passages import passages
from app.engines.text import sentences, words
from app.services.dreams import review
from app.services.dreams.inbox import older_first
from app.services.dreams.unwritten import is_unwritten
from app.services.facts import filing
from app.store import findings
from app.store.tables import FactRow, FindingRow


@dataclass(frozen=True, slots=True)
class Choice:
    """What the person decides about a finding."""

    finding_id: int
    resolution: Resolution
    text: str = ""
    fact_id: int | None = None


@dataclass(frozen=True, slots=True)
class Side:
    """A fact, with the part of it that the finding is about and its quotes in files, by path."""

    id: int
    project_id: int | None
    is_teams: bool
    text: str
    heading: str
    passage: str
    quotes: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Case:
    choice: Choice
    project_id: int | None
    is_open: bool
    is_duplicate: bool
    # The fact whose lines change, and the one that it lost to.
    subject: Side | None = None
    winner: Side | None = None
    # For a finding on a line: its file, its number, its text and the mended text.
    line: tuple[str, int, str, str] | None = None


def read_case(db: Session, choice: Choice) -> Case:
    finding, resolution = findings.get(db, choice.finding_id), choice.resolution
    is_open = review.is_open(db, finding)
    chosen = review.chosen_fact(db, finding, resolution, choice.fact_id)
    if not is_open and resolution is Resolution.BOTH_HOLD:
        choice = replace(choice, text=choice.text or finding.note)
    lacks_scope = resolution is Resolution.BOTH_HOLD and chosen and chosen.in_file and choice.text not in chosen.text
    if not is_open and not (resolution is finding.resolution and (lacks_scope or is_unwritten(db, finding))):
        decided = f"was decided with “{finding.resolution}”" if finding.resolution else "is no longer open"
        left = "" if is_unwritten(db, finding) else ", and has no line left to change"
        raise Refused(f"Finding {finding.id} {decided}{left}.", "`dormouse undo` takes back a decision.")
    case = Case(choice, finding.project_id, is_open, finding.kind is FindingKind.DUPLICATE)
    if resolution is Resolution.DISMISS or (resolution is Resolution.BOTH_HOLD and not choice.text.strip()):
        return case
    if resolution in (Resolution.KEEP_NEWER, Resolution.KEEP_OLDER):
        loser, winner = older_first(db, finding)[:: 1 if resolution is Resolution.KEEP_NEWER else -1]
        # Which is newer can change after the decision.
        if not is_open and loser.status in (Status.ACTIVE, Status.CANDIDATE):
            loser, winner = winner, loser
        stands = winner.status in (Status.ACTIVE, Status.CANDIDATE)
        return replace(case, subject=_side(db, finding, loser), winner=_side(db, finding, winner) if stands else None)
    case = replace(case, subject=_side(db, finding, chosen) if chosen else None)
    has_left = case.subject and finding.path not in dict(case.subject.quotes)
    if finding.path and finding.line and not has_left:
        line = (finding.path, finding.line, finding.first_passage, finding.second_passage or "")
        case = replace(case, choice=replace(choice, text=choice.text or line[-1]), line=line)
    if resolution is Resolution.EDIT and not case.choice.text.strip():
        raise BadInput("The new wording is empty.", "Give it with --text.")
    return case


def winning_words(winner: Side) -> str:
    """Returns all that a fact says or, if it is a long note, the sentence that won."""
    if not winner.quotes or len(passages(winner.text)) == 1:
        return winner.text
    said = set(words(winner.passage))
    each = (sentence for line in winner.text.splitlines() for sentence in sentences(line))
    return max(each, key=lambda one: len(said.intersection(words(one))) / len(said.union(words(one))))


def _side(db: Session, finding: FindingRow, fact: FactRow) -> Side:
    passage = finding.first_passage if fact.id == finding.first_id else finding.second_passage or ""
    quotes = tuple((row.path or "", row.quote) for row in filing.places(db, fact))
    return Side(fact.id, fact.project_id, fact.org, fact.text, fact.heading, passage, quotes)
