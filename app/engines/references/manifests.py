"""Reads which scripts and targets a repository's task runners define."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from app.engines.references.names import join, name_of, parent_of

MAX_INCLUDED = 50
MAX_VALUE_CHARACTERS = 4000

# The files that each runner reads. The first is the one that people know it by.
FILES = {
    "node": ("package.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile", "JUSTFILE"),
    "task": ("Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml"),
    "deno": ("deno.json", "deno.jsonc", "package.json"),
    "composer": ("composer.json",),
    "poe": ("pyproject.toml",),
    "mise": ("mise.toml", ".mise.toml"),
}
ANYTHING = "*"

_RULE = re.compile(r"^(?![\t#]) *+((?:\$[({][^$)}\n]*+[)}]|[^:=#\n])++):(?!:?=)", re.MULTILINE)
_VARIABLE = re.compile(r"^(?:export )?(\w++) *+[:?+]{0,2}= *+(.*+)", re.MULTILINE)
_USE = re.compile(r"\$[({]([^(){}$]*+)[)}]")
_INCLUDE = re.compile(r"^ *+(?:[-s]?include|import\??) ++(.++)", re.MULTILINE)
_RECIPE = re.compile(r"^(?:alias ++([\w-]++)|mod\?? ++([\w-]++)|@?([\w-]++)[^:\n]*+:(?!=))", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Manifest:
    """A file that defines tasks."""

    path: str
    # A star stands for what cannot be known.
    tasks: frozenset[str]

    @property
    def is_open(self) -> bool:
        return ANYTHING in self.tasks

    def defines(self, task: str) -> bool:
        return task in self.tasks or any(fnmatchcase(task, one) for one in self.tasks if ANYTHING in one)


class Manifests:
    """A repository's manifests, each read when it is first needed."""

    def __init__(self, called: Callable[[str], list[str]], read: Callable[[str], str | None]) -> None:
        self._called = called
        self._read = read
        self._of: dict[str, list[Manifest]] = {}
        self._data: dict[str, Any] = {}

    def of(self, runner: str) -> list[Manifest]:
        if runner not in self._of:
            paths = [path for name in FILES[runner] for path in self._called(name)]
            self._of[runner] = [Manifest(path, self._tasks(runner, path)) for path in paths]
        return self._of[runner]

    def value(self, path: str, *keys: str) -> Any:
        """Returns what a JSON, TOML or YAML file has under some keys, or None."""
        if path not in self._data:
            self._data[path] = _parsed(path, self._read(path))
        found = self._data[path]
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def keys(self, path: str, *keys: str) -> list[str]:
        found = self.value(path, *keys)
        return [str(key) for key in found] if isinstance(found, dict | list) else []

    @cached_property
    def installed(self) -> str:
        """The names of all the Node packages that are asked for, and of the programs that are defined."""
        kinds = ("dependencies", "devDependencies", "bin")
        return " ".join(name for one in self.of("node") for kind in kinds for name in self.keys(one.path, kind))

    def _tasks(self, runner: str, path: str) -> frozenset[str]:
        if runner in ("make", "just"):
            source = self._with_includes(path)
            return frozenset([ANYTHING] if source is None else (_targets if runner == "make" else _recipes)(source))
        if not isinstance(self.value(path), dict):
            return frozenset([ANYTHING])
        if runner == "poe":
            is_open = self.value(path, "tool", "poe", "include") or not self.value(path, "tool", "poe", "tasks")
            return frozenset([ANYTHING] if is_open else self.keys(path, "tool", "poe", "tasks"))
        key = "scripts" if name_of(path) in ("package.json", "composer.json") else "tasks"
        tasks = self.keys(path, key)
        aliases = [alias for task in tasks for alias in self.keys(path, key, task, "aliases")]
        aliases += [alias for task in tasks for alias in self.keys(path, key, task, "alias")]
        aliases += [alias for task in tasks if isinstance(alias := self.value(path, key, task, "alias"), str)]
        for part in self.keys(path, "includes"):
            is_flat = self.value(path, "includes", part, "flatten")
            aliases += (
                [ANYTHING] if is_flat else [f"{one}*" for one in (part, *self.keys(path, "includes", part, "aliases"))]
            )
        return frozenset([*tasks, *aliases, *([ANYTHING] if self.value(path, "task_config") else [])])

    def _with_includes(self, path: str) -> str | None:
        """Returns a file's text with that of the files it includes, or None if one of them cannot be had."""
        paths, texts = [path], []
        for one in paths:
            if (text := self._read(one)) is None or len(paths) > MAX_INCLUDED:
                return None
            texts.append(text.replace("\\\n", " "))
            for name in (name.strip("'\"") for names in _INCLUDE.findall(texts[-1]) for name in names.split()):
                included = join(parent_of(one if name_of(path) in FILES["just"] else path), name)
                # Settings define no targets.
                if included not in paths and ".env" not in name:
                    paths.append(included)
        return "\n".join(texts)


def _parsed(path: str, text: str | None) -> Any:
    try:
        if path.endswith(".toml"):
            import tomllib

            return tomllib.loads(text) if text else None
        return _yaml(text or "") if path.endswith((".yml", ".yaml")) else json.loads(text or "")
    except (ValueError, RecursionError):
        return None


def _yaml(text: str) -> Any:
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def _targets(source: str) -> Iterator[str]:
    if "$(eval" in source or ".DEFAULT:" in source or not source.strip():
        yield ANYTHING
    values: dict[str, str] = {}
    for name, value in _VARIABLE.findall(source):
        values[name] = f"{values.get(name, '')} {value}".strip()[:MAX_VALUE_CHARACTERS]
    for rule in _RULE.findall(source):
        if rule.startswith(("$(error", "$(info", "$(warning", "$(if")):
            continue
        for _ in range(6):
            rule = _USE.sub(lambda use: values.get(use[1], "%"), rule[:MAX_VALUE_CHARACTERS])
        yield from rule.replace("%", ANYTHING).split()


def _recipes(source: str) -> Iterator[str]:
    if not source.strip() or "set fallback" in source:
        yield ANYTHING
    for alias, module, recipe in _RECIPE.findall(source):
        yield from (module, f"{module}::*") if module else (alias or recipe,)
    # A default value may hold a colon or an equals sign of its own.
    yield from re.findall(r"(?m)^@?([\w-]++) [+*$]?\w++=", source)
