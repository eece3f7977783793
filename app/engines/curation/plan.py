"""Decides what to do with each entry of a memory folder. Neither age nor disagreement is a reason to delete."""

from collections import defaultdict
from collections.abc import Sequence

from app.domain.actions import Action, ActionKind, Entry
from app.domain.findings import CONFLICTS, FindingKind
from app.domain.memory import INDEX_FILE, Decision, Survey, Treatment
from app.engines.curation.faults import place_of
from app.engines.curation.merges import changes_of_mind, merges
from app.engines.text import shorten

TITLE_CHARACTERS = 70


def tidying(survey: Survey) -> list[Action]:
    """Returns the actions that tidy a folder: deletions, merges, mended links and an index that fits."""
    actions = [
        Action(ActionKind.PROPOSE_FORGET, reason, entries=(survey.memories[place].entry,))
        for place, reason in survey.ruled_out.items()
    ]
    actions += merges(survey)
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
    if survey.overflow:
        reason = f"{survey.overflow} Its end moves to topic files."
        actions.append(Action(ActionKind.FIT_INDEX, reason, entries=(Entry(INDEX_FILE),)))
    return actions


def decisions(
    survey: Survey, actions: Sequence[Action], not_done: Sequence[str], moved: dict[int, str]
) -> list[Decision]:
    """Returns a decision for each entry, and one for whatever else happens to a file.

    `moved` gives the new file of an entry.
    """
    treated: dict[Entry, tuple[Treatment, str]] = {}
    rest: list[Decision] = []
    files = {one.entry.file for one in survey.memories}
    duplicates: dict[Entry, str] = {}
    for action, why in zip(actions, not_done, strict=True):
        note = f" Not done. {why}" if why else ""
        reason = action.reason + note
        match action.kind, action.entries:
            case ActionKind.MERGE_DUPLICATES, (kept, *others) if others:
                # Lines that are the same to the letter share an entry, of which the first stays.
                duplicates |= dict.fromkeys(others, reason)
                treated |= dict.fromkeys(others, (Treatment.DELETE, reason))
                source = "" if others[0].file == kept.file else f" from {others[0].file}"
                treated[kept] = Treatment.UPDATE, f"It takes in its duplicate{source}.{note}"
            case ActionKind.PROPOSE_FORGET, (entry,):
                treated[entry] = Treatment.DELETE, reason
            case ActionKind.LINK, (entry,) if entry.file in files:
                treated.setdefault(entry, (Treatment.ADD, reason))
            case kind, entries:
                is_new = kind is ActionKind.LINK or (kind is ActionKind.WRITE_FACTS and action.text)
                rest += [
                    Decision(entry.file, "", Treatment.ADD if is_new else Treatment.UPDATE, reason) for entry in entries
                ]
    kept_because, found, seen = _reasons_to_keep(survey), [], set()
    for place, one in enumerate(survey.memories):
        default = (
            (Treatment.UPDATE, f"It moves to {moved[place]}.")
            if place in moved
            else (Treatment.NOOP, kept_because.get(place, "Nothing is wrong with it."))
        )
        treatment, reason = treated.get(one.entry) or treated.get(Entry(one.entry.file)) or default
        if one.entry in duplicates and one.entry in seen:
            treatment, reason = Treatment.DELETE, duplicates[one.entry]
        seen.add(one.entry)
        is_sound = treatment is Treatment.NOOP and place not in kept_because
        found.append(Decision(one.entry.file, shorten(one.title, TITLE_CHARACTERS), treatment, reason, is_sound))
    return sorted([*found, *rest], key=lambda decision: (decision.file != INDEX_FILE, decision.file))


def _reasons_to_keep(survey: Survey) -> dict[int, str]:
    reasons: dict[int, str] = {}
    kinds: dict[int, FindingKind] = {}
    for finding in reversed(survey.findings):
        for place, other in zip(finding.fact_ids, reversed(finding.fact_ids), strict=True):
            kinds[place], there = finding.kind, place_of(survey.memories[other])
            if finding.kind is FindingKind.STALE:
                reasons[place] = f"Kept for you to judge. {finding.detail}"
            elif place == other:
                reasons[place] = f"It disagrees with its line in {INDEX_FILE}; both stay until you decide."
            elif finding.kind is FindingKind.DUPLICATE:
                reasons[place] = f"It says the same as {there}, but each is kept in its own context."
            elif finding.kind is FindingKind.SUPERSEDED and place == finding.fact_ids[0]:
                reasons[place] = f"It disagrees with {there}, which announces a change; both stay until you decide."
            else:
                reasons[place] = f"It disagrees with {there}; both stay until you decide."
    for place in changes_of_mind(survey):
        dispute = reasons[place] if kinds.get(place) in CONFLICTS else ""
        reasons[place] = f"It records a change of mind, so it is kept. {dispute}".strip()
    return reasons
