"""Cuts a session into steps, and notes what came of each."""

import re
from dataclasses import replace

from app.domain.monologue import Step
from app.domain.turns import PERSON_KINDS, Turn, TurnKind

MAX_STEPS = 30
FIRST_LINE_CHARACTERS = 200

_SHIPS = re.compile(
    r"\b(?:git (?:-C \S{1,300} )?(?:commit|push)|(?:gh|glab) (?:pr|mr|issue|release) (?:create|merge|comment|review)"
    r"|(?:npm|pnpm|yarn|cargo|uv|poetry) publish)\b"
)
_ELSEWHERE = re.compile(r"\bcd /(?:private/)?tmp\b|\bmktemp\b|\bgit init\b")
_PLAN_OR_NOTE = re.compile(r"(?:[/\\](?:plans?|specs?|memory)[/\\][^/\\]{1,200}|plan|design)\.md$", re.IGNORECASE)


def after(steps: tuple[Step, ...], turn: Turn, sentences: list[str]) -> tuple[Step, ...]:
    """Returns a session's latest steps after a turn. `sentences` are those that the person typed in it."""
    if turn.kind in PERSON_KINDS:
        step = Step(
            turn.at, turn.kind, tuple(sentences), turn.text[:FIRST_LINE_CHARACTERS].lstrip("# \n").partition("\n")[0]
        )
        # These come in the middle of the agent's turn, so its closing words are about the earlier work too.
        if steps and turn.kind in (TurnKind.INTERJECTION, TurnKind.ANSWER) and not steps[-1].final:
            step = replace(step, ran=steps[-1].ran, edited=steps[-1].edited)
        return (*steps[1 - MAX_STEPS :], step)
    # A bare slash command leaves no prompt.
    return (*steps[:-1], _continued(steps[-1] if steps else Step(turn.at, TurnKind.ARGUMENTS), turn))


def _continued(step: Step, turn: Turn) -> Step:
    match turn.kind:
        case TurnKind.REPLY | TurnKind.QUESTION | TurnKind.PLAN:
            return replace(step, stop=turn.kind, reply=turn.text, final=turn.final)
        case TurnKind.EDIT if not _PLAN_OR_NOTE.search(turn.text):
            return replace(step, stop=turn.kind, final=False, edited=True, shipped=False)
        case TurnKind.COMMAND if _SHIPS.search(turn.text) and not _ELSEWHERE.search(turn.text):
            return replace(step, stop=turn.kind, final=False, ran=True, shipped=True)
        case TurnKind.COMMAND | TurnKind.FAILED_COMMAND | TurnKind.EDIT:
            return replace(step, stop=turn.kind, final=False, ran=True)
        case TurnKind.ERROR | TurnKind.INTERRUPTION if not step.final:
            return replace(step, stop=turn.kind)
    return step
