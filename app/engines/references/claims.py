"""Turns what is written into the paths that it stands for, each with where it leads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engines.references import globs
from app.engines.references.locating import Place, State, locate
from app.engines.references.mentions import Form, Named
from app.engines.references.names import EXTENSIONS, extension_of, fixed_folder, join, name_of, parent_of
from app.engines.references.scope import Scope
from app.engines.references.wording import Tone

MAX_NAMESAKES = 20

_PRODUCT = re.compile(r"[A-Z]\w*+\.js|(?:node|next|nuxt|vue|three|chart|express|d3|p5)\.js")
_PACKAGE_OR_SITE = re.compile(r"@[^/]|[\w-]++\.(?:com|org|io|dev|net|ai)/")
_HAS_NO_EXTENSION = re.compile(r"\.\w[\w.-]{3,}+|[A-Z]\w*file")


@dataclass(frozen=True, slots=True)
class Claim:
    """A path that some words name, with where it leads."""

    named: Named
    path: str
    place: Place
    # The most that it can claim, whatever its sentence says.
    limit: Tone
    # Whether it ends in an extension that files have.
    is_file: bool

    @property
    def name(self) -> str:
        return join("", self.path)

    @property
    def is_known(self) -> bool:
        return self.place.state is not State.ABSENT

    @property
    def is_telling(self) -> bool:
        """Says whether it is surely a path, and so shows which project its document is about."""
        is_spelt_so = "/" in self.path and (self.is_file or self.path.endswith("/"))
        return self.named.form is not Form.SAMPLE and (self.is_known or is_spelt_so)


def claims_of(named: Named, limit: Tone, scope: Scope) -> Iterator[Claim]:
    """Yields a claim for each path that a name stands for, if it is spelt as a path is."""
    for path in globs.alternatives(named.path):
        if not _is_path(named, path, scope):
            continue
        place = locate(named, path, scope)
        if place.state is State.ABSENT and (folder := fixed_folder(path)) is not None:
            place, path = _of_pattern(named, path, folder, scope)
        elif place.state is State.ABSENT and "/" in path and extension_of(path) and not _is_file(path, scope):
            # What follows the dot is a name in the module.
            path = join(parent_of(path), name_of(path).partition(".")[0])
            place = replace(locate(named, path, scope), is_sole=False)
        if place.state is not State.UNKNOWN:
            yield Claim(named, path, place, limit, _is_file(path, scope))


def _is_file(path: str, scope: Scope) -> bool:
    extension = extension_of(path)
    return extension in EXTENSIONS or (extension[:1].isalpha() and scope.lookup.has_kind(extension))


def _is_path(named: Named, path: str, scope: Scope) -> bool:
    if named.form is Form.WORD and _PRODUCT.fullmatch(name_of(path)) and path[:1].isupper():
        return False
    if "/" in path or named.form in (Form.LINK, Form.NEEDED):
        return not _PACKAGE_OR_SITE.match(path)
    if _PRODUCT.fullmatch(path) and (named.form is Form.WORD or not scope.lookup.removed.called(path)):
        return False
    return _is_file(path, scope) or (named.form is Form.CODE and bool(_HAS_NO_EXTENSION.fullmatch(path)))


def _of_pattern(named: Named, pattern: str, folder: str, scope: Scope) -> tuple[Place, str]:
    """Returns the place of a pattern's folder or, if only removed files match it, of one of those."""
    if not folder.strip("./@") or named.form is Form.LINK:
        return Place(State.UNKNOWN), pattern
    lookup, rest = scope.lookup, pattern[len(folder) + 1 :]
    place = locate(named, f"{folder}/", scope)
    if place.state is State.PRESENT and "*" in rest and not re.search(r"[<{$…]|\.\.\.", rest):
        homes = [place.path, *(hit.path for hit in lookup.present.named(join("", folder))[:MAX_NAMESAKES])]
        is_matched = any(any(globs.matches(lookup.present, home, rest)) for home in homes)
        if not is_matched and (gone := list(globs.matches(lookup.removed, place.path, rest))):
            return Place(State.REMOVED, lookup.last_removed(gone), place.base, is_sole=False), pattern
    # With one word before the wildcard, it may be a branch, a route or a type of content.
    is_clear = place.state is State.PRESENT or "/" in folder.strip("./") or "**" in rest or _is_file(pattern, scope)
    return place if is_clear or place.base in scope.homes else Place(State.UNKNOWN), f"{folder}/"
