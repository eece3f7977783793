"""Plans what a decision on a finding changes in one file."""

from dataclasses import dataclass, field
from pathlib import Path

from app.agents import text_file
from app.agents.config_file import UNTOUCHED, FileChange
from app.agents.markdown_notes import parse_notes
from app.domain.errors import BadInput, Refused
from app.domain.findings import Resolution
from app.domain.memory import INDEX_FILE
from app.domain.notes import Note
from app.engines.conflicts import CONFLICT_THRESHOLD
from app.engines.redaction import redact
from app.engines.text import words as words_of
from app.services.curation.instructions.cases import Case, Side, winning_words
from app.services.curation.instructions.losing import cell_for, displaced, losing
from app.services.curation.instructions.prose import topic_file
from app.services.curation.instructions.prose.outline import Outline
from app.services.curation.instructions.prose.pieces import Piece, pieces_in, prefix_of, said_in
from app.services.curation.instructions.prose.replacing import removed, replaced
from app.services.curation.instructions.prose.rewriting import as_text, rewritten, without_line
from app.services.curation.instructions.prose.wording import inert, one_line
from app.services.facts.forgotten_notes import as_stored
from app.services.facts.ledger import fact_identity
from app.services.inference.comparing import Comparing


@dataclass(frozen=True, slots=True)
class Mend:
    """A planned change to a file, with the notes that it makes."""

    path: Path
    changes: list[FileChange]
    # The note that has the new words.
    written: Note | None = None
    # What is left of the old one. If the new words are in the same note, it has that note's line and quote.
    rest: list[Note] = field(default_factory=list)


def new_notes(old: str, new: str, *, is_topic: bool = False) -> list[Note]:
    """Returns the notes that an edit has made, as they would be stored."""
    known = {(note.text, note.heading) for note in parse_notes(old, topic_file=is_topic)}
    return [as_stored(note) for note in parse_notes(new, topic_file=is_topic) if (note.text, note.heading) not in known]


def mend_line(case: Case, path: Path, number: int, was: str, mended: str) -> Mend:
    """Plans the rewording or the removal of the line that a check found."""
    before = text_file.content_of(path)
    text = text_file.text_of(path, before)
    lines = text.split("\n")[:-1]
    same = [place for place, line in enumerate(lines) if redact(line).strip() == was.strip()]
    if not same:
        raise _changed(path)
    place = min(same, key=lambda one: abs(one + 1 - number))
    if case.choice.resolution is Resolution.RETIRE:
        new = without_line(text, place)
        return Mend(path, [text_file.with_text(path, before, new)], rest=new_notes(text, new) if case.subject else [])
    is_as_mended = lines[place] == was and case.choice.text.strip() == mended.strip()
    line = mended if is_as_mended else _reworded_line(Outline(text), place, case.choice.text)
    if line == lines[place]:
        raise BadInput("That is the line as it stands.", "Change its wording, or dismiss the finding.")
    new = as_text([*lines[:place], line, *lines[place + 1 :]])
    notes = new_notes(text, new) if case.subject else []
    return Mend(path, [text_file.with_text(path, before, new)], next(iter(notes), None))


def mend_note(
    comparing: Comparing, case: Case, subject: Side, path: Path, words: str, heading: str, *, is_topic: bool
) -> Mend:
    """Plans putting these words, or none, where a fact stands in a file. `heading` is the one that they had."""
    before = text_file.content_of(path)
    text = text_file.text_of(path, before)
    outline, notes = Outline(text), _notes_of(subject, path, text, is_topic=is_topic)
    is_whole_file = notes[0].is_whole_file
    spans = [range(len(outline.lines)) if is_whole_file else range(one.line - 1, one.last_line) for one in notes]
    pieces = [one for lines in spans for one in _about(comparing, case, subject, pieces_in(outline, lines))]
    index: list[FileChange] = []
    fields: list[str] = []
    if is_whole_file and _loses_description(comparing, case, subject, text):
        if not words or case.choice.resolution is Resolution.BOTH_HOLD:
            raise Refused(f"That is the subject of the whole of {path}.", f"Edit or delete it by hand. {UNTOUCHED}")
        body = pieces_in(outline, spans[0])
        reasons = topic_file.reasons(body) if case.winner and not case.is_duplicate else []
        lost = {*pieces, *reasons, *_repeating(comparing, case, body)}
        pieces = [piece for piece in body if piece in lost]
        is_name_lost = _states_the_opposite(comparing, topic_file.field_of(text, "name"), words)
        fields = ["description", "name"] if is_name_lost else ["description"]
        index = [text_file.plan_text(path.with_name(INDEX_FILE), lambda old: _indexed(comparing, old, path, words))]
    elif not pieces:
        raise Refused(f"Those words are not in plain prose in {path}.", f"Edit it by hand. {UNTOUCHED}")
    bare = removed(text, pieces) if pieces else text
    new = _with_words(case, text, pieces, words, heading) if pieces and words else bare
    if fields:
        bare, new = topic_file.with_fields(bare, "", fields), topic_file.with_fields(new, words, fields)
    rest, came = new_notes(text, bare, is_topic=is_topic), new_notes(text, new, is_topic=is_topic)
    said = set(words_of(words))
    written = max(came, key=lambda note: len(said.intersection(words_of(note.text))), default=None) if words else None
    if written and len(came) <= len(rest):
        rest = [Note(one.text, one.heading, written.line, written.quote) for one in rest[:1]]
    else:
        rest = [note for note in came if note is not written]
    return Mend(path, [text_file.with_text(path, before, new), *index], written, rest)


def _notes_of(subject: Side, path: Path, text: str, *, is_topic: bool) -> list[Note]:
    notes = [(as_stored(note), note) for note in parse_notes(text, topic_file=is_topic)]
    identity = fact_identity(subject.text, subject.heading)
    own = [note for one, note in notes if fact_identity(one.text, one.heading) == identity]
    quoted = [note for one, note in notes if (str(path), one.quote) in subject.quotes]
    if not (own or quoted):
        raise _changed(path)
    return own or quoted[:1]


def _about(comparing: Comparing, case: Case, subject: Side, pieces: list[Piece]) -> list[Piece]:
    said = said_in(subject.passage.removeprefix(f"{subject.heading}: "), pieces)
    if case.winner:
        return losing(comparing, said, winning_words(case.winner), is_duplicate=case.is_duplicate)
    if said and said[0].run.is_row and case.choice.text:
        return [cell_for(said, case.choice.text)]
    return said[:1] if case.choice.resolution is Resolution.BOTH_HOLD else said


def _with_words(case: Case, text: str, pieces: list[Piece], words: str, heading: str) -> str:
    if case.choice.resolution is not Resolution.BOTH_HOLD:
        return replaced(text, pieces, words, heading)
    for piece in reversed(pieces):
        said = piece.text.removesuffix(".**").rstrip(".:;")
        text = rewritten(text, [piece], f"{said} {inert(f'({words})')}{piece.text[len(said) :]}")
    return text


def _loses_description(comparing: Comparing, case: Case, subject: Side, text: str) -> bool:
    if not (description := topic_file.field_of(text, "description")):
        return False
    if set(words_of(description)) >= set(words_of(subject.passage.removeprefix(f"{subject.heading}: "))):
        return True
    rival = winning_words(case.winner) if case.winner else ""
    chances = displaced(comparing, [description], rival, is_duplicate=case.is_duplicate) if rival else {}
    return chances.get(description, 0) >= CONFLICT_THRESHOLD


def _indexed(comparing: Comparing, index: str, path: Path, words: str) -> str:
    is_title_lost = _states_the_opposite(comparing, topic_file.title_in(index, path.name), words)
    return topic_file.with_entry(index, path.name, words, as_title=is_title_lost)


def _states_the_opposite(comparing: Comparing, title: str, words: str) -> bool:
    """Says whether a title is itself the rule that lost. One word is a subject, or a name that others link to."""
    chances = displaced(comparing, [title], words, is_duplicate=False) if " " in title else {}
    return chances.get(title, 0) >= CONFLICT_THRESHOLD


def _repeating(comparing: Comparing, case: Case, pieces: list[Piece]) -> list[Piece]:
    """Returns what loses too of a topic file's opening paragraph, which usually says the description again."""
    rival = winning_words(case.winner) if case.winner else case.choice.text
    opening = [piece for piece in pieces if piece.run is pieces[0].run]
    chances = displaced(comparing, [piece.text for piece in opening], rival, is_duplicate=case.is_duplicate)
    return [piece for piece in opening if chances.get(piece.text, 0) >= CONFLICT_THRESHOLD]


def _reworded_line(outline: Outline, place: int, text: str) -> str:
    """Returns a line with new words, which may come with the line's own mark or without it."""
    old = outline.lines[place]
    run = next((run for run in outline.runs if place in run.lines), None)
    words, indent = one_line(text), old.removesuffix(old.lstrip())
    if run is None or run.is_row or old.lstrip().startswith("@"):
        # Code, a tree, a row or an import: its spacing and its marks are what it says.
        return indent + (text.strip() if text.strip().replace("\t", " ").isprintable() else words)
    prefix = prefix_of(old)
    words = words.removeprefix(prefix_of(words)) if prefix.strip() else words
    return prefix + (words if "@" in old and not words.startswith("#") else inert(words)) + old[len(old.rstrip()) :]


def _changed(path: Path) -> Refused:
    return Refused(f"{path} no longer has those words where they were.", f"Edit it by hand. {UNTOUCHED}")
