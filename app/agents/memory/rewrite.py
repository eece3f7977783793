"""What a memory folder's files become under a choice of actions."""

from collections.abc import Mapping
from datetime import datetime

from app.agents.memory import entries, index, links, merging, overflow, own_lines
from app.domain.actions import Action, ActionKind
from app.domain.memory import INDEX_FILE, Texts

# Files are merged before they are listed, so that none is listed only to be taken out again.
_ORDER = (ActionKind.PROPOSE_FORGET, ActionKind.MERGE_DUPLICATES, ActionKind.UNLINK, ActionKind.WRITE_FACTS)
_FRONT_MATTER = """---
name: {topic}
description: This project's {topic}, from earlier sessions
metadata:
  type: project
---"""


def rewritten(texts: Texts, actions: Mapping[int, Action], now: datetime) -> tuple[Texts, dict[int, str]]:
    """Also says why any action could not be carried out."""
    if not actions:
        return texts, {}
    result, refused = index.without_insights(texts), {}
    for place, action in sorted(actions.items(), key=lambda item: (*_ORDER, item[1].kind).index(item[1].kind)):
        if action.kind in _ORDER[:2] and not merging.holds(result, action.entries):
            refused[place] = "Its entry is no longer where it was when the plan was made."
        else:
            result = _after(result, action, now)
    result = overflow.fitted(result)
    insights, stamp = index.insights_in(texts), own_lines.stamp_of(texts.get(INDEX_FILE, ""))
    for action in actions.values():
        if action.kind is ActionKind.INSIGHTS:
            insights, stamp = action.text.splitlines(), entries.stamp(result)
    return index.with_insights(result, insights, stamp), refused


def with_facts(text: str | None, name: str, facts: str) -> str:
    """Read, then merged: whatever anyone else has written in the file stays, and is not said twice."""
    topic = name.removesuffix(".md").rpartition("_")[2]
    theirs = own_lines.removed(_FRONT_MATTER.format(topic=topic) if text is None else text).rstrip("\n")
    bullets = [bullet for fact in facts.splitlines() if (bullet := f"- {fact}") not in theirs.split("\n")]
    return "\n".join([theirs, "", *own_lines.marked(bullets)]) + "\n"


def _after(texts: Texts, action: Action, now: datetime) -> Texts:
    match action.kind, action.entries:
        case ActionKind.MERGE_DUPLICATES, (kept, gone):
            return merging.merged(texts, kept, gone, action.reason, now)
        case ActionKind.PROPOSE_FORGET, (entry,):
            return merging.deleted(texts, entry, action.reason, now)
        case ActionKind.UNLINK, _:
            return links.unlinked(texts, action.text)
        case ActionKind.WRITE_FACTS, (entry,):
            return _listed(
                {**texts, entry.file: with_facts(texts.get(entry.file), entry.file, action.text)}, entry.file
            )
        case ActionKind.LINK, (entry,):
            return _listed(texts, entry.file)
    return texts


def _listed(texts: Texts, name: str) -> Texts:
    return index.listed(texts, name) if name in links.orphans(texts) else texts
