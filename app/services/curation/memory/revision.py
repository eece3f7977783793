"""Lets a reviewer, such as Claude in the /dream skill, improve a memory folder's plan before it is applied."""

from dataclasses import dataclass, field
from pathlib import Path
from posixpath import dirname

from app.agents.memory import entries
from app.domain.actions import Action, ActionKind, ActionState, Entry, Origin
from app.domain.errors import BadInput, Refused
from app.services.base.context import Context
from app.services.curation.memory.dream import with_file_checksums
from app.services.curation.memory.insights import insights_action
from app.services.curation.memory.reading import read_folder
from app.services.curation.staging import StagedView, Staging, view_plan
from app.store import staged


@dataclass(frozen=True, slots=True)
class Merge:
    keep: str
    merge: str


@dataclass(frozen=True, slots=True)
class Revision:
    # By their numbers.
    drop_actions: list[int] = field(default_factory=list)
    insights: list[str] | None = None
    merges: list[Merge] = field(default_factory=list)


def revise(context: Context, staging: Staging, dream_id: int, revision: Revision) -> StagedView:
    """Stores a revised copy of a plan.

    It is a new plan, so that an id always means the actions that were shown under it.
    """
    with context.database.read() as db:
        row = staged.get(db, dream_id)
    if row.origin is not Origin.MEMORY:
        raise Refused(f"Dream {dream_id} is not about a memory folder.")
    planned = dict(enumerate(staged.actions_of(row), 1))
    if unknown := set(revision.drop_actions) - planned.keys():
        raise BadInput(f"Dream {dream_id} has no action {min(unknown)}.")
    replaced = ActionKind.INSIGHTS if revision.insights is not None else None
    kept = [
        action
        for number, action in planned.items()
        if number not in revision.drop_actions
        and action.kind is not replaced
        and action.state is not ActionState.APPLIED
    ]
    reading = read_folder(context, Path(row.subject))
    whole = {one.entry for one in entries.memories(reading.texts)}
    added = [] if revision.insights is None else [insights_action(revision.insights, needs_review=True)]
    for merge in revision.merges:
        pair = (Entry(merge.keep), Entry(merge.merge))
        if merge.keep == merge.merge or dirname(merge.keep) != dirname(merge.merge) or not whole.issuperset(pair):
            raise BadInput(
                f"{merge.merge} cannot be merged into {merge.keep}.",
                "Name two topic files with front matter, in one folder.",
            )
        reason = f"The review found that it says the same as {merge.keep}, and it is merged into that."
        added.append(Action(ActionKind.MERGE_DUPLICATES, reason, entries=pair, needs_review=True))
    actions = [*kept, *(with_file_checksums(action, reading.contents) for action in added)]
    with context.database.write() as db:
        return view_plan(db, staging.stage(db, row.project_id, Origin.MEMORY, row.subject, actions))
