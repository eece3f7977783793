"""Describes a dream from its inputs and findings, and fades the description."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from app.domain.dreams import Clarity, Report
from app.domain.facts import Fact
from app.domain.findings import CONFLICTS, Finding, FindingKind
from app.engines.text import STOP_WORDS, stem, words

STAGES = (
    (timedelta(hours=72), Clarity.CLEAR),
    (timedelta(hours=96), Clarity.FUZZY),
    (timedelta(hours=120), Clarity.VAGUE),
)
LIFETIME = STAGES[-1][0]
THEMES_SHOWN = {Clarity.CLEAR: 5, Clarity.FUZZY: 3, Clarity.VAGUE: 1, Clarity.GONE: 0}
FINDINGS_SHOWN = {Clarity.CLEAR: None, Clarity.FUZZY: 3, Clarity.VAGUE: 0, Clarity.GONE: 0}
TROUBLED_SHARE = 0.1


def clarity(finished_at: datetime, now: datetime) -> Clarity:
    """Returns how far a report has faded by now."""
    return next((stage for age, stage in STAGES if now - finished_at < age), Clarity.GONE)


def describe(inputs: Sequence[Fact], findings: Sequence[Finding], unread: int) -> Report:
    """Returns a dream's report. `unread` counts the facts that the judge could not read."""
    conflicts = [finding for finding in findings if finding.kind in CONFLICTS]
    involved = Counter(fact_id for finding in conflicts for fact_id in finding.fact_ids)
    return Report(
        inputs_considered=len(inputs),
        contradiction_count=len(conflicts),
        tone=_tone(len(inputs), len(involved), len(findings), unread),
        shape=_shape(conflicts, involved),
        themes=_themes(inputs, involved),
    )


def _tone(inputs: int, in_conflict: int, findings: int, unread: int) -> str:
    if not inputs:
        return "empty"
    if in_conflict:
        return "troubled" if in_conflict > 2 and in_conflict / inputs >= TROUBLED_SHARE else "uneasy"
    if findings:
        return "cluttered"
    return "unsure" if unread > inputs / 2 else "calm"


def _shape(conflicts: Sequence[Finding], involved: Counter[int]) -> str:
    if not conflicts:
        return "smooth"
    if max(involved.values()) > 1:
        return "knotted"
    if sum(finding.kind is FindingKind.SUPERSEDED for finding in conflicts) > len(conflicts) / 2:
        return "shifting"
    return "split" if len(conflicts) == 1 else "scattered"


def _themes(inputs: Sequence[Fact], involved: Counter[int]) -> tuple[str, ...]:
    """Returns words that several facts share, those in conflict first. A word in nearly every fact says nothing."""
    disputed: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for fact in inputs:
        terms = {
            stem(word): word
            for word in words(fact.text.partition("\n")[0])
            if word not in STOP_WORDS and re.fullmatch(r"[^\W\d]\w{2,23}", word)
        }
        for root, word in terms.items():
            spread[root] += 1
            disputed[root] += fact.id in involved
            spelling[root] = min(spelling.get(root, word), word, key=len)
    shared = [root for root in spread if 2 <= spread[root] <= max(4, len(inputs) // 2)] or list(spread)
    best = sorted(shared, key=lambda root: (-disputed[root], -spread[root], -len(root), root))
    return tuple(spelling[root] for root in best[: THEMES_SHOWN[Clarity.CLEAR]])
