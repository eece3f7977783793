"""Shortens a session for a language model: the person's words nearly whole, the rest cut short."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.domain.turns import PERSON_KINDS, Turn, TurnKind

PERSON_CHARACTERS = 1500
CLOSING_REPLY_CHARACTERS = 600
OTHER_CHARACTERS = 200
MAX_DETAILS = 3

_LABELS = dict.fromkeys(PERSON_KINDS, "person") | {
    TurnKind.REFUSAL: "person, refusing a tool call",
    TurnKind.REPLY: "assistant",
    TurnKind.PLAN: "assistant's plan",
    TurnKind.COMMIT: "commit",
    TurnKind.FAILED_COMMAND: "command that failed",
    TurnKind.COMMAND: "next command, which worked",
}


@dataclass(frozen=True, slots=True)
class Line:
    """A turn as the model is shown it, with the most characters that it may take."""

    # The turn's place among those given.
    place: int
    turn: Turn
    limit: int

    @property
    def is_cut(self) -> bool:
        return len(spoken(self.turn)) > self.limit

    def shown(self, limit: int | None = None) -> str:
        """Returns the turn with its number and speaker, and with its middle cut out if it is over the limit."""
        text, limit = spoken(self.turn), limit or self.limit
        if len(text) > limit:
            text = f"{text[: limit // 2]} [cut] {text[-limit // 2 :]}"
        asked = f', asked "{self.turn.context[:OTHER_CHARACTERS]}"' if self.turn.kind is TurnKind.ANSWER else ""
        # Indented, so that no line inside a turn can pass for the start of another.
        return "\n  ".join(f"#{self.place + 1} {_LABELS[self.turn.kind]}{asked}: {text}".splitlines())


@dataclass(frozen=True, slots=True)
class Abridged:
    """The first turns of a session, shortened to fit a budget."""

    lines: list[Line]
    # How many of the turns it stands for, shown or not.
    covered: int

    @property
    def text(self) -> str:
        return "\n".join(line.shown() for line in self.lines)

    def detail(self, numbers: Collection[int], budget: int) -> str:
        """Returns the turns asked for at length, each between its neighbours, or nothing if none was cut."""
        wanted = [at for at, line in enumerate(self.lines) if line.place + 1 in numbers and line.is_cut][:MAX_DETAILS]
        return "\n".join(
            line.shown(max(budget // len(wanted), line.limit) if at in wanted else None)
            for at, line in enumerate(self.lines)
            if {at - 1, at, at + 1}.intersection(wanted)
        )


def spoken(turn: Turn) -> str:
    """Returns a turn's text and, for a failed command, the start of its output."""
    return f"{turn.text}\n{turn.context}" if turn.kind is TurnKind.FAILED_COMMAND else turn.text


def abridged(turns: Sequence[Turn], budget: int) -> Abridged:
    """Returns as many of the turns as fit in `budget` characters, and at least one."""
    lines: list[Line] = []
    for line in _lines(turns):
        budget -= len(line.shown())
        if budget < 0 and lines:
            # A short answer means nothing without the reply before it, so they stay together.
            if len(lines) > 1 and lines[-1].limit == CLOSING_REPLY_CHARACTERS:
                line = lines.pop()
            return Abridged(lines, line.place)
        lines.append(line)
    return Abridged(lines, len(turns))


def _lines(turns: Sequence[Turn]) -> Iterator[Line]:
    talk = [place for place, turn in enumerate(turns) if turn.kind is TurnKind.REPLY or turn.kind in PERSON_KINDS]
    followed_by_reply = {one for one, other in pairwise(talk) if turns[other].kind is TurnKind.REPLY}
    after_failure = False
    for place, turn in enumerate(turns):
        if turn.kind in PERSON_KINDS:
            yield Line(place, turn, PERSON_CHARACTERS)
        elif turn.kind is TurnKind.PLAN or (turn.kind is TurnKind.REPLY and place not in followed_by_reply):
            yield Line(place, turn, CLOSING_REPLY_CHARACTERS)
        elif turn.kind in _LABELS and (after_failure or turn.kind is not TurnKind.COMMAND):
            yield Line(place, turn, OTHER_CHARACTERS)
        if turn.kind in (TurnKind.COMMAND, TurnKind.FAILED_COMMAND):
            after_failure = turn.kind is TurnKind.FAILED_COMMAND
