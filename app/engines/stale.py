"""Finds facts that name a file, script or package manager that the repository no longer has."""

from collections.abc import Sequence

from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.instructions import Document
from app.domain.repository import Repository
from app.engines.references.dead import dead_references
from app.engines.references.lookup import Lookup
from app.engines.text import sentences

SCORE = 0.55


def find_stale(facts: Sequence[Fact], repository: Repository) -> list[Finding]:
    lookup = Lookup(repository)
    findings = []
    for fact in facts:
        for dead in dead_references(Document("", fact.text), lookup, is_note=True)[:1]:
            line = fact.text.split("\n")[dead.line - 1]
            quote = next((sentence for sentence in sentences(line) if dead.written in sentence), line)
            findings.append(Finding(FindingKind.STALE, (fact.id,), SCORE, (quote,), dead.detail))
    return findings
