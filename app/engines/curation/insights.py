"""Picks the few things in a memory folder that a session most needs to know, in the folder's own words."""

import re
from collections.abc import Iterator

from app.domain.findings import FindingKind
from app.domain.memory import INDEX_FILE, Memory, Survey
from app.engines import signals
from app.engines.curation.merges import changes_of_mind
from app.engines.redaction import MASK
from app.engines.text import sentences, shorten
from app.engines.traces import GONE

MAX_INSIGHTS = 5
MAX_CHARACTERS = 240
MAX_CONFLICTS = 2
# Claude reads these in every session, so a doubtful conflict stays out.
SURE_CONFLICT = 0.95

_ORDER = re.compile(r"(?:always|never|do not|don['’]t|use|prefer|avoid|keep|every|all)\b", re.IGNORECASE)
_TAKEN_BACK = re.compile(
    r"\b(?:updated?\b[^:\n]{0,16}:|correction:|outdated|obsolete|deprecated|not true|no longer|any ?more)", re.I
)
_OBLIGES = re.compile(r"\b(?:must|should|never|always|do not|don['’]t)\b", re.IGNORECASE)
_LINK = re.compile(r"\[\[([^\]]{1,300}+)\]\]|\[([^\]]{1,300}+)\]\([^)]{0,300}+\)")


def key_insights(survey: Survey) -> list[str]:
    doubted = {place for one in survey.findings if one.kind is not FindingKind.DUPLICATE for place in one.fact_ids}
    # The opening of such a note is often the very advice that its end takes back.
    revised = {place for place, one in enumerate(survey.memories) if _TAKEN_BACK.search(one.note.text)}
    rules = _rules(survey, {*doubted, *survey.ruled_out, *revised, *changes_of_mind(survey)})
    found = dict.fromkeys([*list(_conflicts(survey))[:MAX_CONFLICTS], *rules])
    return [_LINK.sub(r"\1\2", insight) for insight in found if MASK not in insight][:MAX_INSIGHTS]


def _conflicts(survey: Survey) -> Iterator[str]:
    """Yields a warning for each sure, undecided contradiction between whole files or lines of the index.

    Two lines deep in topic files are seldom read together, and are more often cases than rivals.
    """
    for found in survey.findings:
        involved = [survey.memories[place] for place in found.fact_ids]
        prominent = all(one.note.is_whole_file or one.entry.file == INDEX_FILE for one in involved)
        undecided = survey.ruled_out.keys().isdisjoint(found.fact_ids)
        is_sure = found.kind is FindingKind.CONTRADICTION and found.score >= SURE_CONFLICT
        if is_sure and len(involved) == 2 and prominent and undecided:
            sides = sorted(f"“{shorten(passage, MAX_CHARACTERS // 2)}”" for passage in found.passages)
            yield f"Two notes may disagree: {' and '.join(sides)}. The user has not said which holds."


def _rules(survey: Survey, left_out: set[int]) -> Iterator[str]:
    """Yields the folder's rules, the weightiest first.

    Of a group of duplicates it gives one, which weighs more, since a thing written twice matters.
    """
    duplicates = [set(found.fact_ids) for found in survey.findings if found.kind is FindingKind.DUPLICATE]
    gists = {place: _gist(one) for place, one in enumerate(survey.memories) if place not in left_out}

    def weight(place: int) -> float:
        one, gist = survey.memories[place], gists[place]
        is_feedback = one.entry.file.startswith(("feedback", "user"))
        strong, weak = is_feedback + signals.is_emphatic(gist), ("Why:" in one.note.text) + signals.is_negated(gist)
        repeated = any(place in pair for pair in duplicates)
        # A description may only name its subject. What stands in the index is loaded anyway.
        tells, is_loaded = bool(_ORDER.match(gist) or _OBLIGES.search(gist)), one.entry.file == INDEX_FILE
        return 2 * strong + one.note.is_whole_file + repeated + tells + weak / 2 - 1.5 * is_loaded

    for place in sorted(filter(gists.get, gists), key=lambda place: (-weight(place), gists[place])):
        if place not in left_out:
            left_out = left_out.union(*(pair for pair in duplicates if place in pair))
            note = survey.memories[place].note
            topic = "" if note.is_whole_file else note.heading.rpartition(" / ")[2]
            is_labelled = ": " in topic or re.match(r"[\w'’]+: ", gists[place])
            yield f"{topic}: {gists[place]}" if topic and not is_labelled else gists[place]


def _gist(memory: Memory) -> str:
    """Returns the sentence or two that best state an entry, or an empty string if none will do.

    The index already gives a file's description, so the opening of its body is better, if that states a rule.
    """
    first, *body = (_opening(line) for line in memory.note.text.split("\n")[:2])
    rules = [line for line in body if memory.note.is_whole_file and (_ORDER.match(line) or signals.is_emphatic(line))]
    if "key insights" in memory.note.heading.lower() or GONE in memory.note.text:
        return ""
    fitting = (gist for gist in (*rules, first) if len(gist) <= MAX_CHARACTERS and not gist.endswith((":", "：")))
    return next((gist for gist in fitting if not signals.is_one_off(gist)), "")


def _opening(line: str) -> str:
    first, *others = sentences(line) or [""]
    return " ".join([first, *others[:1]]) if len(first) < MAX_CHARACTERS // 5 else first
