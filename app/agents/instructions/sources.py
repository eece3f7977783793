"""Where each agent looks for instructions in a folder, and in its own."""

# Paths are plain strings here, since this runs for many projects at every pass.
# ruff: noqa: PTH117, PTH118

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from app.agents.instructions import places
from app.agents.instructions.disk import Disk
from app.agents.instructions.walk import Source, Walk
from app.domain.agents import Host
from app.domain.instructions import Owner

MAX_EXCLUDES = 500


def excludes_in(disk: Disk, settings_files: Iterable[str]) -> list[str]:
    """Returns the patterns of Claude Code's claudeMdExcludes, which add up over its settings files."""
    lists = (disk.settings(file).get("claudeMdExcludes") for file in settings_files)
    patterns = (one for named in lists if isinstance(named, list) for one in named if isinstance(one, str))
    # They are held against whole paths, so a relative one matches nothing.
    return [one for one in patterns if one.startswith(("**", "{")) or os.path.isabs(one)][:MAX_EXCLUDES]


def folders_above(root: str) -> list[str]:
    """Lists the folders above a project that Claude Code looks in, outermost first. It leaves out the disk's top."""
    return [str(folder) for folder in reversed(Path(root).parents)][1:]


def of_claude(walk: Walk, root: str, opening: Sequence[str], later: Iterable[str]) -> Iterator[Source]:
    """Yields what Claude Code looks for in the folders that a session opens with, and in those that it reaches."""

    def named(folder: str, names: Sequence[str]) -> list[Source]:
        return list(filter(walk.is_there, (_in(root, folder, name) for name in names)))

    falls_back = not any(named(folder, places.CLAUDE_FILES) for folder in opening)
    for folder in (*opening, *later):
        yield from named(folder, places.CLAUDE_FILES) or (named(folder, places.CLAUDE_FALLBACKS) if falls_back else ())
        yield from walk.under(replace(_in(root, folder, places.RULES), key=places.RULE_KEY), ".md")


def of_others(walk: Walk, root: str, folders: Iterable[str], codex_fallbacks: Sequence[str] = ()) -> Iterator[Source]:
    """Yields what Codex and Copilot look for in these folders of a repository."""
    for folder in folders:
        codex = (_in(root, folder, name, Host.CODEX) for name in (*places.CODEX_FILES, *codex_fallbacks))
        yield from _first_with_text(walk, codex)
        yield from (_in(root, folder, name, Host.COPILOT) for name in places.COPILOT_FILES)
        # Whoever excludes a CLAUDE.md does not want it back by way of another agent.
        yield from (replace(_in(root, folder, name, Host.COPILOT), excludable=True) for name in places.COPILOT_BORROWED)
        rules = _in(root, folder, places.COPILOT_RULES, Host.COPILOT)
        yield from walk.under(replace(rules, key=places.COPILOT_KEY), places.COPILOT_SUFFIX)


def of_claude_user(walk: Walk, own: Path, managed: Path) -> Iterator[Source]:
    for owner, folder, rules in ((Owner.MANAGED, managed, places.RULES), (Owner.USER, own, "rules")):
        file = Source(str(folder / "CLAUDE.md"), Host.CLAUDE_CODE, owner, excludable=owner is Owner.USER)
        yield file
        yield from walk.under(replace(file, path=str(folder / rules), key=places.RULE_KEY), ".md")


def of_other_users(walk: Walk, codex: Path, copilot: Path) -> Iterator[Source]:
    yield from _first_with_text(
        walk, (Source(str(codex / name), Host.CODEX, Owner.USER) for name in places.CODEX_FILES)
    )
    yield Source(str(copilot / places.COPILOT_OWN), Host.COPILOT, Owner.USER)
    rules = Source(str(copilot / "instructions"), Host.COPILOT, Owner.USER, key=places.COPILOT_KEY)
    yield from walk.under(rules, places.COPILOT_SUFFIX)


def _first_with_text(walk: Walk, sources: Iterable[Source]) -> list[Source]:
    return [one for one in sources if walk.is_there(one) and walk.disk.size(one.path)][:1]


def _in(root: str, folder: str, name: str, agent: Host = Host.CLAUDE_CODE) -> Source:
    """Returns the source with this name in a folder, which is named from the root or, if it is above it, in whole."""
    path, excludable = os.path.normpath(os.path.join(root, folder, name)), agent is Host.CLAUDE_CODE
    if os.path.isabs(folder):
        way_down = root[len(folder) :].replace(os.sep, "/").strip("/")
        return Source(path, agent, Owner.PARENT, way_down=way_down, excludable=excludable)
    return Source(path, agent, Owner.LOCAL if name == places.LOCAL else Owner.PROJECT, folder, excludable=excludable)
