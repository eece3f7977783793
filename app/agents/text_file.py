"""Changes lines of a person's text file, and keeps its line ends, byte order mark, mode and links."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from app.agents.config_file import UNTOUCHED, FileChange
from app.agents.git import run_git
from app.agents.memory.folder import as_bytes, decoded, replace_if_unchanged
from app.agents.memory.tidying_lock import require_free
from app.domain.errors import BadInput, Refused, Unavailable
from app.system import files

_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))


def content_of(path: Path) -> bytes | None:
    """Returns a file's bytes, or None if there is no file."""
    try:
        return files.read_bytes(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Unavailable(f"{path} cannot be read: {error.strerror}.", UNTOUCHED) from error


def text_of(path: Path, content: bytes | None) -> str:
    """Decodes a file's bytes, with a plain line feed after every line."""
    try:
        text = decoded(content or b"")
    except BadInput as error:
        raise BadInput(f"{path} is not UTF-8.", f"Save it as UTF-8. {UNTOUCHED}") from error
    if "\0" in text:
        raise BadInput(f"{path} is not UTF-8 text.", f"Save it as UTF-8. {UNTOUCHED}")
    return text if not text or text.endswith("\n") else f"{text}\n"


def plan_text(path: Path, edit: Callable[[str], str]) -> FileChange:
    """Returns the change that `edit` would make, and writes nothing. It is given the text as `text_of` gives it."""
    before = content_of(path)
    return with_text(path, before, edit(text_of(path, before)))


def with_text(path: Path, before: bytes | None, new: str) -> FileChange:
    """Returns the change that gives a file this text, in the form that the file has."""
    if new == (old := text_of(path, before)):
        return FileChange(path, before, before)
    if old and before and not before.endswith((b"\n", b"\r")):
        new = new.removesuffix("\n")
    return FileChange(path, before, as_bytes(path.name, new, {path.name: before or b""}))


def missing_folders(path: Path) -> list[Path]:
    """Returns the folders that writing this file would make, innermost first."""
    return [folder for folder in real(path).parents if not folder.exists()]


def remove_if_empty(folders: Sequence[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def unignored(root: Path, path: Path) -> list[str]:
    """Warns if git would commit a private file that is about to be made in this project."""
    if path.exists() or not (root / ".git").exists():
        return []
    is_ignored = run_git(str(root), "check-ignore", "--no-index", "--", str(path)) is not None
    return [] if is_ignored else [f"Git does not ignore {path.name}. Add it to .gitignore, or it may be committed."]


def require_writable(path: Path) -> None:
    """Refuses a read-only file, which a rename in its folder would replace all the same."""
    target = real(path)
    folder = next(folder for folder in target.parents if folder.exists())
    for one in filter(Path.exists, (target, folder)):
        if not (os.access(one, os.W_OK) and one.stat().st_mode & _ANY_WRITER):
            raise Refused(f"{one} is read-only.", f"Make it writable, or edit it by hand. {UNTOUCHED}")


def write(changes: Sequence[FileChange]) -> None:
    """Writes all of the changes, or none if a file is read-only or no longer what its change was planned on."""
    with written(changes):
        return


@contextmanager
def written(changes: Sequence[FileChange]) -> Iterator[None]:
    """Writes as `write` does, and takes it all back if the block fails."""
    wanted = [change for change in changes if change.after != change.before]
    for change in wanted:
        require_writable(change.path)
        for folder in real(change.path).parents:
            require_free(folder)
    with ExitStack() as back:
        for change in wanted:
            target = real(change.path)
            back.callback(remove_if_empty, missing_folders(target))
            _replace(target, change.before, change.after)
            back.callback(replace_if_unchanged, target, change.after, change.before)
        yield
        back.pop_all()


def _replace(target: Path, before: bytes | None, after: bytes | None) -> None:
    try:
        if not replace_if_unchanged(target, before, after):
            raise Refused(f"{target} has changed meanwhile.", f"{UNTOUCHED} Try again, to see the new diff.")
    except OSError as error:
        raise Unavailable(f"{target} cannot be written: {error.strerror}.", UNTOUCHED) from error
