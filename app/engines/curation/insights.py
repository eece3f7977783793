"""The few things in a memory folder that a session most needs to know, in the folder's own words."""

from collections.abc import Iterator

from app.domain.findings import FindingKind
from app.domain.memory import INDEX_FILE, Memory, Survey
from app.engines import signals
from app.engines.redaction import MASK
from app.engines.text import sentences, shorten

MAX_INSIGHTS = 5
MAX_CHARACTERS = 240
MAX_CONFLICTS = 2
# Claude reads these in every session, so a doubtful conflict stays out.
SURE_CONFLICT = 0.95


def key_insights(survey: Survey) -> list[str]:
    disputed = {
        place for found in survey.findings if found.kind is not FindingKind.DUPLICATE for place in found.fact_ids
    }
    rules = _rules(survey, disputed | survey.ruled_out.keys())
    found = dict.fromkeys([*list(_conflicts(survey))[:MAX_CONFLICTS], *rules])
    return [insight for insight in found if MASK not in insight][:MAX_INSIGHTS]


def _conflicts(survey: Survey) -> Iterator[str]:
    """Two lines deep in topic files are seldom read together, and are more often cases than rivals."""
    for found in survey.findings:
        prominent = all(_is_prominent(survey.memories[place]) for place in found.fact_ids)
        undecided = survey.ruled_out.keys().isdisjoint(found.fact_ids)
        if found.kind is FindingKind.CONTRADICTION and found.score >= SURE_CONFLICT and prominent and undecided:
            sides = sorted(
                f"“{shorten(passage.removeprefix(f'{survey.memories[place].note.heading}: '), MAX_CHARACTERS // 2)}”"
                for place, passage in zip(found.fact_ids, found.passages, strict=True)
            )
            yield f"Two notes may disagree: {' and '.join(sides)}. The user has not said which holds."


def _is_prominent(memory: Memory) -> bool:
    return memory.note.is_whole_file or memory.entry.file == INDEX_FILE


def _rules(survey: Survey, left_out: set[int]) -> Iterator[str]:
    """One of each group of duplicates, since a thing written twice matters."""
    twins = [set(found.fact_ids) for found in survey.findings if found.kind is FindingKind.DUPLICATE]

    def weight(place: int) -> tuple[float, str]:
        one = survey.memories[place]
        gist = _gist(one)
        is_feedback = one.entry.file.startswith(("feedback", "user"))
        has_reason = one.note.is_whole_file and "Why:" in one.note.text
        points = (
            2 * (is_feedback + signals.is_emphatic(gist))
            + one.note.is_whole_file
            + (has_reason + signals.is_negated(gist)) / 2
        )
        # What stands in the index is loaded anyway.
        return -(points + any(place in pair for pair in twins) - 1.5 * (one.entry.file == INDEX_FILE)), gist

    for place in sorted(set(range(len(survey.memories))) - left_out, key=weight):
        one = survey.memories[place]
        if place not in left_out and (gist := _gist(one)) and not signals.is_temporary(gist):
            left_out = left_out.union(*(pair for pair in twins if place in pair))
            yield (
                gist
                if one.note.is_whole_file or not one.note.heading
                else f"{one.note.heading.rpartition(' / ')[2]}: {gist}"
            )


def _gist(memory: Memory) -> str:
    """Of a file, the opening of its body: the index already gives its description."""
    lines = memory.note.text.split("\n")
    for line in (*lines[1:2], lines[0]) if memory.note.is_whole_file else lines[:1]:
        first, *others = sentences(line) or [""]
        gist = " ".join([first, *others[:1]]) if len(first) < MAX_CHARACTERS // 5 else first
        if (
            len(gist) <= MAX_CHARACTERS
            and not gist.endswith((":", "："))
            and ": " not in gist[:20] * (line is not lines[0])
        ):
            return gist
    return ""
