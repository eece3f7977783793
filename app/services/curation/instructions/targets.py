"""Works out which file a fact is to be written into, and what the person should know about that file."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from app.agents.config_file import UNTOUCHED
from app.agents.instructions import places
from app.agents.instructions.machine import machine
from app.agents.text_file import real, unignored
from app.domain.agents import Host
from app.domain.errors import BadInput, Refused
from app.domain.instructions import Owner
from app.services.base.context import Context
from app.services.curation.instructions.known_files import NO_CONSENT, KnownFiles
from app.services.privacy.instruction_files import may_follow
from app.services.privacy.note_files import PROSE_SUFFIXES

PROJECT, LOCAL, USER = "project", "local", "user"


@dataclass(frozen=True, slots=True)
class Target:
    """A file to write into, by its real path."""

    path: Path
    is_users: bool
    is_loaded: bool
    # What a new file starts with.
    opening: str = ""
    warnings: list[str] = field(default_factory=list)


def find_target(context: Context, files: KnownFiles, to: str, folder: str) -> Target:
    """Finds a file by one of the plain names or by its path."""
    named = _named(context, files, to, folder)
    path, root = real(named), files.root
    users = [real(one) for one in _user_files(context)]
    is_users = files.owner(path) is Owner.USER or path in users or path.is_relative_to(users[0].with_name("rules"))
    inside = next((one.relative_to(root).as_posix() for one in (named, path) if root and one.is_relative_to(root)), "")
    if inside and to != USER and not may_follow(context, str(root), named):
        raise Refused(f"{named} leads out of the project, to {path}.", NO_CONSENT)
    if path in files.loaded:
        files.require_own(path)
    if path in files.memory or path == real(os.path.expanduser(context.settings.current().org.facts_file or ".")):  # noqa: PTH111
        raise BadInput(f"{path} is not an instruction file of yours.", UNTOUCHED)
    if path not in files.loaded and (path.suffix.lower() not in PROSE_SUFFIXES or ".git" in path.parts):
        raise BadInput(f"{path} is not a Markdown file.", f"Name one, or use {PROJECT}, {LOCAL} or {USER}.")
    is_new = not path.exists()
    is_loaded = path in files.loaded or is_users or (is_new and bool(places.folders_among([inside])))
    warnings = [] if is_loaded else [f"No agent loads {path} in this project, so none will read it there."]
    if root and inside and named.name == places.LOCAL:
        warnings += unignored(root, root / inside)
    if (
        is_loaded
        and inside
        and not is_users
        and Host.CLAUDE_CODE in files.used
        and not _claude_reads(files, path, named)
    ):
        warnings.append(f"Claude Code does not load {inside}.")
    opening = _import_of_fallback(files, named) if is_new and not is_users else ""
    if opening:
        warnings.append(f"Claude Code reads {places.AGENTS} only while there is no {named.name}, so that imports it.")
    return Target(path, is_users, is_loaded, opening, warnings)


def _named(context: Context, files: KnownFiles, to: str, folder: str) -> Path:
    if to == USER:
        return next(filter(Path.exists, own := _user_files(context)), own[0])
    if "\0" in to:
        raise BadInput("That is no file name.")
    path, root = Path(os.path.expanduser(to)), files.root  # noqa: PTH111 - Path's can raise
    if path.is_absolute():
        return Path(os.path.normpath(path))
    if root is None or not root.is_dir():
        raise Refused("There is no project folder to write into.", f"Run this in one, or use --to {USER}.")
    if to in (PROJECT, LOCAL):
        return root / (places.LOCAL if to == LOCAL else _projects_own(files, root))
    here = real(folder) if folder and real(folder).is_relative_to(root) else root
    return Path(os.path.normpath(here / path))


def _user_files(context: Context) -> list[Path]:
    homes = machine(context.paths).homes
    codex = (homes.codex / name for name in places.CODEX_FILES)
    return [homes.claude / places.CLAUDE_FILES[0], *codex, homes.copilot / places.COPILOT_OWN]


def _projects_own(files: KnownFiles, root: Path) -> str:
    """Returns the name of the file that a project really uses, or of the one that it should start."""
    shared = files.loaded.get(real(root / places.AGENTS))
    if shared and Host.CLAUDE_CODE in shared.agents:
        return places.AGENTS
    claudes, has_only_others = places.CLAUDE_FILES[:2], bool(files.used) and Host.CLAUDE_CODE not in files.used
    others = (places.AGENTS, places.COPILOT_FILES[0])
    usual = (*others, *claudes) if has_only_others else (*claudes, *places.CLAUDE_FALLBACKS)
    return next((name for name in usual if os.path.lexists(root / name)), usual[0])


def _claude_reads(files: KnownFiles, path: Path, named: Path) -> bool:
    if path in files.loaded:
        return Host.CLAUDE_CODE in files.loaded[path].agents
    if named.name == places.AGENTS:
        return not any((named.parent / name).exists() for name in places.CLAUDE_FILES)
    return named.name in places.CLAUDE_FILES or f"/{places.RULES}/" in named.as_posix()


def _import_of_fallback(files: KnownFiles, named: Path) -> str:
    """Returns the import that keeps Claude Code reading an AGENTS.md which this new file would hide."""
    if named.name not in places.CLAUDE_FILES:
        return ""
    folder = named.parent.parent if named.parent.name == ".claude" else named.parent
    if any((folder / name).exists() for name in places.CLAUDE_FILES):
        return ""
    hidden = [folder / name for name in places.CLAUDE_FALLBACKS if real(folder / name) in files.loaded]
    return "".join(f"@{Path(os.path.relpath(one, named.parent)).as_posix()}\n" for one in hidden)
