"""Prints results to stdout and everything else to stderr. People's text is never read as markup."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

# Rich is imported on first use, which --json never reaches.
if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(highlight=False, emoji=False, stderr=stderr)


def plain(text: object, style: str = "") -> "Text":
    """Returns a text for Rich to print as it is, without control characters."""
    from rich.text import Text

    return Text(_CONTROL.sub("", str(text)), style)


def say(text: str, style: str = "") -> None:
    """Prints a line of the result, to stdout."""
    console().print(plain(text, style), soft_wrap=True)


def note(text: str, style: str = "") -> None:
    """Prints a line that is no part of the result, to stderr."""
    console(stderr=True).print(plain(text, style), soft_wrap=True)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_result(document: object, text: str, as_json: bool) -> None:
    if as_json:
        print_json(document)
    else:
        say(text)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*(plain(cell) for cell in row))
    console().print(table)


def day(timestamp: str) -> str:
    """Returns the local date of an ISO timestamp."""
    return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d}"


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, such as "1 fact" or "2 facts"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_typed(setting: object) -> str:
    """Returns a setting's value as `config set` takes it."""
    return ",".join(setting) if isinstance(setting, list) else "" if setting is None else str(setting)
