"""Finds the turns that say or retell what is forgotten, and what is left of each."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlmodel import col, select

from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.traces import ANY_SHARE, GONE, HEARD_SHARE, RETOLD_SHARE, Traces
from app.services.forgetting.extent import Extent
from app.store.tables import TurnRow

LONGEST_ACKNOWLEDGEMENT = 200


@dataclass(frozen=True, slots=True)
class Reworded:
    turn: TurnRow
    text: str
    context: str


def reworded_turns(extent: Extent) -> Iterator[Reworded]:
    """Yields each turn that stays but loses words. Only the agent's can lose more than the very words."""
    target, traces = extent.target, extent.traces
    # For each session that has heard it, how much of it a turn must have to count as a retelling.
    shares: dict[str, float] = {}
    everything = select(TurnRow).order_by(col(TurnRow.id)).execution_options(yield_per=1000)
    for turn in extent.db.exec(everything) if target.wordings else ():
        is_source, share = turn.message_id in target.sources, shares.get(turn.session_id, RETOLD_SHARE)
        if is_source:
            shares[turn.session_id] = ANY_SHARE
        elif share == ANY_SHARE and (turn.kind is TurnKind.REPLY or turn.kind in PERSON_KINDS):
            shares[turn.session_id] = HEARD_SHARE
        if turn.message_id in target.messages or turn.session_id in target.sessions:
            continue
        text, context = _source_left(traces, turn) if is_source else _left(traces, turn, share)
        if is_source or (text, context) != (turn.text, turn.context):
            yield Reworded(turn, text, context)


def _source_left(traces: Traces, turn: TurnRow) -> tuple[str, str]:
    """Returns what is left of a turn where it was said: of a prompt, the other words, if it can be found among them."""
    if turn.kind in PERSON_KINDS and not turn.context and traces.are_in(turn.text):
        return traces.scrubbed(turn.text), ""
    return GONE, turn.context if turn.kind is TurnKind.WAIT else ""


def _left(traces: Traces, turn: TurnRow, share: float) -> tuple[str, str]:
    text, context = traces.scrubbed(turn.text), traces.scrubbed(turn.context)
    if turn.kind in PERSON_KINDS:
        return text, context
    if turn.kind is TurnKind.EDIT and share < RETOLD_SHARE and traces.name_the_note(text):
        return GONE, context
    if turn.kind is not TurnKind.REPLY or len(text) > LONGEST_ACKNOWLEDGEMENT:
        share = max(share, HEARD_SHARE)
    # A wait's context is its time.
    return traces.without_retellings(text, share), (
        context if turn.kind is TurnKind.WAIT else traces.without_retellings(context, share)
    )
