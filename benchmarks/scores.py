"""What the scorers share."""

import json
from pathlib import Path

from benchmarks.sandbox import Row


def scores(found: set[object], right: set[object]) -> str:
    """Returns precision, recall and F1 as a line to print."""
    hits = len(found & right)
    precision, recall = hits / max(len(found), 1), hits / len(right)
    f1 = 2 * hits / (len(found) + len(right))
    counts = f"{hits} of {len(right)}, {len(found) - hits} false"
    return f"precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f} ({counts})"


def json_lines(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
