"""A project's switches, and helpers for the paths of its folders."""

import re
from enum import StrEnum
from pathlib import Path, PureWindowsPath

_HOME_OR_ABOVE = re.compile(r"(?:[A-Za-z]:)?(?:[/\\](?:root|(?:Users|home)(?:[/\\][^/\\]+)?))?[/\\]?")


class Switch(StrEnum):
    """What a person turns on or off for one project. Each value names a column of its row."""

    # Off excludes the project: it is not read, dreamed about, given memory or sent to a language model.
    CAPTURE = "capture"
    INJECT = "inject"
    NIGHTLY = "nightly"
    WRITE_FACTS = "write_facts"


def project_name(root: str) -> str:
    # This flavour of path splits on both kinds of slash, whichever system wrote the transcript.
    return PureWindowsPath(root).name or root


def is_inside(folder: str, root: str) -> bool:
    return folder.startswith((f"{root}/", f"{root}\\"))


def is_home_or_above(folder: str) -> bool:
    """Says whether a folder is a home folder, here or on another machine, or holds one.

    Such a folder is not the project of the folders inside it.
    """
    return bool(_HOME_OR_ABOVE.fullmatch(folder)) or Path.home().is_relative_to(folder)
