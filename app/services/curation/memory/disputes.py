"""Asks the judge about a memory folder: its entries against each other, and each index line against its file."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.markup import plain
from app.domain.memory import INDEX_FILE, Memory
from app.domain.verdicts import Pair
from app.engines.conflicts import Side
from app.engines.curation.faults import QUOTED_CHARACTERS
from app.engines.curation.rivals import SURE, Rivals
from app.engines.neighbours import Near, among_other_facts, as_pairs, closest_first, texts_to_compare
from app.engines.passages import are_other_rows, passages
from app.engines.redaction import redact
from app.engines.text import shorten, text_hash
from app.services.inference.comparing import Comparing
from app.system.child import OnProgress

COLLECTION = "memory-folder"
COMPARING = "Comparing entries"
# Notes repeat themselves, and with fewer the repeats crowd out a rival.
PER_PASSAGE = 5
# In real folders, most alarms among the pairs that are further apart than these were false.
CLOSEST_PAIRS = 250
# A file's description and the opening of its body.
OPENING_PASSAGES = 2


def among_entries(comparing: Comparing, folder: Path, rivals: Rivals, report: OnProgress) -> list[Finding]:
    """Finds the entries that are at odds, or say the same."""

    def is_worth_judging(first: list[Side], second: list[Side], cosine: float) -> bool:
        return rivals.is_worth_judging(first, second, cosine) and not are_other_rows(
            first[0].passage, second[0].passage
        )

    def choose(cosines: Near) -> list[Pair]:
        near = among_other_facts(cosines, rivals.sides, is_worth_judging, PER_PASSAGE)
        return closest_first(rivals.prioritised(as_pairs(near)))

    collection, pool = f"{COLLECTION}-{text_hash(ascii(folder))}", texts_to_compare(rivals.sides)
    report("Finding related entries", 0, len(pool))
    on_step = partial(report, COMPARING)
    bare = comparing.judge_neighbours(collection, pool, pool, choose, on_step, limit=CLOSEST_PAIRS).verdicts
    return rivals.findings(bare, comparing.judge_texts(rivals.with_headings(bare), on_step))


def with_the_index(
    comparing: Comparing,
    memories: Sequence[Memory],
    facts: Sequence[Fact],
    hooks: Mapping[str, str],
    report: OnProgress,
) -> list[Finding]:
    """Finds the files that are at odds with their line in the index.

    Claude often updates a file and not its line in the index, which is all that the next session sees.
    """
    hooks = {file: said for file, hook in hooks.items() if (said := plain(hook))}
    pairs = {
        (redact(hooks[file]), passage): fact.id
        for fact in facts
        if memories[fact.id].note.is_whole_file and (file := memories[fact.id].entry.file) in hooks
        for passage in passages(fact.text)[:OPENING_PASSAGES]
        if hooks[file].casefold() not in fact.text.casefold()
    }
    found: dict[int, Finding] = {}
    for (hook, passage), verdict in comparing.judge_texts(list(pairs), partial(report, COMPARING)).items():
        if verdict.conflict >= SURE:
            place, detail = pairs[hook, passage], f"Its line in {INDEX_FILE} says “{shorten(hook, QUOTED_CHARACTERS)}”."
            found.setdefault(place, Finding(FindingKind.CONTRADICTION, (place,), verdict.conflict, (passage,), detail))
    return list(found.values())


def language_warning(comparing: Comparing, facts: Sequence[Fact]) -> str:
    """Returns a warning if the judge cannot read over a tenth of the entries, lest silence be taken for approval."""
    number = sum(not one for one in comparing.readable({str(fact.id): fact.text for fact in facts}).values())
    if 10 * number <= len(facts):
        return ""
    return f"Entries that are not in English, {number} of {len(facts)}, are matched only if their words are the same."
