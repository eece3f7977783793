"""Decides which duplicates are merged, and into which."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from app.domain.actions import Action, ActionKind, Entry
from app.domain.findings import FindingKind
from app.domain.memory import INDEX_FILE, Memory, Survey
from app.engines.curation.faults import place_of
from app.engines.text import identity, sentences

# Enough to keep an entry from being merged away, though "previously" is as often about the code.
_CHANGE = re.compile(
    r"\b(?:supersed\w+|no longer|any ?more|(?:we|i|it|they|this|user) used to|previously|formerly|originally"
    r"|changed (?:\w+ )?minds?|change of mind|(?:switch|mov|migrat|chang)(?:ed|ing) (?:away )?from|revers(?:ed|al)"
    r"|(?:replac|overrid|revert|revers)(?:es|ed|s) (?:the |an? |our |my )?(?:earlier|old|previous|former)"
    r"|switched (?:back )?to"
    r"|(?:abandoned|dropped|reconsidered)\b.{0,60}\b(?:for|in favou?r of)|instead of the (?:earlier|old|previous))\b",
    re.IGNORECASE,
)
_OF_MIND = re.compile(
    r"\b(?:we|i|the user|team|they|minds?|supersed\w+|deci\w+|earlier|favou?r|reconsidered)\b|^(?:switch|mov)ed",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+[.)]) ")


def changes_of_mind(survey: Survey) -> set[int]:
    """Returns the places of the entries that record a change of mind."""

    def says_so(text: str) -> bool:
        said = (sentence for line in text.split("\n") for sentence in sentences(line))
        return any(_CHANGE.search(one) and _OF_MIND.search(one) for one in said)

    announced = {found.fact_ids[1] for found in survey.findings if found.kind is FindingKind.SUPERSEDED}
    return announced | {place for place, one in enumerate(survey.memories) if says_so(one.note.text)}


def merges(survey: Survey) -> Iterator[Action]:
    """Yields an action for each set of duplicates that can be merged."""
    for original, copies in survey.copies.items():
        yield _merge(original, (Entry(original), *map(Entry, copies)), same_words=True)
    if survey.repeated_lines:
        reason = "It has the same line for a file more than once, and keeps the first."
        yield Action(ActionKind.MERGE_DUPLICATES, reason, entries=(Entry(INDEX_FILE),))
    for place, others in _merged_into(survey).items():
        kept, duplicates = survey.memories[place], [survey.memories[other] for other in others]
        same_words = all(_same_words(kept, duplicate) for duplicate in duplicates)
        yield _merge(
            place_of(kept), (kept.entry, *(duplicate.entry for duplicate in duplicates)), same_words=same_words
        )


def _merge(kept: str, entries: tuple[Entry, ...], *, same_words: bool) -> Action:
    reason = f"It says the same as {kept}, and is merged into that."
    return Action(ActionKind.MERGE_DUPLICATES, reason, entries=entries, needs_review=not same_words)


def _merged_into(survey: Survey) -> dict[int, list[int]]:
    """Returns, for each entry that stays, those that go into it.

    The duplicate of a duplicate goes where that one does.
    """
    memories = survey.memories
    protected = changes_of_mind(survey) | {at for at, one in enumerate(memories) if _CHANGE.search(one.note.text)}

    def priority_to_keep(place: int) -> tuple[bool, bool, int, int]:
        one = memories[place]
        length = len(one.note.text) if one.note.is_whole_file else 0
        return place in protected, one.entry.file not in survey.orphans, length, -place

    copied = {copy for copies in survey.copies.values() for copy in copies}
    taken = {*survey.ruled_out, *(place for place, one in enumerate(memories) if one.entry.file in copied)}
    duplicates = (found.fact_ids for found in survey.findings if found.kind is FindingKind.DUPLICATE)
    pairs = [sorted(pair, key=priority_to_keep, reverse=True) for pair in duplicates if taken.isdisjoint(pair)]
    home: dict[int, int] = {}
    merged = defaultdict(list)
    for first, second in sorted(pairs, key=lambda pair: priority_to_keep(pair[0]), reverse=True):
        kept, duplicate = memories[keeper := home.get(first, first)], memories[second]
        if (
            second not in home
            and _can_merge(kept, duplicate)
            and (second not in protected or _same_words(kept, duplicate))
        ):
            home[second] = keeper
            merged[keeper].append(second)
    return merged


def _same_words(first: Memory, second: Memory) -> bool:
    return (identity(first.note.text), first.note.heading) == (identity(second.note.text), second.note.heading)


def _can_merge(first: Memory, second: Memory) -> bool:
    """Says whether two duplicates stand close enough together to be merged.

    In another file or section, a line is usually repeated on purpose: as a summary, or for its own context.
    """
    if first.note.is_whole_file and second.note.is_whole_file:
        # A link in the text would lead elsewhere from another folder.
        return posixpath.dirname(first.entry.file) == posixpath.dirname(second.entry.file)
    can_nest = all(_LIST_ITEM.match(one.note.quote) for one in (first, second))
    together = first.entry.file == INDEX_FILE or first.note.section == second.note.section
    return first.entry.file == second.entry.file and together and (can_nest or first.note.text == second.note.text)
