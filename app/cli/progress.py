"""Shows the app's running tasks on stderr: bars on a terminal, an occasional line elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from app.cli.output import note, plain, stderr

SECONDS_BETWEEN_LINES = 5

Tasks = list[dict[str, Any]]


@contextmanager
def progress_display() -> Iterator[Callable[[Tasks], None]]:
    if stderr.is_terminal:
        with Live(console=stderr, transient=True, auto_refresh=False, redirect_stdout=False) as live:
            yield lambda tasks: live.update(_bars(tasks), refresh=True)
        return
    printed_at: dict[str, float] = {}

    def print_lines(tasks: Tasks) -> None:
        for task in tasks:
            if time.monotonic() - printed_at.get(task["label"], float("-inf")) >= SECONDS_BETWEEN_LINES:
                printed_at[task["label"]] = time.monotonic()
                note(f"{task['label']}: {_share(task)}")

    yield print_lines


def _bars(tasks: Tasks) -> Table:
    grid = Table.grid(padding=(0, 2))
    for task in tasks:
        grid.add_row(plain(task["label"]), ProgressBar(task["total"] or None, task["done"], width=30), _share(task))
    return grid


def _share(task: dict[str, Any]) -> str:
    return f"{task['done']:,} of {task['total']:,}"
