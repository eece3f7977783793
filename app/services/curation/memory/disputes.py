"""Asks the judge about a memory folder: its entries against each other, and each index line against its file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.memory import INDEX_FILE, Memory
from app.engines.curation.faults import QUOTED_CHARACTERS
from app.engines.curation.rivals import PLAIN, Rivals
from app.engines.passages import passages
from app.engines.redaction import redact
from app.engines.text import shorten, text_hash
from app.services.inference.comparing import Comparing

COLLECTION = "memory-folder"
# Notes repeat themselves, and with fewer the repeats crowd out a rival.
PER_PASSAGE = 5
# A file's description and the opening of its body.
SUMMED_UP = 2


def among_entries(comparing: Comparing, folder: Path, rivals: Rivals) -> list[Finding]:
    near = comparing.near(
        f"{COLLECTION}-{text_hash(ascii(folder))}", rivals.sides, rivals.is_worth_judging, PER_PASSAGE
    )
    bare = comparing.closest(COLLECTION, rivals.sides, rivals.by_urgency(near))
    return rivals.findings(bare, comparing.of_texts(COLLECTION, rivals.with_headings(bare)))


def with_the_index(
    comparing: Comparing, memories: Sequence[Memory], facts: Sequence[Fact], hooks: Mapping[str, str]
) -> list[Finding]:
    """Claude often updates a file and not its line in the index, which is all that the next session sees."""
    pairs = {
        (redact(hooks[file]), passage): fact.id
        for fact in facts
        if memories[fact.id].note.is_whole_file and (file := memories[fact.id].entry.file) in hooks
        for passage in passages(fact.text)[:SUMMED_UP]
        if hooks[file].casefold() not in fact.text.casefold()
    }
    found: dict[int, Finding] = {}
    for (hook, passage), verdict in comparing.of_texts(COLLECTION, list(pairs)).items():
        if verdict.conflict >= PLAIN:
            place, detail = pairs[hook, passage], f"Its line in {INDEX_FILE} says “{shorten(hook, QUOTED_CHARACTERS)}”."
            found.setdefault(place, Finding(FindingKind.CONTRADICTION, (place,), verdict.conflict, (passage,), detail))
    return list(found.values())


def unread(comparing: Comparing, facts: Sequence[Fact]) -> str:
    """So that silence about them is not taken for a clean bill."""
    number = comparing.readable([fact.text for fact in facts]).count(False)
    if 10 * number <= len(facts):
        return ""
    return f"Entries that are not in English, {number} of {len(facts)}, are matched only if their words are the same."
