"""Works out what Claude Code puts before the model by itself, and so need not be told again."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agents.claude.layout import ClaudeFolder
from app.agents.claude.loaded import last_loaded_index_line
from app.agents.git import main_checkout
from app.agents.instructions import places, sources
from app.agents.instructions.consent import Consent
from app.agents.instructions.disk import Disk
from app.agents.instructions.homes import Homes
from app.agents.instructions.walk import Source, Walk, is_within
from app.domain.instructions import Owner
from app.domain.memory import INDEX_FILE
from app.domain.reach import folders_to
from app.system import files

FIRST_TO_READ_AGENTS_MD = (2, 1, 277)


@dataclass(frozen=True, slots=True)
class ClaudeSession:
    """What decides which files a session of Claude Code has."""

    root: str
    # Where it was started, which may be in a worktree. Empty for the root.
    started_in: str = ""
    # Gives the client's version, or nothing if it is not known. It is asked only if it matters.
    version: Callable[[], str] = str
    # The files that the client has added since, on reading a file that they apply to.
    added: Sequence[str] = ()

    @property
    def folder(self) -> str:
        """Returns where it was started, from the top of its checkout."""
        return _from_checkout(self.started_in, self.root) or ""


def loaded_lines(homes: Homes, session: ClaudeSession, consented: Sequence[str] = ()) -> dict[str, int]:
    """Returns the last line that a session has of each file, by the file's real path in the main checkout."""
    disk = Disk()
    top = os.path.realpath(session.root) if Path(session.root).is_absolute() and disk.look(session.root) else ""
    start = str(Path(top, session.folder)) if top else ""
    settings = homes.claude_settings(top, start)
    consent = Consent(disk, homes, top, consented)

    def admits(source: Source, real: str) -> bool:
        if source.owner in (Owner.USER, Owner.MANAGED) or is_within(real, start):
            return True
        # Without approval the client imports nothing, and follows no rule's link, out of where it was started.
        leads_out = source.imported_by or (source.key and real != source.path)
        return consent.is_approved() if leads_out else consent.admits(source, real)

    walk = Walk(disk, admits, sources.excludes_in(disk, settings), os.path.realpath(homes.claude))
    walk.add(sources.of_claude_user(walk, homes.claude, homes.managed))
    if top:
        found = sources.of_claude(walk, top, [*sources.folders_above(top), *folders_to(session.folder)], ())
        walk.add(one for one in found if one.key or not one.path.endswith(places.AGENTS) or _reads_agents_md(session))
    added = (Path(top, inside) if (inside := _from_checkout(path, top)) else path for path in session.added)
    loaded = dict.fromkeys(
        [*walk.without_patterns(), *map(os.path.realpath, filter(os.path.exists, added))], sys.maxsize
    )
    if _has_memory(disk, settings):
        index = ClaudeFolder(homes.claude).loaded_memory_of(session.root) / INDEX_FILE
        with suppress(OSError, ValueError):
            loaded[os.path.realpath(index)] = last_loaded_index_line(files.read_text(index, errors="replace"))
    return loaded


def _reads_agents_md(session: ClaudeSession) -> bool:
    numbers = re.match(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})", session.version())
    return numbers is None or tuple(map(int, numbers.groups())) >= FIRST_TO_READ_AGENTS_MD


def _has_memory(disk: Disk, settings_files: Sequence[str]) -> bool:
    settings = list(map(disk.settings, settings_files))
    for one in settings:
        match one:
            case {"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1" | "true"}}:
                return False
    return next((said for one in settings if isinstance(said := one.get("autoMemoryEnabled"), bool)), True)


def _from_checkout(path: str, root: str) -> str | None:
    """Returns a path from the top of the project or worktree that it is in, or None if it is in none."""
    with suppress(OSError, ValueError):
        if Path(path).is_absolute():
            real, top = Path(os.path.realpath(path)), Path(os.path.realpath(root))
            for folder in (real, *real.parents):
                if folder == top or ((folder / ".git").is_file() and main_checkout(str(folder)) == str(top)):
                    return "/".join(real.relative_to(folder).parts)
    return None
