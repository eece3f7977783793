"""The names under which each agent looks for instructions."""

import re
from collections.abc import Iterable

LOCAL = "CLAUDE.local.md"
AGENTS = "AGENTS.md"
CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", LOCAL)
# Claude Code reads these where it finds none of the above.
CLAUDE_FALLBACKS = (AGENTS, ".claude/AGENTS.md")
RULES = ".claude/rules"
RULE_KEY = "paths"
PROJECT_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")

# Codex reads the first of these in a folder.
CODEX_FILES = ("AGENTS.override.md", AGENTS)

COPILOT_OWN = "copilot-instructions.md"
COPILOT_FILES = (f".github/{COPILOT_OWN}", AGENTS, "GEMINI.md")
COPILOT_BORROWED = ("CLAUDE.md", ".claude/CLAUDE.md")
COPILOT_RULES = ".github/instructions"
COPILOT_SUFFIX = ".instructions.md"
COPILOT_KEY = "applyTo"

FILES = tuple(dict.fromkeys((*CLAUDE_FILES, *CLAUDE_FALLBACKS, *CODEX_FILES, *COPILOT_FILES)))
# Other people's code, whose instructions are not the project's.
FOREIGN = "node_modules"

_NAMED = "|".join(map(re.escape, (*FILES, ".claude")))
_PLACE = re.compile(rf"(?:^|/)(?:(?:{_NAMED})$|(?:{re.escape(RULES)}|{re.escape(COPILOT_RULES)})(?:/|$))")


def folders_among(names: Iterable[str]) -> list[str]:
    """Returns the folders that these paths give instructions for, outermost first. The root is the empty one."""
    likely = (name for name in names if name.endswith((".md", "/rules", "/instructions", ".claude")))
    found = {name[: place.start()] for name in likely if (place := _PLACE.search(name))}
    return sorted((folder for folder in found if FOREIGN not in folder.split("/")), key=lambda one: one.split("/"))


def copilot_follows_imports(path: str) -> bool:
    return not path.endswith((COPILOT_SUFFIX, "GEMINI.md"))
