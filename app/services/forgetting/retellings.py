"""Finds the turns that say or retell what is forgotten, and what is left of each."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlmodel import col, select

from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.traces import ANYWHERE, GONE, Likeness, Traces
from app.services.forgetting.extent import Extent
from app.store.tables import TurnRow

# The nearer a turn is to where it was said, the less it takes. The first two are for short replies only.
IN_FIRST_REPLY = Likeness(1)
BEFORE_NEXT_PROMPT = Likeness(2)
IN_SESSION = Likeness(2, 0.6)
LONGEST_ACKNOWLEDGEMENT = 200


@dataclass(frozen=True, slots=True)
class Reworded:
    turn: TurnRow
    text: str
    context: str


def reworded_turns(extent: Extent) -> Iterator[Reworded]:
    """Yields each turn that stays but loses words. Only the agent's can lose more than the very words."""
    target, traces = extent.target, extent.traces
    # For each session that has heard it, what it takes for its next turn to count as a retelling.
    heard: dict[str, Likeness] = {}
    everything = select(TurnRow).order_by(col(TurnRow.id)).execution_options(yield_per=1000)
    for turn in extent.db.exec(everything) if target.wordings else ():
        is_source, likeness = turn.message_id in target.sources, heard.get(turn.session_id, ANYWHERE)
        if is_source:
            heard[turn.session_id] = IN_FIRST_REPLY
        elif turn.kind in PERSON_KINDS and likeness != ANYWHERE:
            heard[turn.session_id] = IN_SESSION
        elif turn.kind is TurnKind.REPLY and likeness == IN_FIRST_REPLY:
            heard[turn.session_id] = BEFORE_NEXT_PROMPT
        if turn.message_id in target.messages or turn.session_id in target.sessions:
            continue
        text, context = _source_left(traces, turn) if is_source else _left(traces, turn, likeness)
        if is_source or (text, context) != (turn.text, turn.context):
            yield Reworded(turn, text, context)


def _source_left(traces: Traces, turn: TurnRow) -> tuple[str, str]:
    """Returns what is left of a turn where it was said: of a prompt, the other words, if it can be found among them."""
    if turn.kind in PERSON_KINDS and not turn.context and traces.are_in(turn.text):
        return traces.scrubbed(turn.text), ""
    return GONE, turn.context if turn.kind is TurnKind.WAIT else ""


def _left(traces: Traces, turn: TurnRow, likeness: Likeness) -> tuple[str, str]:
    text, context = traces.scrubbed(turn.text), traces.scrubbed(turn.context)
    if turn.kind in PERSON_KINDS:
        return text, context
    if likeness != ANYWHERE:
        if turn.kind is TurnKind.EDIT and traces.name_the_note(text):
            return GONE, context
        if turn.kind is not TurnKind.REPLY or len(text) > LONGEST_ACKNOWLEDGEMENT:
            likeness = IN_SESSION
    # A wait's context is its time.
    if turn.kind is not TurnKind.WAIT:
        context = traces.without_retellings(context, likeness)
    return traces.without_retellings(text, likeness), context
