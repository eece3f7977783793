"""Finds what was said round a fact's quote, which is what a person needs in order to judge it."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.domain.markup import plain
from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.text import opening_sentences, shorten
from app.services.base.context import Context
from app.services.facts.fact_list import FactView
from app.store import turns
from app.store.tables import TurnRow

CHARACTERS = 200
TURNS_TO_THE_REPLY = 30


@dataclass(frozen=True, slots=True)
class Exchange:
    """The end of what the assistant had said, the person's words round the quote, and the start of the reply."""

    fact_id: int
    before: str
    said: str
    after: str


def exchange_round(context: Context, db: Session, fact: FactView) -> Exchange | None:
    """Returns the exchange in which a fact was last said, if the person said it and the conversation is kept."""
    for quoted in fact.evidence[-1:]:
        own = select(TurnRow).where(TurnRow.message_id == quoted.message_id, col(TurnRow.kind).in_(PERSON_KINDS))
        turn = max(db.exec(own), key=lambda one: quoted.quote in one.text, default=None)
        if turn and not context.is_excluded(turn.session_id):
            before = plain(turns.reply_just_before(db, turn)).strip().rpartition("\n")[2]
            return Exchange(fact.id, _end_of(before), _round(quoted.quote, turn.text), _reply_to(db, turn))
    return None


def _round(quote: str, prompt: str) -> str:
    before, found, after = " ".join(prompt.split()).partition(" ".join(quote.split()))
    return f"{_end_of(before)}{found} {shorten(after, CHARACTERS)}".strip() if found else quote


def _end_of(text: str) -> str:
    return text if len(text) <= CHARACTERS else f"…{text[-CHARACTERS:].partition(' ')[2]}"


def _reply_to(db: Session, turn: TurnRow) -> str:
    for later in turns.following(db, turn, TURNS_TO_THE_REPLY):
        if later.kind is TurnKind.REPLY:
            return shorten(opening_sentences(later.text), CHARACTERS)
        if later.kind in PERSON_KINDS and later.message_id != turn.message_id:
            break
    return ""
