"""Finds a memory folder, and reads and writes its files without disturbing their bytes."""

import codecs
import os
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

from app.agents.claude.layout import INSTRUCTION_FILES, ClaudeFolder, folder_with_slug, slug
from app.agents.git import main_checkout
from app.agents.memory.entries import without_tombstones
from app.domain.errors import BadInput
from app.domain.memory import INDEX_FILE, Contents, Texts
from app.system import files

SAMPLED_FILES = 300

_LINE_END = re.compile(r"\r\n|\r|\n")


def project_of(folder: Path) -> str | None:
    """Returns the project that a memory folder belongs to, or None. Some keep it with their code, in .claude/memory."""
    if folder.name != "memory":
        return None
    return str(folder.parent.parent) if folder.parent.name == ".claude" else folder_with_slug(folder.parent.name)


def is_empty(texts: Texts) -> bool:
    """Says whether a folder holds nothing but tombstones and headings."""
    written = (line for name in without_tombstones(texts) for line in texts[name].split("\n"))
    return not any(line.strip() and not line.startswith("#") for line in written)


def locate(claude: ClaudeFolder, named: str) -> Path:
    """Finds a memory folder from its own path, its name under the client's projects, or any folder of the project."""
    if not Path(named).is_absolute():
        return claude.projects / slug(named.rstrip("/\\"))[:255] / "memory"
    path, projects = Path(os.path.realpath(named)), claude.projects.resolve()
    if projects in (path.parent, path.parent.parent):
        return projects / path.relative_to(projects).parts[0] / "memory"
    checkout = main_checkout(named)
    if (claude.projects / slug(named)[:255]).is_dir():
        return claude.memory_of(checkout or named)
    for candidate in (path,) if checkout == str(path) else (path, path / "memory"):
        if _holds_notes(candidate, in_a_repository=bool(checkout)):
            return candidate
    return claude.memory_of(checkout or named)


def _holds_notes(folder: Path, *, in_a_repository: bool) -> bool:
    """Says whether a folder looks like a memory folder.

    A project may have a MEMORY.md too, but among its code; and its docs are Markdown, but have no such index.
    """
    names = [name for name, _ in islice(files_in(folder), SAMPLED_FILES)]
    is_project = in_a_repository or not {"README.md", *INSTRUCTION_FILES}.isdisjoint(names)
    mostly_markdown = 2 * sum(name.endswith(".md") for name in names) >= max(len(names), 1)
    return mostly_markdown and (INDEX_FILE in names or folder.name == "memory" or not is_project)


def files_in(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Yields the name and stat of each file under a folder. Hidden ones are another tool's, and are left out."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            with suppress(FileNotFoundError):
                if file.is_file():
                    yield file.relative_to(folder).as_posix(), file.stat()


def alias_names(folder: Path, names: Iterable[str]) -> set[str]:
    """Returns the names that are only links to another of them. The index always counts as the file itself."""
    by_file: dict[str, list[str]] = defaultdict(list)
    for name in sorted(names, key=lambda name: (name != INDEX_FILE, (folder / name).is_symlink(), name)):
        by_file[os.path.realpath(folder / name)].append(name)
    return {name for _, *others in by_file.values() for name in others}


def linked_notes(folder: Path, names: Collection[str]) -> set[str]:
    """Returns the notes whose text also stands under another name, in this folder or elsewhere."""
    return alias_names(folder, names) | {name for name in names if name != INDEX_FILE and (folder / name).is_symlink()}


def as_texts(contents: Contents) -> Texts:
    """Decodes the Markdown files, with one kind of line end."""
    return {name: decoded(content) for name, content in contents.items() if name.endswith(".md")}


def decoded(content: bytes) -> str:
    """Decodes one note, with one kind of line end."""
    try:
        return _LINE_END.sub("\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput("It is not UTF-8. Save it as UTF-8.") from error


def as_bytes(name: str, text: str, before: Contents) -> bytes:
    """Encodes a file's new text with the line ends and byte order mark that it had.

    A line that stays keeps its own line end. A new one takes the file's usual, and a new file the index's.
    """
    original = before.get(name, b"")
    old = original.decode("utf-8-sig")
    ends = _LINE_END.findall(old)
    usual = Counter(ends or _LINE_END.findall(before.get(INDEX_FILE, b"").decode()) or "\n").most_common(1)[0][0]
    *lines, last = text.split("\n")
    kept: dict[int, str] = {}
    if len(set(ends)) > 1:
        for was, now, size in SequenceMatcher(None, _LINE_END.split(old)[:-1], lines).get_matching_blocks():
            kept |= {now + step: ends[was + step] for step in range(size)}
    body = "".join(line + kept.get(place, usual) for place, line in enumerate(lines)) + last
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    return mark + body.encode()


def replace_if_unchanged(file: Path, before: bytes | None, after: bytes | None) -> bool:
    """Writes `after` if the file still holds `before`, and says whether it now holds `after`.

    None stands for no file. The last look comes just before the rename, so that a new edit is not overwritten.
    """
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".{target.name[:200]}.dormouse-draft")
    try:
        if after is not None:
            target.parent.mkdir(parents=True, exist_ok=True)
            # A cloned repository can hold a link of this name.
            draft.unlink(missing_ok=True)
            with draft.open("xb") as written:
                written.write(after)
                written.flush()
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
        if (current := files.read_bytes(target) if target.exists() else None) != before:
            return current == after
        if after is None:
            file.unlink(missing_ok=True)
        else:
            draft.replace(target)
        return True
    finally:
        draft.unlink(missing_ok=True)
