"""Finds commands that run a script or a target that no manifest defines."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from app.domain.instructions import DeadReference
from app.engines.references.calls import USUAL_SCRIPT, Call, calls_of
from app.engines.references.fates import removal_of
from app.engines.references.manifests import FILES, Manifest
from app.engines.references.names import is_within, join, looks_invented, name_of, parent_of
from app.engines.references.scope import Scope
from app.engines.references.shell import Command

MAX_COMPARED = 300

_TASK = re.compile(r"[a-zA-Z](?:[\w:-]{0,80}\w)?")
_PACKAGE = re.compile(r"(?:@[\w.-]++/)?[\w-]++")
_STANDS_IN = frozenset("a app cmd command it package pkg recipe script sure target task the workspace".split())  # noqa: SIM905
_MAKES_MAKEFILES = ("CMakeLists.txt", "configure", "configure.ac", "Makefile.am", "Makefile.in", "Makefile.PL")


def dead_tasks(command: Command, scope: Scope) -> Iterator[DeadReference]:
    """Yields the tasks that a command starts and that are not defined where it would look."""
    for call in calls_of(command) if command.folder is not None else ():
        word, manifests = call.task, scope.lookup.manifests.of(call.runner)
        if call.package and _is_no_package(call.package.text, manifests, scope):
            word, detail = call.package, f"No package in the repository is named “{call.package.text}”."
        elif not _TASK.fullmatch(word.text) or _stands_in(word.text) or _is_defined_otherwise(call, manifests, scope):
            continue
        elif in_reach := _in_reach(call, command, manifests, scope):
            detail = _undefined(word.text, in_reach, manifests)
        else:
            detail = "" if manifests else _without_manifest(call, scope)
        if detail:
            yield DeadReference(command.line.number, word.column, word.text, detail)


def _stands_in(name: str) -> bool:
    return name in _STANDS_IN or looks_invented(name.replace(":", " "))


def _answers_to(manifest: Manifest, package: str, scope: Scope) -> bool:
    name, folder = str(scope.lookup.manifests.value(manifest.path, "name")), parent_of(manifest.path)
    return package.removeprefix("./") in (name, name_of(name), folder, name_of(folder))


def _is_no_package(package: str, manifests: list[Manifest], scope: Scope) -> bool:
    if scope.is_note or not _PACKAGE.fullmatch(package) or _stands_in(name_of(package)) or not manifests:
        return False
    return not any(_answers_to(one, package, scope) or one.is_open for one in manifests)


def _without_manifest(call: Call, scope: Scope) -> str:
    lookup = scope.lookup
    gone = [path for name in FILES[call.runner] for path in lookup.removed.called(name)]
    gone = [path for path in gone if scope.is_note or parent_of(path) in scope.homes]
    return removal_of(gone[0], lookup) if gone and not lookup.is_unknown(gone[0]) else ""


def _is_defined_otherwise(call: Call, manifests: list[Manifest], scope: Scope) -> bool:
    lookup, task = scope.lookup, call.task.text
    if call.runner == "make":
        is_file = any(join(parent_of(one.path), task) in lookup.present.files for one in manifests)
        return is_file or any(lookup.present.called(name) for name in _MAKES_MAKEFILES)
    if call.runner == "mise":
        return any("tasks/" in hit.path for hit in lookup.present.named(task.replace(":", "/")))
    if call.may_be_program and not USUAL_SCRIPT.fullmatch(task):
        # A program is mostly named after its package, unless its name is short, as tsc is.
        return scope.is_note or len(task) <= 4 or task.split("-")[0] in lookup.manifests.installed
    return task == "start" and call.runner == "node" and bool(lookup.present.called("server.js"))


def _in_reach(call: Call, command: Command, manifests: list[Manifest], scope: Scope) -> list[Manifest]:
    """Returns the manifests that a command may mean, or none if it is run somewhere unknown."""
    if call.package:
        return [one for one in manifests if _answers_to(one, call.package.text, scope)]
    at_home = [one for one in manifests if parent_of(one.path) in scope.homes]
    if folder := join(command.folder or "", call.folder):
        steps = folder.split("/")
        for ending in ("/".join(steps[skip:]) for skip in range(len(steps))):
            if found := [one for one in manifests if f"/{parent_of(one.path)}".endswith(f"/{ending}")]:
                # After a `cd` on an earlier line, the writer may have gone back without saying so.
                return found if call.folder or "cd " in command.line.text else found + at_home
        return []
    if not scope.lookup.repository.closed.isdisjoint(scope.introduced(command.line)):
        return []
    # A sentence that mentions a command leaves it to the reader where to run it.
    is_loose = scope.is_note or not command.opens_line
    takes_all = is_loose or not at_home or (call.runner == "node" and _runs_in_all(command))
    return [
        one
        for one in manifests
        if scope.speaks_of(parent_of(one.path)) or (takes_all and is_within(one.path, scope.subject))
    ]


def _runs_in_all(command: Command) -> bool:
    return not {"turbo", "-r", "--recursive", "--workspaces"}.isdisjoint(command.texts)


def _undefined(task: str, in_reach: list[Manifest], everywhere: list[Manifest]) -> str:
    if any(one.defines(task) for one in in_reach):
        return ""
    if other := next((one for one in everywhere if task in one.tasks), None):
        return f"{in_reach[0].path} does not define “{task}”, though {other.path} does."
    close = get_close_matches(task, sorted({name for one in in_reach for name in one.tasks})[:MAX_COMPARED], 1, 0.85)
    hint = f" The nearest is “{close[0]}”." if close else ""
    return f"No {name_of(in_reach[0].path)} in the repository defines “{task}”.{hint}"
