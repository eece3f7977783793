"""Works out what a memory folder's files become under a choice of actions."""

from collections.abc import Mapping
from datetime import datetime

from app.agents.claude.loaded import unloaded_lines
from app.agents.memory import entries, index, links, merging, overflow, own_lines
from app.domain.actions import Action, ActionKind
from app.domain.memory import INDEX_FILE, Texts

_REMOVING_KINDS = (ActionKind.PROPOSE_FORGET, ActionKind.MERGE_DUPLICATES)
_LISTING_KINDS = (ActionKind.LINK, ActionKind.WRITE_FACTS)
_FRONT_MATTER = """---
name: {topic}
description: This project's {topic}, from earlier sessions
metadata:
  type: project
---"""


def rewritten(texts: Texts, actions: Mapping[int, Action], now: datetime) -> tuple[Texts, dict[int, str]]:
    """Returns the texts after the actions, and the reason for each action that could not be carried out."""
    if not actions:
        return texts, {}
    result, refused = index.without_insights(texts), {}
    for place, action in actions.items():
        if action.kind in _REMOVING_KINDS and not merging.holds(result, action.entries):
            refused[place] = "Its entry is no longer where it was when the plan was made."
        else:
            result = _after(result, action, now)
    # After the merges, so that no file is listed only to be taken out again.
    to_list = {action.entries[0].file for action in actions.values() if action.kind in _LISTING_KINDS}
    for name in filter(to_list.__contains__, links.orphans(result)):
        result = index.listed(result, name)
    # An index that fitted must not be pushed over by what is added to it.
    if any(action.kind is ActionKind.FIT_INDEX for action in actions.values()) or not unloaded_lines(
        texts.get(INDEX_FILE, "")
    ):
        result = overflow.fitted(result)
    insights, stamp = index.insights_in(texts), own_lines.stamp_of(texts.get(INDEX_FILE, ""))
    for action in actions.values():
        if action.kind is ActionKind.INSIGHTS:
            insights, stamp = action.text.splitlines(), entries.stamp(result)
    return index.with_insights(result, insights, stamp), refused


def with_facts(text: str | None, name: str, facts: str) -> str:
    """Returns a file's text with these facts in place of those that we wrote before.

    Whatever anyone else has written in the file stays, and is not said twice.
    """
    topic = name.removesuffix(".md").rpartition("_")[2]
    theirs = own_lines.removed(_FRONT_MATTER.format(topic=topic) if text is None else text).rstrip("\n")
    said = set(theirs.split("\n"))
    bullets = [bullet for fact in facts.splitlines() if (bullet := f"- {fact}") not in said]
    return "\n".join([theirs, "", *own_lines.marked(bullets)]) + "\n"


def _after(texts: Texts, action: Action, now: datetime) -> Texts:
    match action.kind, action.entries:
        case ActionKind.MERGE_DUPLICATES, (_,):
            return merging.without_repeated_lines(texts)
        case ActionKind.MERGE_DUPLICATES, (kept, *gone):
            return merging.merged(texts, kept, gone, action.reason, now)
        case ActionKind.PROPOSE_FORGET, (entry,):
            return merging.deleted(texts, entry, action.reason, now)
        case ActionKind.UNLINK, _:
            return links.unlinked(texts, action.text)
        case ActionKind.WRITE_FACTS, (entry,):
            return {**texts, entry.file: with_facts(texts.get(entry.file), entry.file, action.text)}
    return texts
