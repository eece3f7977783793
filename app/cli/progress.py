"""Shows the app's running tasks on stderr: bars on a terminal, an occasional line elsewhere."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from app.cli.output import console, note, plain

SECONDS_BETWEEN_LINES = 5

Tasks = list[dict[str, Any]]
Show = Callable[[Tasks], None]


def progress_display() -> AbstractContextManager[Show]:
    return _bars() if sys.stderr and sys.stderr.isatty() else nullcontext(_lines())


@contextmanager
def _bars() -> Iterator[Show]:
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    def draw(tasks: Tasks) -> None:
        grid = Table.grid(padding=(0, 2))
        for task in tasks:
            grid.add_row(plain(task["label"]), ProgressBar(task["total"] or None, task["done"], width=30), _share(task))
        live.update(grid, refresh=True)

    with Live(console=console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as live:
        yield draw


def _lines() -> Show:
    printed_at: dict[str, float] = {}

    def print_lines(tasks: Tasks) -> None:
        for task in tasks:
            if time.monotonic() - printed_at.get(task["label"], float("-inf")) >= SECONDS_BETWEEN_LINES:
                printed_at[task["label"]] = time.monotonic()
                note(f"{task['label']}: {_share(task)}")

    return print_lines


def _share(task: dict[str, Any]) -> str:
    return f"{task['done']:,} of {task['total']:,}"
