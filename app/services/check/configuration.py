"""Reads what a repository has chosen not to be told, from a small file at its root."""

import os
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path

from app.domain import reach
from app.domain.errors import BadInput
from app.domain.instructions import FaultKind, Reach
from app.system import files

FILE = ".dormouse.toml"
TABLE = "check"
KINDS = tuple(kind.value for kind in FaultKind)


@dataclass(frozen=True, slots=True)
class Configuration:
    """The keys of the file's [check] table."""

    ignore_files: tuple[str, ...] = ()
    ignore_kinds: tuple[str, ...] = ()
    ignore_references: tuple[str, ...] = ()

    def ignores_file(self, path: str) -> bool:
        return bool(self.ignore_files) and reach.applies_to(Reach("", self.ignore_files), path)

    def ignores_reference(self, written: str) -> bool:
        """Says whether a reference is one of those listed, matches one, or lies in a folder that does."""
        name = _bare(written)
        patterns = map(_bare, self.ignore_references)
        return any(name == one or fnmatchcase(name, one) or fnmatchcase(name, f"{one}/*") for one in patterns)


def read_configuration(root: Path) -> Configuration:
    """Returns a repository's configuration, which is empty if it has none. Raises BadInput for a faulty one."""
    path = root / FILE
    if not os.path.lexists(path):
        return Configuration()
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root)):
        raise BadInput(f"{path} is a link that leads out of the repository.", "Put the file itself there.")
    try:
        document = tomllib.loads(files.read_text(path))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.", "Correct it and try again.") from error
    except UnicodeError as error:
        raise BadInput(f"{path} is not UTF-8.", "Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not TOML: {error}.", "Correct it and try again.") from error
    keys = [field.name for field in fields(Configuration)]
    table = document.get(TABLE, {})
    if not isinstance(table, dict) or document.keys() & keys:
        raise BadInput(f"{path} has settings outside a [{TABLE}] table.", f"Put a line [{TABLE}] above them.")
    _require_known(path, "table", document, [TABLE])
    _require_known(path, "key", table, keys)
    for key, value in table.items():
        if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
            raise BadInput(f"{path}: {key} is not a list of texts.", f'Write it as {key} = ["…"].')
        if any(not item.strip() or item.startswith("!") for item in value):
            raise BadInput(f"{path}: {key} has an entry that is empty or starts with “!”.", "List only what to ignore.")
    _require_known(path, "kind", table.get("ignore_kinds", ()), KINDS)
    return Configuration(**{key: tuple(value) for key, value in table.items()})


def suggestion(name: str, known: Collection[str]) -> str:
    """Says what may be meant by a name that is not known."""
    close = get_close_matches(name[:100].lower(), known, n=1)
    return f"Did you mean “{close[0]}”?" if close else f"Choose from {', '.join(known)}."


def _require_known(path: Path, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise BadInput(f"{path}: there is no {what} “{name[:100]}”.", suggestion(name, known))


def _bare(reference: str) -> str:
    return reference.removeprefix("./").rstrip("/")
