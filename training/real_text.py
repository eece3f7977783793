"""Reads the real data, split by project into training and held-out. It is never committed, and may be absent."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from app.agents.claude.rows import ClaudeReader
from app.agents.markdown_notes import parse_notes
from app.domain.notes import Note
from app.domain.turns import Turn, TurnKind
from app.engines.clauses import clauses
from app.engines.plans import stated_plans
from app.engines.redaction import redact
from training.sources import SHARED

TRAINING_FOLDERS = (
    "instructions/browser-use",
    "instructions/caddy",
    "instructions/graphiti",
    "instructions/llm",
    "instructions/svelte",
    "memory/fairchild",
    "memory/feedmix",
)
TRAINING_PEOPLE = ("dev01", "dev02")


def real_notes(folder: str) -> Iterator[Note]:
    """Yields the notes in a folder of the corpus."""
    for file in sorted((SHARED / "corpus" / folder).glob("*")):
        topic_file = folder.startswith("memory") and file.name != "MEMORY.md"
        yield from parse_notes(file.read_text(encoding="utf-8"), topic_file=topic_file)


def real_turns(person: str = "") -> Iterator[Turn]:
    for file in sorted((SHARED / "corpus" / "claude" / "projects").glob("*/*.jsonl")):
        reader = ClaudeReader(file.stem, {}, redact)
        for line in file.read_bytes().splitlines() if person in file.parent.name else ():
            with suppress(ValueError):
                reader.read(json.loads(line))
        yield from (event for event in reader.events if isinstance(event, Turn))


def training_plans() -> list[str]:
    """Returns what the assistant said that it would do, in the training people's sessions."""
    return sorted({plan for person in TRAINING_PEOPLE for turn in real_turns(person) for plan in stated_plans(turn)})


def labelled_prompts(*, training: bool) -> list[dict[str, Any]]:
    rows = [json.loads(line) for file in SHARED.glob("evals/prompts.jsonl") for line in file.read_bytes().splitlines()]
    return [row for row in rows if any(person in row["project"] for person in TRAINING_PEOPLE) == training]


def prompt_clauses(row: dict[str, Any]) -> list[str]:
    turn = Turn(TurnKind.PROMPT, row["text"], row["session"], "", datetime.now(UTC), row["project"])
    return [clause.text for clause in clauses(turn, row["previous_reply"] or "")]


def training_clauses() -> list[str]:
    """Returns the clauses of the training people's prompts."""
    return sorted({text for row in labelled_prompts(training=True) for text in prompt_clauses(row)})
