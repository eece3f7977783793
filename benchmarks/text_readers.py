"""Finds what reads people's text in app/: each regular expression as it is called, and each pure function of a text."""

import ast
import re
from collections import ChainMap, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import UTC, datetime
from functools import cache, partial
from importlib import import_module
from inspect import getmembers, isfunction, signature
from pathlib import Path
from types import ModuleType
from typing import Any

from app.domain.memory import INDEX_FILE, Texts
from app.domain.monologue import WorkingMemory
from app.domain.turns import Turn, TurnKind

ROOT = Path(__file__).parent.parent
METHODS = ("match", "fullmatch", "search", "findall", "finditer", "split", "sub", "subn")
# A function elsewhere may take its text for a path or a command.
PURE = re.compile(r"app\.(?:engines|domain\.versions|agents\.(?:markdown_notes|claude\.words|memory\.(?!folder)))")
TURN_KINDS = (TurnKind.PROMPT, TurnKind.REPLY, TurnKind.FAILED_COMMAND)
# What a function is given for a parameter of each type.
ARGUMENTS: dict[object, Callable[[str, TurnKind], object]] = {
    str: lambda text, kind: text,
    bool: lambda text, kind: True,
    Texts: lambda text, kind: {INDEX_FILE: text},
    Turn: lambda text, kind: Turn(kind, text, "session", "message", datetime.now(UTC), "/shop"),
    WorkingMemory: lambda text, kind: WorkingMemory(),
}

Pattern = re.Pattern[str]
# A method, and how much of the text it is given.
Use = tuple[str, int | None]


@dataclass(frozen=True)
class Reader:
    """One way in which a text is read, with the patterns that it may meet there."""

    name: str
    read: Callable[[str], object]
    patterns: tuple[Pattern, ...]


def pattern_readers() -> Iterator[Reader]:
    """Yields each pattern, once for each way in which it is called."""
    names: dict[Pattern, str] = {}
    uses: dict[Pattern, set[Use]] = defaultdict(set)
    for module, nodes in _modules():
        names |= {one: f"{module.__name__}.{name}" for name, value in vars(module).items() for one in _held(value)}
        calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in METHODS]
        unnamed: set[Use] = set()
        for call in calls:
            if pattern := _called_pattern(call, module):
                names.setdefault(pattern, f"{module.__name__}:{call.lineno}")
                uses[pattern].add(_use(call, module))
            elif call.func.attr != "split":
                unnamed.add(_use(call, module))
        # One that is handed on, or kept in a table, is called as the module calls those that it has no name for.
        receivers = {call.func.value for call in calls}
        for pattern in _mentioned([node for node in nodes if node not in receivers], module):
            names.setdefault(pattern, module.__name__)
            uses[pattern] |= unnamed
    for pattern, name in names.items():
        for method, limit in uses[pattern] or {("finditer", None)}:
            yield Reader(f"{name}.{method}", partial(_apply, pattern, method, limit), (pattern,))


def function_readers() -> Iterator[Reader]:
    """Yields each public pure function that can be called with nothing but a text."""
    for module, nodes in _modules():
        for name, function in getmembers(module, isfunction) if PURE.match(module.__name__) else ():
            needed = {p.name: p.annotation for p in signature(function).parameters.values() if p.default is p.empty}
            is_public = function.__module__ == module.__name__ and not name.startswith("_")
            if is_public and needed and all(kind in ARGUMENTS for kind in needed.values()):
                yield Reader(f"{module.__name__}.{name}()", partial(_call, function, needed), _mentioned(nodes, module))


@cache
def _modules() -> list[tuple[ModuleType, list[ast.AST]]]:
    found = []
    for file in sorted(ROOT.glob("app/**/*.py")):
        name, source = ".".join(file.relative_to(ROOT).with_suffix("").parts), file.read_text(encoding="utf-8")
        if PURE.match(name) or re.search(r"^\s*(?:import re$|from re )", source, re.MULTILINE):
            found.append((import_module(name.removesuffix(".__init__")), list(ast.walk(ast.parse(source)))))
    return found


def _value(node: ast.expr, module: ModuleType) -> Any:
    """Returns an expression's value, or None. A word stands in for each local variable."""
    local = {name.id: "word" for name in ast.walk(node) if isinstance(name, ast.Name)}
    try:
        return eval(ast.unparse(node), {}, ChainMap({}, vars(module), local))
    except (AttributeError, TypeError, NameError):
        return None


def _called_pattern(call: ast.Call, module: ModuleType) -> Pattern | None:
    receiver = _value(call.func.value, module) if _is_a_name(call.func.value) else None
    if receiver is not re:
        return receiver if isinstance(receiver, re.Pattern) else None
    flags = [_value(node, module) for node in (*call.args, *(k.value for k in call.keywords)) if _is_flag(node)]
    return re.compile(_value(call.args[0], module), *flags)


def _is_a_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute) and _is_a_name(node.value))


def _is_flag(node: ast.expr) -> bool:
    return bool(re.match(r"re\.[A-Z]", ast.unparse(node)))


def _use(call: ast.Call, module: ModuleType) -> Use:
    match call.args:
        case [*_, ast.Subscript(slice=ast.Slice(upper=ast.Constant() | ast.Name() as upper))]:
            limit = _value(upper, module)
            return call.func.attr, limit if isinstance(limit, int) else None
    return call.func.attr, None


def _mentioned(nodes: list[ast.AST], module: ModuleType) -> tuple[Pattern, ...]:
    """Returns the patterns that these nodes name, or compile without giving them a name."""
    assigned = {node.value for node in nodes if isinstance(node, ast.Assign) and node.col_offset == 0}
    named = [node for node in nodes if _is_a_name(node) and isinstance(node.ctx, ast.Load)]
    compiled = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "re.compile"]
    values = [_value(node, module) for node in (*named, *compiled) if node not in assigned]
    return tuple(dict.fromkeys(_held(values)))


def _held(value: object) -> Iterator[Pattern]:
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, Mapping):
        yield from _held([item for item in value.items() if item[0] != "__builtins__"])
    elif isinstance(value, tuple | list | set | frozenset):
        yield from (pattern for part in value for pattern in _held(part))
    elif is_dataclass(value) and not isinstance(value, type):
        yield from _held([getattr(value, field.name) for field in fields(value)])


def _apply(pattern: Pattern, method: str, limit: int | None, text: str) -> None:
    if method in ("match", "fullmatch", "search"):
        getattr(pattern, method)(text[:limit])
    else:
        deque(pattern.finditer(text[:limit]), 0)


def _call(function: Callable[..., object], needed: dict[str, object], text: str) -> None:
    for kind in TURN_KINDS if Turn in needed.values() else TURN_KINDS[:1]:
        given = {name: ARGUMENTS[wanted](text, kind) for name, wanted in needed.items()}
        result = function(**given | ({"name": INDEX_FILE} if "name" in given else {}))
        if isinstance(result, Iterator):
            deque(result, 0)
