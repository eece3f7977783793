"""Reads the model-written data under training/data."""

import json
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"


def written_rows(folder: str) -> list[dict[str, Any]]:
    files = sorted((DATA / folder).glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
