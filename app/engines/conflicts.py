"""Turns the judge's verdicts on passages into findings about facts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from types import MappingProxyType

from app.domain.facts import Fact, Status
from app.domain.findings import CONFLICTS, Finding, FindingKind
from app.domain.instructions import Reach
from app.domain.markup import plain
from app.domain.reach import overlap
from app.domain.verdicts import Verdict
from app.engines.curation.scopes import differ_in_scope
from app.engines.differences import differ_in_detail, reworded_with_another_number, swapped_place
from app.engines.passages import are_other_rows, passages, plain_heading
from app.engines.prohibitions import forbid_other_things
from app.engines.provisos import sole_difference
from app.engines.quantities import agree_in_other_units
from app.engines.text import text_hash, words

CONFLICT_THRESHOLD = 0.5
# Lines that someone keeps side by side in their files are rarely at odds, so an alarm there needs more.
FILE_CONFLICT_THRESHOLD = 0.8
# The items of one list are meant to differ.
SIBLING_CONFLICT_THRESHOLD = 0.97
# The same sentence about this many things is such a list too.
SERIES = 4
DUPLICATE_THRESHOLD = 0.5
# Enough where the judge sees next to no conflict.
HARMLESS_DUPLICATE_THRESHOLD = 0.3
# Merging a conflict would hide it, so this much doubt rules out a duplicate.
DOUBT = 0.3
# Below this the judge sees next to no conflict.
NO_CONFLICT = 0.1
# Two versions of one sentence may both be meant, so this is the score of a doubtful finding.
TWO_VERSIONS = 0.55
NOWHERE_NARROWED: Mapping[int, Reach] = MappingProxyType({})
SAME_WORDS = Verdict(conflict=0.0, duplicate=1.0, first_announces_change=0.0, second_announces_change=0.0)


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a comparison: a passage and its fact. `stands_for_fact` marks one that speaks for the whole fact."""

    fact: Fact
    passage: str
    stands_for_fact: bool


def sides_by_hash(facts: Sequence[Fact]) -> dict[str, list[Side]]:
    """Cuts facts into passages, and groups those by the hash of their text."""
    sides = defaultdict(list)
    for fact in facts:
        for place, passage in enumerate(passages(fact.text, fact.heading)):
            sides[text_hash(passage)].append(Side(fact, passage, stands_for_fact=place == 0))
    return dict(sides)


def find_conflicts(
    sides: Mapping[str, list[Side]],
    verdicts: Mapping[tuple[str, str], Verdict],
    reaches: Mapping[int, Reach] = NOWHERE_NARROWED,
) -> list[Finding]:
    """Returns the conflicts and duplicates that the verdicts show, best first.

    There is at most one finding for two facts, and a conflict in any of their passages beats a duplicate.
    `reaches` says, by id, where the facts apply that do not apply everywhere.
    """
    facts = {side.fact.id: side.fact for group in sides.values() for side in group}
    worded = [words(group[0].passage) for group in sides.values()]
    best: dict[frozenset[int], Finding] = {}
    for older, newer, verdict in _judged_pairs(sides, verdicts):
        unsure = CONFLICT_THRESHOLD <= verdict.conflict < SIBLING_CONFLICT_THRESHOLD
        texts = older.passage, newer.passage
        if unsure and (forbid_other_things(*texts) or _in_a_series(words(texts[0]), words(texts[1]), worded)):
            continue
        finding = _finding(older, newer, verdict, facts)
        if finding is not None and not (are_apart(finding.fact_ids, reaches) or _are_filed_apart(older, newer)):
            pair = frozenset(finding.fact_ids)
            best[pair] = max(best.get(pair, finding), finding, key=rank)
    return sorted(best.values(), key=rank, reverse=True)


def are_apart(fact_ids: Sequence[int], reaches: Mapping[int, Reach]) -> bool:
    """Says whether two facts never apply to the same file, and so can neither conflict nor repeat each other."""
    narrow = [reaches[fact_id] for fact_id in fact_ids if fact_id in reaches]
    return len(narrow) == 2 and not overlap(*narrow)


def possible_rivals(
    sides: Mapping[str, list[Side]],
    verdicts: Mapping[tuple[str, str], Verdict],
    reaches: Mapping[int, Reach] = NOWHERE_NARROWED,
) -> list[tuple[int, int]]:
    """Lists the pairs of fact ids between which the judge cannot rule out a conflict. Most are too faint to raise."""
    judged = _judged_pairs(sides, verdicts)
    pairs = ((older.fact.id, newer.fact.id) for older, newer, verdict in judged if verdict.conflict >= NO_CONFLICT)
    return [pair for pair in pairs if not are_apart(pair, reaches)]


def rank(finding: Finding) -> tuple[bool, float]:
    """Returns a sort key by which any conflict is greater than any other finding, and then the higher score."""
    return finding.kind in CONFLICTS, finding.score


def is_duplicate(first: str, second: str, verdict: Verdict) -> bool:
    threshold = HARMLESS_DUPLICATE_THRESHOLD if verdict.conflict < NO_CONFLICT else DUPLICATE_THRESHOLD
    return verdict.duplicate >= threshold and verdict.conflict < DOUBT and not differ_in_detail(first, second)


def conflict_threshold(first: Fact, second: Fact) -> float:
    """Returns how sure the judge must be before these two facts count as in conflict."""
    if not (first.in_file and second.in_file):
        return CONFLICT_THRESHOLD
    lead_in, colon, _ = plain(first.text).partition(": ")
    siblings = (
        first.heading == second.heading
        and len(lead_in.split()) > 3
        and colon
        and plain(second.text).startswith(lead_in + colon)
    )
    return SIBLING_CONFLICT_THRESHOLD if siblings else FILE_CONFLICT_THRESHOLD


def _in_a_series(first: list[str], second: list[str], everything: Sequence[list[str]]) -> bool:
    place = swapped_place(first, second)
    return place is not None and 1 + sum(swapped_place(first, other) == place for other in everything) >= SERIES


def _judged_pairs(
    sides: Mapping[str, list[Side]], verdicts: Mapping[tuple[str, str], Verdict]
) -> Iterator[tuple[Side, Side, Verdict]]:
    judged = [(*pair, SAME_WORDS) for group in sides.values() for pair in combinations(group, 2)]
    for (first, second), verdict in verdicts.items():
        judged += [(*pair, verdict) for pair in product(sides.get(first, ()), sides.get(second, ()))]
    for one, other, verdict in judged:
        if one.fact.id != other.fact.id and not are_other_rows(one.passage, other.passage):
            in_order = (one.fact.stated_at, one.fact.id) < (other.fact.stated_at, other.fact.id)
            yield (one, other, verdict) if in_order else (other, one, verdict.swapped())


def _finding(older: Side, newer: Side, verdict: Verdict, facts: Mapping[int, Fact]) -> Finding | None:
    statuses = {older.fact.status, newer.fact.status}
    if Status.ACTIVE not in statuses:
        return None
    verdict = _with_units_converted(older.passage, newer.passage, verdict)
    duplicate = older.stands_for_fact and newer.stands_for_fact and is_duplicate(older.passage, newer.passage, verdict)
    if Status.SUPERSEDED in statuses:
        return _repeat_of_superseded(older, newer, verdict, facts) if duplicate else None
    ids, texts = (older.fact.id, newer.fact.id), (older.passage, newer.passage)
    weight = 1.0 if statuses == {Status.ACTIVE} else 0.8
    if verdict.conflict >= conflict_threshold(older.fact, newer.fact):
        kind = FindingKind.SUPERSEDED if verdict.second_announces_change >= 0.5 else FindingKind.CONTRADICTION
        return Finding(kind, ids, round(weight * verdict.conflict, 3), texts)
    if proviso := sole_difference(*texts):
        return Finding(FindingKind.CONTRADICTION, ids, TWO_VERSIONS, texts, f"These are the same but for {proviso}.")
    if duplicate and statuses == {Status.ACTIVE}:
        # Halved, so that any conflict comes before any duplicate in the inbox.
        return Finding(FindingKind.DUPLICATE, ids, round(verdict.duplicate / 2, 3), texts)
    return None


def _are_filed_apart(*sides: Side) -> bool:
    """Says whether two lines of files are about different versions or parts, as their headings tell."""
    headed = ((side, plain_heading(side.fact.heading)) for side in sides)
    scopes = ((heading, side.passage.removeprefix(f"{heading}: ")) for side, heading in headed)
    return all(side.fact.in_file for side in sides) and differ_in_scope(*scopes)


def _with_units_converted(first: str, second: str, verdict: Verdict) -> Verdict:
    """Lets the numbers decide between a duplicate and a conflict, where the judge sees one statement about an amount.

    It cannot convert units, so it guesses whether "300 ms" is "half a second".
    """
    if verdict.duplicate >= HARMLESS_DUPLICATE_THRESHOLD:
        either = verdict.duplicate + verdict.conflict
        if agree_in_other_units(first, second):
            return replace(verdict, duplicate=either, conflict=0.0)
        if reworded_with_another_number(first, second):
            return replace(verdict, duplicate=0.0, conflict=either)
    return verdict


def _repeat_of_superseded(older: Side, newer: Side, verdict: Verdict, facts: Mapping[int, Fact]) -> Finding | None:
    """Finds the contradiction, if any, between a fact that repeats a superseded one and that one's successor."""
    replaced, repeat = (older, newer) if older.fact.status is Status.SUPERSEDED else (newer, older)
    successor = facts.get(replaced.fact.superseded_by or 0)
    if successor is None or successor.id == repeat.fact.id or successor.status is not Status.ACTIVE:
        return None
    lead = Side(successor, passages(successor.text, successor.heading)[0], stands_for_fact=True)
    first, second = sorted((repeat, lead), key=lambda side: (side.fact.stated_at, side.fact.id))
    return Finding(
        FindingKind.CONTRADICTION,
        (first.fact.id, second.fact.id),
        round(0.8 * verdict.duplicate, 3),
        (first.passage, second.passage),
        "One of these repeats a fact that the other replaced.",
    )
