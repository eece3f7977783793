"""Reads which tasks a command starts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.engines.references.shell import Command, Word

NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")

_BY_SUBCOMMAND = {
    **{(manager, "run"): "node" for manager in (*NODE_MANAGERS, "turbo")},
    ("npm", "run-script"): "node",
    ("deno", "task"): "deno",
    ("composer", "run"): "composer",
    ("composer", "run-script"): "composer",
    ("mise", "run"): "mise",
}
_DIRECT = ("make", "just", "task", "poe")
# These read their own options after the task's name too. The others hand those on.
_GREEDY = ("npm", "make", "turbo")
_FOLDER_OPTIONS = ("-C", "--prefix", "--dir", "--cwd", "--directory", "-d")
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace", "workspace", "-w")
_HARMLESS = re.compile(r"-[rsBknv]|--(?:silent|recursive|parallel|workspaces|bun|stream)|-j.*|\d++|\w++=.*")
_BUILT_IN = frozenset(
    """access add approve-builds audit autoclean berry bin cache catalog catalogs check clean config constraints create
    dedupe deploy dlx docs doctor env exec explain fetch global help import info init install licenses link list login
    logout node npm outdated pack patch patch-commit patch-remove plugin prune publish rebuild recursive remove repl
    root run search self-update server set setup stage store uninstall unlink unplug update upgrade upgrade-interactive
    version versions view whoami why workspace workspaces""".split()  # noqa: SIM905
)
USUAL_SCRIPT = re.compile(
    r"[\w-]++:[\w:-]++|(?:dev|build|test|lint|format|fmt|typecheck|type-check|check-types|start|preview|coverage|e2e"
    r"|watch|migrate|seed|compile)(?:-[\w-]++)?"
)


@dataclass(frozen=True, slots=True)
class Call:
    """A task that is started."""

    runner: str
    task: Word
    # What the options choose.
    folder: str = ""
    package: Word | None = None
    # Whether an installed program of that name would do as well.
    may_be_program: bool = False


@dataclass(slots=True)
class _Arguments:
    plain: list[Word] = field(default_factory=list)
    folder: str = ""
    package: Word | None = None


def calls_of(command: Command) -> Iterator[Call]:
    first, *words = command.unwrapped
    program = first.text
    if program not in _DIRECT and program not in {name for name, _ in _BY_SUBCOMMAND}:
        return
    if not (given := _arguments(program, words)) or not given.plain:
        return
    plain, name = given.plain, given.plain[0].text
    if program in _DIRECT:
        is_list = program == "make" and len(plain) <= 3 and not {"or", "and", "to", "/"} & {one.text for one in plain}
        yield from (Call(program, word, given.folder) for word in (plain if is_list else plain[:1]))
    elif runner := _BY_SUBCOMMAND.get((program, name)):
        for task in plain[1:2]:
            yield Call(runner, task, given.folder, given.package, may_be_program=program in ("yarn", "bun"))
    elif program == "composer" and USUAL_SCRIPT.fullmatch(name):
        yield Call("composer", plain[0], given.folder)
    elif program in NODE_MANAGERS and _is_script(program, name, command):
        yield Call("node", plain[0], given.folder, given.package, may_be_program=program != "npm")


def _is_script(manager: str, name: str, command: Command) -> bool:
    """Says whether the word after a manager, with no `run`, is a script."""
    if manager == "npm":
        return name in ("test", "start")
    if name in _BUILT_IN or (manager == "bun" and name in ("test", "build")):
        return False
    # In a sentence, "pnpm monorepo" is no command.
    return command.opens_line or bool(USUAL_SCRIPT.fullmatch(name))


def _arguments(program: str, words: list[Word]) -> _Arguments | None:
    """Returns None if an option may change which tasks there are."""
    given = _Arguments()
    rest = iter(words)
    for word in rest:
        has_task = any((program, one.text) not in _BY_SUBCOMMAND for one in given.plain)
        if word.text == "--" or (has_task and program not in _GREEDY):
            break
        option, equals, value = word.text.partition("=")
        if option in _FOLDER_OPTIONS + _PACKAGE_OPTIONS and (program, option) != ("pnpm", "-w"):
            chosen = Word(value, word.column + len(option) + 1) if equals else next(rest, word)
            if option in _FOLDER_OPTIONS:
                given.folder = chosen.text
            else:
                given.package = chosen
        elif _HARMLESS.fullmatch(word.text) or word.text == "-w":
            continue
        elif not word.text.startswith("-"):
            given.plain.append(word)
        elif not has_task or program == "make" or option == "--if-present":
            return None
    return given
