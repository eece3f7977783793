"""Groups a session's turns by what the person said that led to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.domain.turns import PERSON_KINDS, Turn, TurnKind


@dataclass(slots=True)
class Round:
    """What the person said, and all that the agent did until they spoke again."""

    said: Turn | None
    done: list[Turn] = field(default_factory=list)

    @property
    def closing(self) -> Turn | None:
        """Returns the reply that the agent ended on, or None if it was cut short."""
        last = next((turn for turn in reversed(self.done) if turn.kind is not TurnKind.RECAP), None)
        return last if last and last.kind is TurnKind.REPLY else None

    @property
    def changed_something(self) -> bool:
        return any(turn.kind is TurnKind.COMMIT or edits_the_project(turn) for turn in self.done)


def rounds(turns: Sequence[Turn]) -> list[Round]:
    found: list[Round] = []
    for turn in turns:
        if turn.kind in PERSON_KINDS:
            found.append(Round(turn))
        elif found:
            found[-1].done.append(turn)
        else:
            found.append(Round(None, [turn]))
    return found


def edits_the_project(turn: Turn) -> bool:
    """Says whether a turn is an edit, other than of the agent's own plans and notes."""
    if turn.kind is not TurnKind.EDIT:
        return False
    path = turn.text.replace("\\", "/")
    return not ("/.claude/plans/" in path or "/.claude/projects/" in path or "/.copilot/session-state/" in path)
