"""Lists the instruction files of a checkout, and the groups of them that an agent has before it together."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.agents.instructions import places, sources
from app.agents.instructions.disk import Disk
from app.agents.instructions.documents import MAX_FILE_BYTES
from app.agents.instructions.walk import Source, Walk, is_within
from app.domain import reach as reaches
from app.domain.agents import Host
from app.domain.instructions import InstructionFile, Reach

# Codex cuts a chain off after this much, unless its project_doc_max_bytes says otherwise.
CODEX_CHAIN_BYTES = 32 * 1024
# Claude Code leaves a larger file out, and loads any other whole.
CLAUDE_FILE_BYTES = MAX_FILE_BYTES


@dataclass(frozen=True, slots=True)
class Chain:
    """The files that one agent has before it when it works in one place, outermost first."""

    agent: Host
    reach: Reach
    files: tuple[InstructionFile, ...]


def in_repository(root: Path, names: Collection[str]) -> list[InstructionFile]:
    """Returns every file among a checkout's `names` that some agent would load somewhere in it."""
    top, listed, disk = os.path.realpath(root), frozenset(names), Disk()

    def admits(_source: Source, real: str) -> bool:
        name = real[len(top) :].replace(os.sep, "/").lstrip("/")
        return is_within(real, top) and (name in listed or not disk.has_file(real))

    shared = f"{top}/{places.PROJECT_SETTINGS[-1]}"
    excludes = sources.excludes_in(disk, [shared] if is_within(os.path.realpath(shared), top) else [])
    walk, nested = Walk(disk, admits, excludes), list(filter(None, places.folders_among(listed)))
    walk.add(sources.of_claude(walk, top, [""], nested))
    walk.add(sources.of_others(walk, top, ["", *nested]))
    return walk.files()


def chains(files: Sequence[InstructionFile]) -> list[Chain]:
    """Returns each agent's chains. One that is only the start of another is left out.

    Copilot also reads the other agents' files, so its chains hold those that people keep as copies of each other.
    """
    return [chain for agent in Host for chain in _chains_of(agent, [one for one in files if agent in one.agents])]


def meant_for(file: InstructionFile) -> frozenset[Host]:
    """Returns the agents that a file is written for. Copilot also reads those that are kept for others."""
    is_copilots = file.agents == {Host.COPILOT} and file.path.name not in places.COPILOT_FILES
    return file.agents if is_copilots else file.agents - {Host.COPILOT}


def _chains_of(agent: Host, files: list[InstructionFile]) -> Iterator[Chain]:
    by_reach = defaultdict(list)
    for file in files:
        for reach in _parts(file.reach):
            by_reach[reach].append(file)
    above = {
        reach: [one for one in map(Reach, reaches.folders_to(reaches.fixed_folder(reach))) if one != reach]
        for reach in by_reach
    }
    continued = {one for outer in above.values() for one in outer}
    for reach, outer in above.items():
        if reach not in continued:
            together = (file for one in (*outer, reach) for file in by_reach.get(one, ()))
            yield Chain(agent, reach, tuple(dict.fromkeys(together)))


def _parts(reach: Reach) -> list[Reach]:
    """Returns a reach that is nothing but whole folders as those folders, and any other as it is."""
    folders = [reaches.fixed_folder(Reach(reach.folder, (pattern,))) for pattern in reach.patterns]
    is_whole = folders and all(reaches.covers(reach, folder) for folder in folders)
    return list(map(Reach, dict.fromkeys(folders))) if is_whole else [reach]
