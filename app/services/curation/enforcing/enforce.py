"""Shows what enforcing a fact would write and would have stopped, and writes it."""

from dataclasses import dataclass
from pathlib import Path

from sqlmodel import Session

from app.agents import text_file
from app.agents.claude import permission_rules
from app.agents.claude.permission_rules import Restriction
from app.agents.config_file import UNTOUCHED, FileChange
from app.domain.errors import BadInput, Refused
from app.domain.facts import Status
from app.engines.enforcing.patterns import Pattern, Tool
from app.engines.enforcing.proposals import MAX_PATTERNS
from app.engines.patches import FileDiff
from app.services.base.context import Context
from app.services.curation.enforcing.offers import proposed, root_of
from app.services.curation.enforcing.past import PastMatches, past_matches
from app.services.curation.enforcing.settings_files import SettingsLevel, held_around, held_in, settings_file
from app.services.curation.instructions.editing import editing, preview
from app.services.facts.decisions import DecisionView
from app.store import facts
from app.store.tables import FactRow


@dataclass(frozen=True, slots=True)
class Enforcement:
    """How to enforce a fact."""

    restriction: Restriction = Restriction.ASK
    # In place of the proposed ones.
    patterns: list[str] | None = None
    # By default the project's local settings, or the user's for a fact that holds in every project.
    settings: SettingsLevel | None = None
    # The preview's. Only writing needs it.
    token: str = ""


@dataclass(frozen=True, slots=True)
class EnforcementPreview:
    """What enforcing a fact would write, and what its patterns would have matched."""

    token: str
    # Empty if the file has the rules already.
    diffs: list[FileDiff]
    warnings: list[str]
    file: str
    restriction: Restriction
    patterns: list[str]
    past: list[PastMatches]


@dataclass(frozen=True, slots=True)
class _Plan:
    change: FileChange
    level: SettingsLevel
    patterns: list[Pattern]
    # None where the rules will hold in every project.
    project_id: int | None
    warnings: list[str]


def preview_enforcement(context: Context, fact_id: int, how: Enforcement) -> EnforcementPreview:
    with context.database.read() as db:
        plan = _plan(context, db, facts.get(db, fact_id), how)
    shown = preview([plan.change], plan.warnings)
    past = past_matches(context, plan.patterns, plan.level, plan.project_id)
    patterns = list(map(str, plan.patterns))
    return EnforcementPreview(
        shown.token, shown.diffs, shown.warnings, str(plan.change.path), how.restriction, patterns, past
    )


def enforce(context: Context, fact_id: int, how: Enforcement) -> DecisionView:
    """Writes what the preview with this token showed, as a decision that can be undone."""
    with editing(context) as edit:
        plan = _plan(context, edit.db, facts.get(edit.db, fact_id), how)
        if plan.change.after == plan.change.before:
            raise Refused(f"{plan.change.path} has these rules already.", UNTOUCHED)
        edit.write([plan.change], how.token, plan.project_id)
        return edit.record("enforce")


def _plan(context: Context, db: Session, fact: FactRow, how: Enforcement) -> _Plan:
    patterns, root = _patterns(context, db, fact, how.patterns), root_of(db, fact)
    level = how.settings or (SettingsLevel.LOCAL if root else SettingsLevel.USER)
    path = settings_file(context, level, root)
    held = held_in(path)
    new = [one for one in patterns if held.get(one.canonical) not in (how.restriction, Restriction.DENY)]
    change = permission_rules.plan_addition(path, how.restriction, list(map(str, new)))
    warnings = [*_already_held(context, root, patterns), *_cautions(patterns, level, root, path)]
    return _Plan(change, level, patterns, None if level is SettingsLevel.USER else fact.project_id, warnings)


def _patterns(context: Context, db: Session, fact: FactRow, written: list[str] | None) -> list[Pattern]:
    if fact.status is not Status.ACTIVE:
        raise Refused(f"Fact {fact.id} is not active.", f"Accept it first: `dormouse facts accept {fact.id}`.")
    if written is not None:
        if not 0 < len(written) <= MAX_PATTERNS:
            raise BadInput(f"Give from 1 to {MAX_PATTERNS} patterns.")
        return list({pattern.canonical: pattern for pattern in map(Pattern.parse, written)}.values())
    if patterns := proposed(context, db, [fact]).get(fact.id):
        return patterns
    raise Refused(
        f"Fact {fact.id} does not ban a command or a path outright and everywhere, so no pattern is proposed.",
        "A permission rule can have no condition. If you want one anyway, give it with --pattern.",
    )


def _already_held(context: Context, root: str | None, patterns: list[Pattern]) -> list[str]:
    return [
        f"{path} already has {', '.join(held)} under “{restriction}”."
        for path, rules in held_around(context, root).items()
        for restriction in Restriction
        if (held := [str(one) for one in patterns if rules.get(one.canonical) is restriction])
    ]


def _cautions(patterns: list[Pattern], level: SettingsLevel, root: str | None, path: Path) -> list[str]:
    cautions = []
    if level is SettingsLevel.USER and root:
        cautions.append("The fact is one project's, but these rules will hold in all of yours.")
    if path.is_symlink() or path.parent.is_symlink():
        cautions.append(f"{path} is a link to {text_file.real(path)}, which is what changes.")
    elif level is SettingsLevel.LOCAL and root:
        cautions += text_file.unignored(Path(root), path)
    paths = [one for one in patterns if one.tool is not Tool.BASH]
    if level is SettingsLevel.USER and any(one.content[0] == "/" and one.content[1:2] != "/" for one in paths):
        cautions.append(f"In your user settings, a path that starts with one / counts from {path.parent}.")
    if any(one.tool is Tool.READ for one in paths):
        cautions.append("Reads are not recorded, so there are none to show.")
    return cautions
