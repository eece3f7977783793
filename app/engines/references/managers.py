"""Finds where a text names one package manager and the repository has another's lock file."""

import re
from collections.abc import Iterator
from itertools import islice

from app.domain.instructions import DeadReference
from app.engines.references.layout import Line
from app.engines.references.names import name_of, parent_of
from app.engines.references.scope import Scope
from app.engines.references.shell import Command
from app.engines.references.wording import Tone, around, tone_at

# The right manager within this many lines makes the other an alternative.
NEARBY_LINES = 3

_NODE = {
    "npm": ("package-lock.json", "npm-shrinkwrap.json"),
    "yarn": ("yarn.lock",),
    "pnpm": ("pnpm-lock.yaml",),
    "bun": ("bun.lock", "bun.lockb"),
}
_PYTHON = {"poetry": ("poetry.lock",), "pipenv": ("Pipfile.lock",), "uv": ("uv.lock",), "pdm": ("pdm.lock",)}
_LOCK_FILES = _NODE | _PYTHON

_MANAGER = re.compile(rf"(?i)(?<![\w./-])(?:{'|'.join(_LOCK_FILES)})(?![\w-]|\.\w)")
_CHOSEN = re.compile(r"(?i)(?:\b(?:uses?|using|with|via|by|prefer)|manage(?:r|ment)(?: is)?)[\s:|=—–-]{0,9}$")
_ABOUT_PACKAGES = re.compile(r"(?i)package[ -]manage|dependenc|\binstall|workspace|^\W{0,9}(?:we |always )?use\W*+$")
_NOT_THE_TOOL = re.compile(r"(?i)[`*]{0,3} (?:packages?(?! manag)|registry|scripts?|modules?|audit|run|pip|tool)\b")
_NOT_FOR_THE_PROJECT = re.compile(r"(?i)\s-g\b|global|publish")
_INSTALLS = ("install", "i", "ci", "sync")
# These serve a package's users, or need no lock file.
_ASIDES = ("add", "create", "dlx", "info", "init", "link", "login", "pack", "pip", "tool", "version", "view", "x")


def wrong_in_command(command: Command, scope: Scope) -> Iterator[DeadReference]:
    """Yields a command's manager if it is the wrong one.

    Any manager can run a script, so that counts only where the repository has given this one up.
    """
    manager, *rest = command.texts
    plain = [word for word in rest if not word.startswith("-")]
    if manager not in _LOCK_FILES or command.folder is None or not plain or plain[0] in _ASIDES:
        return
    if plain[0] in _INSTALLS:
        counts = len(plain) == 1
    else:
        gone = [path for name in _LOCK_FILES[manager] for path in scope.lookup.removed.called(name)]
        counts = manager in ("poetry", "pipenv", "pdm") or any(parent_of(path) in scope.homes for path in gone)
        # Bun is also a runtime and a test runner, which any project may use.
        counts = counts and (manager != "bun" or plain[0] == "run")
    if counts and (detail := _wrong(manager, command.line, scope)):
        yield DeadReference(command.line.number, command.words[0].column, manager, detail)


def wrong_in_prose(line: Line, scope: Scope) -> Iterator[DeadReference]:
    """Yields the manager that a sentence says the project uses, if it is the wrong one."""
    for found in islice(_MANAGER.finditer(line.text), len(_LOCK_FILES)):
        before, after = around(line, *found.span())
        is_chosen = _CHOSEN.search(before) and _ABOUT_PACKAGES.search(before + after)
        is_alone = not re.match(r" [^`]*+`", line.text[found.end() :]) or line.text[: found.start()].count("`") % 2 == 0
        if not is_chosen or not is_alone or _NOT_THE_TOOL.match(line.text, found.end()):
            continue
        detail = _wrong(found[0].lower(), line, scope)
        if detail and tone_at(line, *found.span(), is_note=scope.is_note) is Tone.EXISTS:
            yield DeadReference(line.number, found.start(), found[0], detail)


def _wrong(manager: str, line: Line, scope: Scope) -> str:
    family = _NODE if manager in _NODE else _PYTHON
    locks = {
        path: name for name, files in family.items() for file in files for path in scope.lookup.present.called(file)
    }
    ours = {path: name for path, name in locks.items() if scope.is_note or scope.speaks_of(parent_of(path))}
    if not ours or manager in ours.values() or _NOT_FOR_THE_PROJECT.search(line.text) or _is_declared(manager, scope):
        return ""
    lines = scope.lines[max(0, line.number - 1 - NEARBY_LINES) : line.number + NEARBY_LINES]
    nearby = {name.lower() for text in (*lines, *line.lead_ins) for name in re.findall(r"\w++", text[:1000])}
    # Its own lock file may be in a folder that the text calls something else.
    is_used_below = manager in locks.values() and not any(parent_of(path) in scope.homes for path in ours)
    if is_used_below or not nearby.isdisjoint(ours.values()):
        return ""
    return f"The repository has {' and '.join(sorted(set(map(name_of, ours))))}, and no {family[manager][0]}" + (
        " beside it." if manager in locks.values() else "."
    )


def _is_declared(manager: str, scope: Scope) -> bool:
    manifests = scope.lookup.manifests
    if manager in _NODE:
        declared = (str(manifests.value(one.path, "packageManager")) for one in manifests.of("node"))
        return any(name.startswith(f"{manager}@") for name in declared)
    return any(manifests.value(path, "tool", manager) for path in scope.lookup.present.called("pyproject.toml"))
