"""Finds the imports that load nothing, and the path patterns that never apply."""

import re
from collections.abc import Iterator, Sequence

from app.domain.instructions import DeadReference, Mention
from app.engines.references import globs, names
from app.engines.references.fates import DeadPath, Style
from app.engines.references.locating import Place, State, at
from app.engines.references.names import EXTENSIONS, MAX_PATH_CHARACTERS, extension_of, join
from app.engines.references.scope import Scope


def dead_imports(scope: Scope) -> Iterator[DeadPath]:
    """Yields the dead imports. Most words after an @ are people and packages, so one must look like a file."""
    for mention in scope.document.imports:
        name, text = mention.written.replace("\\ ", " "), _text_of(mention, scope.lines)
        column = text.find(f"@{mention.written}") + 1
        if name.startswith(("~", "/")) or len(name) > MAX_PATH_CHARACTERS or not column:
            continue
        # In a sentence it also serves as a plain pointer, which an agent follows from the root.
        is_alone = text.strip(" \t-*\r\ufeff") == f"@{mention.written}"
        place = at(join("", name), [scope.beside] if is_alone else [scope.beside, *scope.homes], scope)
        is_file = extension_of(name) in EXTENSIONS or name.startswith(("./", "../"))
        if place.state is State.ABSENT:
            is_dead = is_file and (is_alone or (extension_of(name) == "md" and not names.looks_invented(name)))
            is_dead = (
                is_dead and not names.looks_made(name) and (is_alone or not scope.lookup.present.named(join("", name)))
            )
        else:
            is_dead = place.state in (State.REMOVED, State.OTHER_CASE) and (is_file or is_alone)
        if is_dead and (place.state is State.OTHER_CASE or not scope.lookup.is_unknown(place.path)):
            yield DeadPath(mention.line, column, mention.written, place, Style.RELATIVE)


def dead_patterns(scope: Scope) -> Iterator[DeadPath | DeadReference]:
    """Yields the patterns that match no file.

    One for a kind of file may be foresight. It is dead if its folder is missing, or if none of its file's patterns
    matches and it names a folder or once matched.
    """
    patterns = [one for one in scope.document.patterns if not one.written.startswith(("!", "~"))]
    unmatched = [one for one in patterns if not _may_match(one.written, scope)]
    for mention in unmatched:
        written = mention.written
        column = max(_text_of(mention, scope.lines).find(written), 0)
        folder = names.fixed_folder(written)
        fixed = written if folder is None else folder
        place = at(join("", fixed), [scope.subject], scope) if join("", fixed) else Place(State.PRESENT)
        signs = (len(unmatched) == len(patterns), "/" in written.removeprefix("**/"), _did_match(written, scope))
        if place.state in (State.REMOVED, State.OTHER_CASE):
            yield DeadPath(mention.line, column, fixed, place)
        elif sum(signs) > 1 or (place.state is State.ABSENT and any(signs)):
            yield DeadReference(mention.line, column, written, f"No file matches the pattern {written}.")


def _text_of(mention: Mention, lines: Sequence[str]) -> str:
    return lines[mention.line - 1] if 0 < mention.line <= len(lines) else ""


def _spellings(pattern: str) -> list[str]:
    plain = [re.sub(r"^\.?/", "", one).replace("\\", "") for one in globs.alternatives(pattern)]
    # With no slash in it, a pattern matches at any depth.
    return [*plain, *(f"*/{one}" for one in plain if "/" not in one.rstrip("/"))]


def _may_match(pattern: str, scope: Scope) -> bool:
    lookup = scope.lookup
    if len(pattern) > MAX_PATH_CHARACTERS or re.search(r"[?*+@!]\(", pattern) or not (spellings := _spellings(pattern)):
        return True
    for one in spellings:
        if any(any(globs.matches(lookup.present, base, one)) for base in {scope.subject, ""}):
            return True
        sample = join(scope.subject, re.sub(r"\*+", "x", one))
        if names.is_outside(sample) or names.looks_made(sample) or lookup.is_unknown(sample):
            return True
    return False


def _did_match(pattern: str, scope: Scope) -> bool:
    return any(any(globs.matches(scope.lookup.removed, scope.subject, one)) for one in _spellings(pattern))
