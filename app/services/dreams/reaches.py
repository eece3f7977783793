"""Keeps out of the inbox what is no finding given where its rules apply, or is there already for another project."""

from collections.abc import Collection, Sequence

from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.agents.instructions.loading import meant_for
from app.domain import reach
from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.instructions import InstructionFile, Owner, Reach
from app.engines.conflicts import are_apart
from app.services.base.context import Context
from app.services.privacy.instruction_files import InstructionFiles
from app.store import facts, findings, projects
from app.store.tables import FactRow, FindingRow, ProjectRow


def reaches_of(context: Context, db: Session, compared: Sequence[Fact]) -> dict[int, Reach]:
    """Returns, by id, where each of these facts applies that does not apply everywhere."""
    listed = InstructionFiles(context, db)
    owners = projects.list_all(db, {fact.project_id for fact in compared if fact.project_id})
    files = [*listed.of_user(), *(file for project in owners for file in listed.of_project(project))]
    return _narrowed(db, [fact.id for fact in compared if fact.in_file], files)


class Reaches:
    """The instruction files of one project, within one transaction."""

    def __init__(self, context: Context, db: Session, project_id: int) -> None:
        self._db = db
        self._project_id = project_id
        self._files = InstructionFiles(context, db).all_for(db.get_one(ProjectRow, project_id))

    def close_those_apart(self) -> None:
        """Deletes the open findings between rules that never apply to the same file."""
        rows = findings.list_open(self._db, self._project_id)
        reaches = _narrowed(self._db, {fact_id for row in rows for fact_id in findings.fact_ids(row)}, self._files)
        for row in rows:
            if are_apart(findings.fact_ids(row), reaches):
                self._db.delete(row)
        self._db.flush()

    def without_copies(self, found: Sequence[Finding]) -> list[Finding]:
        """Leaves out the duplicates that are each kept for another agent, since neither can go."""
        readers = {str(file.path): meant_for(file) or {file.path} for file in self._files}
        evidence = facts.evidence_of(self._db, {fact_id for finding in found for fact_id in finding.fact_ids})

        def is_a_copy(finding: Finding) -> bool:
            first, second = (
                {
                    reader
                    for one in evidence[fact_id]
                    if not one.removed_from_file
                    for reader in readers.get(one.path or "", ())
                }
                for fact_id in finding.fact_ids
            )
            return bool(first and second) and first.isdisjoint(second)

        return [one for one in found if one.kind is not FindingKind.DUPLICATE or not is_a_copy(one)]

    def not_raised_elsewhere(self, found: Sequence[Finding]) -> list[Finding]:
        """Leaves out what another project has been told about a file above them both, of which each has the facts."""
        if not (above := {str(file.path) for file in self._files if file.owner is Owner.PARENT}):
            return list(found)
        evidence = facts.evidence_of(self._db, {fact_id for finding in found for fact_id in finding.fact_ids})

        def is_shared(fact: FactRow) -> bool:
            standing = (one for one in evidence[fact.id] if not one.removed_from_file)
            return fact.project_id is None or all(one.path in above for one in standing)

        pairs = ((finding, facts.by_id(self._db, finding.fact_ids)) for finding in found)
        return [
            finding
            for finding, both in pairs
            if not (len(both) == 2 and all(map(is_shared, both)) and self._is_raised_elsewhere(both, above))
        ]

    def _is_raised_elsewhere(self, both: Sequence[FactRow], above: Collection[str]) -> bool:
        first, second, identities = aliased(FactRow), aliased(FactRow), [fact.identity for fact in both]
        query = (
            select(FindingRow)
            .join(first, col(first.id) == FindingRow.first_id)
            .join(second, col(second.id) == FindingRow.second_id)
            .where(FindingRow.project_id != self._project_id)
            .where(col(first.identity).in_(identities), col(second.identity).in_(identities))
        )
        cited = facts.evidence_of(self._db, {one for row in self._db.exec(query) for one in findings.fact_ids(row)})
        return any(one.path in above for entries in cited.values() for one in entries)


def _narrowed(db: Session, fact_ids: Collection[int], files: Sequence[InstructionFile]) -> dict[int, Reach]:
    narrow = [file for file in files if file.reach != reach.EVERYWHERE]
    return reach.of_facts(facts.evidence_of(db, fact_ids), narrow) if narrow else {}
