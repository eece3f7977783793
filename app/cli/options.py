"""Options that several commands share."""

import os
from enum import StrEnum
from pathlib import Path, PureWindowsPath
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
OneProject = Annotated[str, typer.Option("--project", metavar="DIR", help="Any folder of the project.")]
AnyProject = Annotated[str | None, typer.Option("--project", metavar="DIR", help="Only this project, not all.")]
Identifier = Annotated[int, typer.Argument(metavar="ID", min=1)]


class Position(StrEnum):
    ON = "on"
    OFF = "off"


def command_group(description: str) -> typer.Typer:
    return typer.Typer(help=description, no_args_is_help=True)


def folder(project: str | None) -> str | None:
    """The app has another working folder, so paths are made absolute. One from another system is left as it is."""
    if project is None or PureWindowsPath(project).is_absolute():
        return project
    # A project known only by its memory folder is listed under a name that is no path.
    if not project.startswith((".", "~", "/")) and not os.path.exists(project):  # noqa: PTH110
        return project
    return str(Path(project).expanduser().absolute())
