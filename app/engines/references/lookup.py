"""Answers what a repository has and had, by any of the ways to name it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from app.domain.repository import Repository
from app.engines.references.manifests import Manifests
from app.engines.references.names import extension_of, folders_above, name_of, parent_of

_MODEL = re.compile(r"[._-](?:example|sample|template|dist|default)\b")


class Hit(NamedTuple):
    """A path that a name can stand for."""

    path: str
    # The folder that the name would be written from.
    base: str
    is_same_case: bool


class Paths:
    """Some files, and the folders that they are in."""

    def __init__(self, files: Iterable[str], but: "Paths | None" = None) -> None:
        self.files = frozenset(files)
        self.folders: set[str] = set()
        for folder in {parent_of(path) for path in self.files}:
            while folder and folder not in self.folders and not (but and folder in but):
                self.folders.add(folder)
                folder = parent_of(folder)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for path in (*self.files, *self.folders):
            self._by_stem[_stem(path)].append(path)
        self._by_folder: dict[str, dict[str, list[str]]] = {}
        self._hits: dict[str, list[Hit]] = {}
        self._spelt: dict[str, list[Hit]] = {}
        self._called: dict[str, list[str]] = {}

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def named(self, name: str) -> list[Hit]:
        """Returns the paths that end in a name, in any letter case and, unless a slash ends it, with any extension."""
        if name not in self._hits:
            plain = name.rstrip("/")
            hits = filter(None, (_hit(path, plain) for path in self._alike(plain)))
            self._hits[name] = sorted(hit for hit in hits if name == plain or hit.path.lower().endswith(plain.lower()))
        return self._hits[name]

    def spelt(self, name: str) -> list[Hit]:
        """Returns those of the same that have its letter case."""
        if name not in self._spelt:
            self._spelt[name] = [hit for hit in self.named(name) if hit.is_same_case]
        return self._spelt[name]

    def meant_by(self, path: str) -> list[str]:
        """Returns a whole path if it is one of these or else, unless a slash ends it, it with each extension."""
        if (plain := path.rstrip("/")) in self:
            return [plain]
        return [one for one in self.starting(f"{path}.") if "/" not in one[len(path) :]] if plain == path else []

    def in_any_case(self, path: str) -> list[str]:
        return self._by_lower_case.get(path.lower(), [])

    def called(self, name: str) -> list[str]:
        """Returns the files that have just this name."""
        if name not in self._called:
            self._called[name] = [
                hit.path for hit in self.named(name) if name_of(hit.path) == name and hit.path in self.files
            ]
        return self._called[name]

    def _alike(self, name: str) -> list[str]:
        """Returns the paths that agree with a name up to its first dot, and in its last folder if it has one."""
        stem = _stem(name)
        if "/" not in name:
            return self._by_stem.get(stem, [])
        if stem not in self._by_folder:
            self._by_folder[stem] = defaultdict(list)
            for path in self._by_stem.get(stem, ()):
                self._by_folder[stem][_stem(parent_of(path))].append(path)
        return self._by_folder[stem].get(_stem(parent_of(name)), [])

    def starting(self, prefix: str) -> list[str]:
        """Returns the files whose paths start with some text."""
        return self._sorted[bisect_left(self._sorted, prefix) : bisect_left(self._sorted, prefix + "\U0010ffff")]

    @cached_property
    def extensions(self) -> frozenset[str]:
        return frozenset(map(extension_of, self.files))

    @cached_property
    def _by_lower_case(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in (*self.files, *self.folders):
            found[path.lower()].append(path)
        return found

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.files)


class Lookup:
    """Build one for a repository, and use it for all of its documents."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.present = Paths(repository.files)
        self.removed = Paths((path for path in repository.deleted if path not in self.present), self.present)
        self.manifests = Manifests(self.present.called, repository.checkout.read)
        self._unlisted: dict[str, bool] = {}

    def is_unknown(self, path: str) -> bool:
        """Says whether a path may well be there: it is ignored, in a submodule or a link, or made from a model."""
        if path not in self._unlisted:
            is_unlisted = self.repository.checkout.is_unlisted
            self._unlisted[path] = (
                not self.repository.closed.isdisjoint(folders_above(path))
                or self._has_model(path)
                or is_unlisted(path)
                or (not extension_of(path) and is_unlisted(f"{path}/"))
            )
        return self._unlisted[path]

    def has_kind(self, extension: str) -> bool:
        return extension in self.present.extensions or extension in self.removed.extensions

    def last_removed(self, paths: Iterable[str]) -> str:
        """Returns the one of some removed files that went last."""
        return min(paths, key=self._ages.__getitem__)

    def _has_model(self, path: str) -> bool:
        others = self.present.starting(path.removesuffix(f".{extension_of(path)}"))[:20]
        return any(_MODEL.sub("", name_of(other)) == name_of(path) for other in others)

    @cached_property
    def _ages(self) -> dict[str, int]:
        return {path: age for age, path in enumerate(self.repository.deleted)}


def _stem(path: str) -> str:
    return path[path.rfind("/") + 1 :].lstrip(".").partition(".")[0].lower()


def _hit(path: str, name: str) -> Hit | None:
    base, *last = f"/{path}".rsplit("/", name.count("/") + 1)
    ending = "/".join(last)
    if not f"{ending}.".lower().startswith(f"{name}.".lower()):
        return None
    is_same_case = ending.startswith(name)
    return Hit(path, base[1:], is_same_case) if is_same_case or len(ending) == len(name) else None
