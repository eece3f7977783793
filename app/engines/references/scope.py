"""Works out which folders a document's names may be written from."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from app.domain.instructions import Document
from app.engines.references.layout import CONTEXT_CHARACTERS, Line
from app.engines.references.lookup import Lookup
from app.engines.references.names import folders_above, join, name_of, parent_of

MAX_MEANINGS = 3
MAX_INTRODUCED = 12

_FOLDER = re.compile(r"(?<![\w./-])(?:[\w.-]*+/[\w./-]*+|(?<=`)[\w.-]++(?=`))")
_WORD = re.compile(r"[\w-]++(?:\.[\w-]++)*+")


@dataclass(frozen=True)
class Scope:
    """A document in its repository."""

    document: Document
    lookup: Lookup
    # A note or a remark, which may be about any folder and about the past.
    is_note: bool = False
    _introduced: dict[tuple[str, ...], list[str]] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        return self.document.text.split("\n")

    @cached_property
    def beside(self) -> str:
        """The folder that the file is in."""
        return parent_of(join(self.lookup.repository.base, self.document.path))

    @cached_property
    def subject(self) -> str:
        """The folder that the file is about."""
        return join(self.lookup.repository.base, self.document.folder)

    @cached_property
    def homes(self) -> tuple[str, ...]:
        """The folders that a name needs no introduction to be written from, the likeliest first."""
        return tuple(dict.fromkeys((self.subject, self.beside, *folders_above(self.subject))))

    def speaks_of(self, folder: str) -> bool:
        """Says whether a folder is a home, or its name is anywhere in the text."""
        return folder in self.homes or name_of(folder).lower() in self._words

    def names(self, folder: str) -> bool:
        """Says whether a folder is a home, or the text has its name as a path has it."""
        return folder in self.homes or name_of(folder) in self._parts

    def introduced(self, line: Line) -> list[str]:
        """Returns the folders, present or removed, that a line or what is above it names, the nearest first."""
        texts = (*line.headings, *line.lead_ins, line.before, line.text[: 2 * CONTEXT_CHARACTERS])
        return self._named_by(texts)

    def _named_by(self, texts: tuple[str, ...]) -> list[str]:
        if texts and texts not in self._introduced:
            outer = self._named_by(texts[:-1])
            inner = [folder for name in _FOLDER.findall(texts[-1]) for folder in self._meanings(name, outer)]
            self._introduced[texts] = list(dict.fromkeys([*reversed(inner), *outer]))[:MAX_INTRODUCED]
        return self._introduced.get(texts, [])

    def _meanings(self, name: str, outer: list[str]) -> list[str]:
        present, removed = self.lookup.present, self.lookup.removed
        name = name.rstrip(".")
        near = (join(base, name) for base in (*outer, *self.homes))
        paths = [path for path in near if path in present or path in removed][:1]
        if not paths and "/" in name:
            hits = present.named(f"{join('', name)}/") or removed.named(f"{join('', name)}/")
            paths = [hit.path for hit in hits if hit.is_same_case] if len(hits) <= MAX_MEANINGS else []
        folders = (present.folders, removed.folders, self.lookup.repository.closed)
        return [path for path in paths if any(path in some for some in folders)]

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.document.text.lower()))

    @cached_property
    def _parts(self) -> frozenset[str]:
        paths = [*_FOLDER.findall(self.document.text), *re.findall(r"\bcd ([\w.-]++)", self.document.text)]
        return frozenset(part for path in paths for part in path.split("/"))
