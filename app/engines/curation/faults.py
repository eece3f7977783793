"""Puts into words what is wrong with a memory folder."""

from app.domain.findings import Finding, FindingKind
from app.domain.memory import INDEX_FILE, Fault, Memory, Survey
from app.engines.text import shorten

QUOTED_CHARACTERS = 160

_VERBS = {
    FindingKind.CONTRADICTION: "contradicts",
    FindingKind.SUPERSEDED: "is replaced by",
    FindingKind.DUPLICATE: "says the same as",
}


def faults(survey: Survey) -> list[Fault]:
    found = [Fault("overflow", INDEX_FILE, survey.overflow)] if survey.overflow else []
    found += [
        Fault("orphan", name, f"{INDEX_FILE} does not name it, so Claude will not read it.") for name in survey.orphans
    ]
    found += [Fault("dangling", link.file, f"{link.written} leads to no entry.") for link in survey.dangling]
    found += [
        Fault("duplicate", INDEX_FILE, f"“{shorten(line, QUOTED_CHARACTERS)}” is there twice.")
        for line in survey.repeated_lines
    ]
    copies = {copy: original for original, same in survey.copies.items() for copy in same}
    found += [Fault("duplicate", copy, f"It is a copy of {original}.") for copy, original in copies.items()]
    own = (
        one for one in survey.findings if not any(survey.memories[place].entry.file in copies for place in one.fact_ids)
    )
    return found + [_fault(finding, survey) for finding in own]


def place_of(memory: Memory) -> str:
    """Returns where an entry is: its file, with the line unless it is the whole file."""
    return f"{memory.entry.file}:{memory.note.line}" if memory.entry.key else memory.entry.file


def _fault(finding: Finding, survey: Survey) -> Fault:
    involved = [survey.memories[place] for place in finding.fact_ids]
    quotes = [
        f"“{shorten(passage, QUOTED_CHARACTERS)}” ({place_of(memory)})"
        for memory, passage in zip(involved, finding.passages, strict=True)
    ]
    detail = f" {_VERBS[finding.kind]} ".join(quotes) if quotes[1:] else f"{quotes[0]}: {finding.detail}"
    return Fault(finding.kind, involved[0].entry.file, detail)
