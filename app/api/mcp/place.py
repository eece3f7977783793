"""Works out which project a tool call is about."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from app.domain.errors import BadInput
from app.system.client import Client


def folder_of_root(uri: str) -> str | None:
    address = urlparse(uri)
    return url2pathname(address.path) if address.scheme == "file" else None


def working_folder() -> str | None:
    """Gives the working folder, unless it is home or the root: some hosts start their servers there."""
    folder = Path.cwd()
    return None if folder in (Path.home(), Path(folder.anchor)) else str(folder)


def first_known(folders: Iterable[str | None]) -> str | None:
    return next(filter(None, folders), None)


def required(client: Client, folder: str | None) -> str:
    if folder:
        return folder
    known = [project["root"] for project in client.get("/projects")]
    if len(known) != 1:
        raise BadInput("It is not clear which project is meant.", "Pass `project`: the absolute path of its folder.")
    return str(known[0])
