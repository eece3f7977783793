"""Chooses as much of a conversation as fits in a number of characters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, zip_longest

from app.domain.facts import Speaker
from app.domain.turns import Turn, TurnKind, speaker_of

# What a turn's id, time and field names take in JSON. So a run of short commands fills a page too.
TURN_CHARACTERS = 180
LEAST_TEXT = 100
LEAST_SHARE = 700
HIT_SHARE = 3 / 4
NEIGHBOUR_SHARE = 1 / 4


@dataclass(frozen=True, slots=True)
class TurnView:
    message_id: str
    speaker: Speaker
    kind: TurnKind
    at: datetime
    text: str
    # The question behind an answer, the start of a failed command's output, or a commit's hash.
    context: str
    # If the message goes on, how many of its characters come before the rest.
    cut_at: int | None


def page(earlier: Sequence[Turn], hit: Sequence[Turn], later: Sequence[Turn], size: int, skip: int) -> list[TurnView]:
    """Returns the hit, without its first `skip` characters, and an unbroken stretch of the turns on either side.

    A page never ends within a message without saying so, since the next one starts from a message's id.
    """
    middle = _excerpt(hit, skip, int(size * HIT_SHARE))
    room = size - _cost(middle)
    # However long the hit, there is a share for its neighbour on each side.
    longest = min(max(int(size * NEIGHBOUR_SHARE), LEAST_SHARE), room // 2)
    sides: tuple[list[list[TurnView]], ...] = ([], [])
    for distance, pair in enumerate(zip_longest(_messages(later), _messages(earlier)[::-1], fillvalue=())):
        for taken, message in zip(sides, pair, strict=True):
            shown = _excerpt(message, 0, longest) if len(taken) == distance else []
            if shown and _cost(shown) <= room:
                taken.append(shown)
                room -= _cost(shown)
    return [turn for message in (*sides[1][::-1], middle, *sides[0]) for turn in message]


def _messages(turns: Iterable[Turn]) -> list[Sequence[Turn]]:
    return [list(parts) for _, parts in groupby(turns, lambda turn: turn.message_id)]


def _excerpt(message: Sequence[Turn], skip: int, room: int) -> list[TurnView]:
    """Returns what fits of a message's turns, and always something. Their texts are counted as one."""
    shown, end, whole = [], 0, sum(len(turn.text) for turn in message)
    for turn in message:
        start, end = end, end + len(turn.text)
        if skip and end <= skip:
            continue
        start, context = max(start, skip), "" if turn.kind is TurnKind.WAIT else turn.context[: room // 3]
        room -= TURN_CHARACTERS + len(context)
        text = turn.text[len(turn.text) - (end - start) :][: max(room, LEAST_TEXT)]
        room -= len(text)
        is_full, reached = room < TURN_CHARACTERS + LEAST_TEXT, start + len(text)
        cut_at = reached if is_full and reached < whole else None
        speaker = Speaker.USER if turn.kind is TurnKind.INTERRUPTION else speaker_of(turn.kind)
        shown.append(TurnView(turn.message_id, speaker, turn.kind, turn.at, text, context, cut_at))
        if cut_at is not None:
            break
    return shown


def _cost(turns: Iterable[TurnView]) -> int:
    return sum(TURN_CHARACTERS + len(turn.text) + len(turn.context) for turn in turns)
