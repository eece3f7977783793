"""Plans the tidying of a memory folder, and carries the plan out if told to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.agents.memory import entries, index, links, own_lines
from app.agents.memory import folder as memory_folder
from app.agents.memory.rewrite import rewritten, with_facts
from app.domain.actions import Action, ActionKind, Approval, Entry, Origin
from app.domain.facts import Category, Status
from app.domain.findings import CONFLICTS
from app.domain.memory import INDEX_FILE, Contents, Decision, Survey, Texts
from app.engines.curation import plan
from app.engines.patches import FileDiff, diffs
from app.services.base.context import Context
from app.services.curation.memory.insights import MemoryInsights
from app.services.curation.memory.survey import MemorySurvey, Place
from app.services.curation.memory_files import contents_after, resting_on_files
from app.services.curation.staging import ActionView, Staging, view_actions
from app.store import facts, findings
from app.store.tables import FactRow, ProjectRow


@dataclass(frozen=True, slots=True)
class MemoryDreamView:
    folder: str
    is_empty: bool = False
    # Of the stored plan; None for a dry run.
    id: int | None = None
    commit: str | None = None
    # Entries. In a dry run, `after` is what the whole plan would leave.
    before: int = 0
    after: int = 0
    decisions: list[Decision] = field(default_factory=list)
    insights: list[str] = field(default_factory=list)
    actions: list[ActionView] = field(default_factory=list)
    diffs: list[FileDiff] = field(default_factory=list)
    warning: str = ""


def resting(action: Action, contents: Contents) -> Action:
    names = [entry.file for entry in action.entries]
    also = {ActionKind.LINK: [INDEX_FILE], ActionKind.UNLINK: [action.text]}.get(action.kind, [])
    return resting_on_files(action, [*names, *also], contents)


class MemoryDream:
    def __init__(self, context: Context, survey: MemorySurvey, insights: MemoryInsights, staging: Staging) -> None:
        self._context = context
        self._survey = survey
        self._insights = insights
        self._staging = staging

    def run(
        self,
        named: str,
        approval: Approval,
        *,
        persist: bool = False,
        write_facts: bool = False,
        unattended: bool = False,
    ) -> MemoryDreamView:
        place, now = self._survey.place(named), self._context.now()
        contents = memory_folder.read(place.folder)
        texts = memory_folder.as_texts(place.folder, contents)
        writing = self._facts_to_write(place, texts, asked=write_facts)
        if memory_folder.is_empty(texts) and not writing:
            return MemoryDreamView(str(place.folder), is_empty=True)
        survey = self._survey.survey(place, texts)
        insights = self._insights.of(place, texts, survey, unattended=approval.safe_only)
        actions = [*plan.tidying(survey), *writing]
        if insights.action:
            shown = index.insights_in(rewritten(texts, dict(enumerate([*actions, insights.action])), now)[0])
            if shown != index.insights_in(texts):
                actions.append(insights.action)
        actions = [resting(action, contents) for action in actions]
        after = contents_after(place.folder, contents, dict(enumerate(actions)), self._context)[0]
        view = MemoryDreamView(
            str(place.folder),
            before=_count(texts),
            insights=insights.texts,
            actions=view_actions(actions),
            warning=f"{survey.warning} {insights.warning}".strip(),
        )
        if actions and (persist or approval.confirm):
            with self._context.database.write() as db:
                staged = self._staging.stage(db, place.project_id, Origin.MEMORY, str(place.folder), actions)
            view = replace(view, id=staged.id)
        if view.id and approval.confirm:
            done = self._staging.apply(view.id, approval, unattended=unattended)
            view, after = replace(view, commit=done.commit, actions=done.actions), memory_folder.read(place.folder)
        return _with_outcome(view, place.folder, survey, actions, contents, after)

    def _facts_to_write(self, place: Place, texts: Texts, *, asked: bool) -> list[Action]:
        """A file for each category. Facts in an open conflict wait for their decision."""
        if place.project_id is None:
            return []
        with self._context.database.read() as db:
            adding = asked or db.get_one(ProjectRow, place.project_id).write_facts
            disputed = {
                fact_id
                for row in findings.list_open(db, place.project_id)
                if row.kind in CONFLICTS
                for fact_id in findings.fact_ids(row)
            }
            by_category = defaultdict(list)
            for row in facts.visible_in(db, place.project_id, [Status.ACTIVE]):
                if row.project_id is not None and not row.in_file and row.id not in disputed:
                    by_category[row.category].append(row)
        actions = []
        for category in Category:
            name = f"dormouse_{category}s.md"
            # With the switch off nothing is added, but what no longer holds still goes.
            written = _written(texts.get(name, ""))
            rows = [row for row in by_category[category] if adding or f"- {_line(row)}" in written]
            lines = "\n".join(map(_line, rows))
            if (rows or name in texts) and _written(with_facts(texts.get(name), name, lines)) != written:
                reason = f"It gets the project's active {category}s, {len(rows)} in all."
                actions.append(
                    Action(ActionKind.WRITE_FACTS, reason, tuple(row.id for row in rows), (Entry(name),), lines)
                )
        return actions


def _line(row: FactRow) -> str:
    return " ".join(": ".join(filter(None, (row.heading, row.text))).split())


def _count(texts: Texts) -> int:
    """An index line whose file is gone is all that is left of its entry."""
    listed = "\n".join(links.index_lines(texts))
    lost = sum(link.file == INDEX_FILE and link.written in listed for link in links.dangling(texts))
    return len(entries.memories(texts)) + lost


def _written(text: str) -> list[str]:
    return [line for line in own_lines.only(text) if line.startswith("- ")]


def _with_outcome(
    view: MemoryDreamView, folder: Path, survey: Survey, actions: Sequence[Action], before: Contents, after: Contents
) -> MemoryDreamView:
    texts = memory_folder.as_texts(folder, after)
    remaining = entries.memories(texts)
    new_homes = {one.note.quote: one.entry.file for one in remaining if one.entry.file not in before}
    moved = {
        place: new_homes[one.note.quote]
        for place, one in enumerate(survey.memories)
        if one.entry.file == INDEX_FILE and one.note.quote in new_homes
    }
    decisions = plan.decisions(survey, actions, [shown.skipped or shown.refused for shown in view.actions], moved)
    return replace(view, after=_count(texts), decisions=decisions, diffs=diffs(before, after))
