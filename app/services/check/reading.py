"""Reads the instruction files of a checkout, and says of each that cannot be read why not."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.agents.front_matter import split_front_matter
from app.agents.instructions import loading, places
from app.agents.instructions.documents import MAX_FILE_BYTES, document_of
from app.domain.generated import without_generated
from app.domain.instructions import Document, InstructionFile
from app.domain.repository import Repository
from app.domain.silencing import without_silencers
from app.services.check.configuration import Configuration, read_configuration
from app.system.files import read_bytes

# Is given a file's real path.
LeaveOut = Callable[[Path], bool]


@dataclass(frozen=True, slots=True)
class Reading:
    """A checkout's instruction files. They go by their paths from its root."""

    # A real path.
    root: Path
    repository: Repository
    configuration: Configuration
    # All that an agent loads, even those that are left out.
    files: list[InstructionFile]
    # Those that are to be checked, and those of them that could be read.
    wanted: dict[str, InstructionFile] = field(default_factory=dict)
    documents: dict[str, Document] = field(default_factory=dict)
    # Why a file was not checked, or not fully.
    warnings: dict[str, str] = field(default_factory=dict)

    def name(self, file: InstructionFile) -> str:
        return file.path.relative_to(self.root).as_posix()

    def body(self, path: str) -> str:
        """Returns a file's text with its front matter and silencing comments made blank."""
        return split_front_matter(without_silencers(self.documents[path].text))[1]


def read_instructions(root: Path, repository: Repository, leave_out: LeaveOut = lambda _: False) -> Reading:
    """Reads the files of the whole checkout, whichever of its folders `root` is.

    A file that `leave_out` accepts is neither checked nor quoted. Raises BadInput for a faulty configuration.
    """
    top = Path(os.path.realpath(root))
    top = top.parents[repository.base.count("/")] if repository.base else top
    configuration = read_configuration(top)
    names = repository.files.union(_unlisted(top))
    files = loading.in_repository(top, names)
    reading = Reading(top, replace(repository, base=""), configuration, files)
    for file in files:
        name = reading.name(file)
        if not (configuration.ignores_file(name) or leave_out(file.path)):
            reading.wanted[name] = file
            _read(reading, name, file)
    reading.warnings.update((name, why) for name, why in _bad_links(top, names) if not configuration.ignores_file(name))
    return reading


def _bad_links(top: Path, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yields the links that stand where an instruction file would, and that are not followed, each with the reason."""
    for name in names:
        if name.endswith(".md") and places.folders_among([name]) and os.path.islink(top / name):  # noqa: PTH114
            target = os.path.realpath(top / name)
            if not Path(target).is_relative_to(top):
                yield name, "It is a link that leads out of the repository, so it was not checked."
            elif not os.path.exists(target):  # noqa: PTH110 - Path's own tests raise for some bad names
                yield name, "It is a link that leads nowhere, so no agent loads it."


def _unlisted(top: Path) -> Iterator[str]:
    """Yields the files at the root that an agent loads even if git ignores them."""
    yield from places.FILES
    with suppress(OSError):
        if Path(os.path.realpath(top / places.RULES)).is_relative_to(top):
            yield from (path.relative_to(top).as_posix() for path in (top / places.RULES).rglob("*.md"))


def _read(reading: Reading, name: str, file: InstructionFile) -> None:
    try:
        content = read_bytes(file.path, MAX_FILE_BYTES)
        if 10 * content.count(0) > len(content) or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            reading.warnings[name] = "It is not UTF-8 text, so it was not checked. Save it as UTF-8."
            return
        document = document_of(reading.root, file)
        reading.documents[name] = replace(document, text=without_generated(document.text))
        content.decode()
    except OSError as error:
        reading.warnings[name] = f"It was not checked. {error.strerror}."
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        reading.warnings[name] = f"Line {line} is not UTF-8, so agents misread some letters. Save it as UTF-8."
