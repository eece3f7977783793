"""Finds the settings files of Claude Code in which a fact can be enforced, and the rules that they have."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from app.agents import text_file
from app.agents.claude import permission_rules
from app.agents.claude.permission_rules import Restriction
from app.agents.config_file import UNTOUCHED
from app.agents.instructions.places import PROJECT_SETTINGS
from app.domain.errors import BadInput, Refused
from app.engines.enforcing.patterns import Pattern
from app.services.base.context import Context
from app.services.privacy.instruction_files import CONSENT_SETTING, may_follow

# The strictest restriction that a file has for each pattern, by the pattern's canonical form.
Held = dict[str, Restriction]


class SettingsLevel(StrEnum):
    """Whose settings: the person's for one project, the project's shared ones, or the person's for every project."""

    LOCAL = "local"
    PROJECT = "project"
    USER = "user"


def settings_file(context: Context, level: SettingsLevel, root: str | None) -> Path:
    """Returns the file for a level, or refuses one that must not be read or written."""
    if level is SettingsLevel.USER:
        return context.paths.claude / "settings.json"
    if root is None:
        raise BadInput("This fact holds in every project.", "Enforce it in your user settings.")
    if not (Path(root).is_absolute() and Path(root).is_dir()):
        raise Refused(f"The project's folder, {root}, is not on this machine.", UNTOUCHED)
    local, shared = PROJECT_SETTINGS
    path = Path(root, local if level is SettingsLevel.LOCAL else shared)
    if not may_follow(context, root, path):
        raise Refused(
            f"{path} leads out of the project, to {text_file.real(path)}.",
            f"If that is yours, add it to the setting {CONSENT_SETTING}. {UNTOUCHED}",
        )
    return path


def held_in(path: Path) -> Held:
    held = {}
    for restriction, rules in permission_rules.rules_in(path).items():
        for rule in rules:
            with suppress(BadInput):
                held[Pattern.parse(rule).canonical] = restriction
    return held


def held_around(context: Context, root: str | None) -> dict[Path, Held]:
    """Returns the rules of each settings file that holds in a project, as far as it can be read."""
    found = {}
    for level in SettingsLevel:
        with suppress(BadInput, Refused, OSError):
            path = settings_file(context, level, root)
            found[path] = held_in(path)
    return found
