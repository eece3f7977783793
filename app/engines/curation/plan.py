"""Decides what to do with each entry of a memory folder. Neither age nor disagreement is a reason to delete."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from app.domain.actions import Action, ActionKind, Entry
from app.domain.findings import FindingKind
from app.domain.memory import INDEX_FILE, SOUND, Decision, Memory, Survey, Treatment
from app.engines.curation.faults import place_of
from app.engines.text import identity, shorten

TITLE_CHARACTERS = 70

_CHANGE_OF_MIND = re.compile(
    r"\b(?:supersed\w+|no longer|any ?more|used to|previously|formerly|originally|changed (?:\w+ )?minds?"
    r"|change of mind|(?:switch|mov|migrat|chang)(?:ed|ing) (?:away )?from|switched (?:back )?to|revers(?:ed|es|al)"
    r"|(?:replac|overrid|revert)(?:es|ed|s) (?:the |an? |our |my )?(?:earlier|old|previous|former)"
    r"|(?:abandoned|dropped|reconsidered)\b.{0,60}\b(?:for|in favou?r of)|instead of the (?:earlier|old|previous))\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[-*+] ")


def changes_of_mind(survey: Survey) -> set[int]:
    announced = {found.fact_ids[1] for found in survey.findings if found.kind is FindingKind.SUPERSEDED}
    return announced | {place for place, one in enumerate(survey.memories) if _CHANGE_OF_MIND.search(one.note.text)}


def tidying(survey: Survey) -> list[Action]:
    actions = [
        Action(ActionKind.PROPOSE_FORGET, reason, entries=(survey.memories[place].entry,))
        for place, reason in survey.ruled_out.items()
    ]
    actions += _merges(survey)
    broken = defaultdict(list)
    for link in survey.dangling:
        # Claude writes a [[name]] before its note exists, and a path in running text has no link to take away.
        if link.written.endswith(")"):
            broken[link.target].append(Entry(link.file))
    for target, files in broken.items():
        reason = f"{target} is gone, so the link goes and its words stay."
        actions.append(
            Action(ActionKind.UNLINK, reason, entries=tuple(dict.fromkeys(files)), text=target, needs_review=True)
        )
    actions += [
        Action(ActionKind.LINK, "The index lacks it, so it gets a line there.", entries=(Entry(name),))
        for name in survey.orphans
    ]
    return actions


def decisions(survey: Survey, actions: Sequence[Action], moved: dict[int, str]) -> list[Decision]:
    """One for each entry, and one for whatever else happens to a file. `moved` gives the new file of an entry."""
    treated: dict[Entry, tuple[Treatment, str]] = {}
    rest: list[Decision] = []
    files = {one.entry.file for one in survey.memories}
    twins: dict[Entry, str] = {}
    for action in actions:
        match action.kind, action.entries:
            case ActionKind.MERGE_DUPLICATES, (kept, gone) if kept == gone:
                twins[gone] = action.reason
            case ActionKind.MERGE_DUPLICATES, (kept, gone):
                treated[gone] = Treatment.DELETE, action.reason
                treated[kept] = Treatment.UPDATE, f"It takes in its duplicate from {gone.file}."
            case ActionKind.PROPOSE_FORGET, (entry,):
                treated[entry] = Treatment.DELETE, action.reason
            case ActionKind.LINK, (entry,) if entry.file in files:
                treated.setdefault(entry, (Treatment.ADD, action.reason))
            case kind, entries:
                is_new = kind is ActionKind.LINK or (kind is ActionKind.WRITE_FACTS and action.text)
                treatment = Treatment.ADD if is_new else Treatment.UPDATE
                rest += [Decision(entry.file, "", treatment, action.reason) for entry in entries]
    kept_because, found, seen = _reasons_to_keep(survey), [], set()
    for place, one in enumerate(survey.memories):
        default = (
            (Treatment.UPDATE, f"It moves to {moved[place]}.")
            if place in moved
            else (Treatment.NOOP, kept_because[place])
        )
        treatment, reason = treated.get(one.entry) or treated.get(Entry(one.entry.file)) or default
        if one.entry in twins and one.entry in seen:
            treatment, reason = Treatment.DELETE, twins[one.entry]
        seen.add(one.entry)
        found.append(Decision(one.entry.file, shorten(one.title, TITLE_CHARACTERS), treatment, reason))
    return sorted([*found, *rest], key=lambda decision: (decision.file != INDEX_FILE, decision.file))


def _merges(survey: Survey) -> Iterator[Action]:
    memories, protected = survey.memories, changes_of_mind(survey)

    def claim_to_stay(place: int) -> tuple[bool, bool, int, int]:
        one = memories[place]
        return (
            place in protected,
            one.entry.file not in survey.orphans,
            0 if one.entry.key else len(one.note.text),
            -place,
        )

    pairs = [
        sorted(found.fact_ids, key=claim_to_stay, reverse=True)
        for found in survey.findings
        if found.kind is FindingKind.DUPLICATE and _can_merge(*(memories[place] for place in found.fact_ids))
    ]
    gone = set(survey.ruled_out)
    # A bullet that has taken in another is a different bullet, so its next twin waits for the next dream.
    grown: set[int] = set()
    for first, second in sorted(pairs, key=lambda pair: claim_to_stay(pair[0]), reverse=True):
        kept, twin = memories[first], memories[second]
        same_words = identity(kept.note.text) == identity(twin.note.text) and kept.note.heading == twin.note.heading
        if {first, second}.isdisjoint(gone | grown) and (second not in protected or same_words):
            gone.add(second)
            grown |= {first} if kept.entry.key and kept.note.quote != twin.note.quote else set()
            reason = f"It says the same as {place_of(kept)}, and is merged into that."
            yield Action(
                ActionKind.MERGE_DUPLICATES, reason, entries=(kept.entry, twin.entry), needs_review=not same_words
            )


def _can_merge(first: Memory, second: Memory) -> bool:
    """In another file or section, a bullet is usually repeated on purpose: as a summary, or for its own context."""
    if first.entry.key or second.entry.key:
        both_bullets = all(one.entry.key and _BULLET.match(one.note.quote) for one in (first, second))
        together = first.entry.file == INDEX_FILE or first.note.section == second.note.section
        return both_bullets and together and first.entry.file == second.entry.file
    return True


def _reasons_to_keep(survey: Survey) -> dict[int, str]:
    reasons = dict.fromkeys(range(len(survey.memories)), SOUND)
    for finding in reversed(survey.findings):
        for place, other in zip(finding.fact_ids, reversed(finding.fact_ids), strict=True):
            there = place_of(survey.memories[other])
            if finding.kind is FindingKind.STALE:
                reasons[place] = f"Kept for you to judge. {finding.detail}"
            elif finding.kind is FindingKind.DUPLICATE:
                reasons[place] = f"It says the same as {there}, but each is kept in its own context."
            else:
                reasons[place] = f"It disagrees with {there}; both stay until you decide."
    for place in changes_of_mind(survey):
        disputed = reasons[place] if reasons[place].startswith("It disagrees") else ""
        reasons[place] = f"It records a change of mind, so it is kept. {disputed}".strip()
    return reasons
