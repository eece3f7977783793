"""Turns passages into quotes that say who spoke, when and where."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.domain.record import Passage, Quote
from app.domain.turns import PERSON_KINDS, TurnKind, speaker_of
from app.engines.record.cutting import Span, closing_question, is_terse, widened, words_of
from app.engines.redaction import redact
from app.engines.text import text_hash
from app.services.privacy.readable import Readable
from app.store import turns
from app.store.tables import ProjectRow, SessionRow, TurnRow


def quotes_of(db: Session, passages: Sequence[Passage]) -> list[Quote]:
    """Quotes each passage whose words are still in its turn."""
    joined = (
        select(TurnRow, SessionRow, ProjectRow.root)
        .join(SessionRow, col(SessionRow.id) == TurnRow.session_id)
        .join(ProjectRow, col(ProjectRow.id) == TurnRow.project_id)
    )
    found = {row[0].id: row for row in db.exec(joined.where(col(TurnRow.id).in_([one.turn_id for one in passages])))}
    # A quote may go to an agent, so it is told of its session only what its own project may read.
    places = {(session.id, turn.project_id): session for turn, session, _ in found.values()}
    readable = {place: Readable(db, session, place[1]) for place, session in places.items()}
    quotes, shown = [], defaultdict[str, list[Span]](list)
    for passage in (one for one in passages if one.turn_id in found):
        turn, session, root = found[passage.turn_id]
        words = words_of(turn.kind, turn.text, turn.context)
        if text_hash(words[passage.start : passage.end]) == passage.text_hash:
            first, last = widened(words, passage.start, passage.end, shown[words])
            shown[words].append((first, last))
            quotes.append(_quote(db, turn, readable[session.id, turn.project_id], root, words[first:last].strip()))
    return quotes


def _quote(db: Session, turn: TurnRow, readable: Readable, root: str, text: str) -> Quote:
    return Quote(
        turn.session_id,
        turn.message_id,
        speaker_of(turn.kind),
        turn.kind,
        turn.at,
        # Again, since a turn may have been stored before its kind of secret was known.
        redact(text),
        redact(_asked(db, turn)),
        root,
        turn.branch or readable.branch,
        readable.session.agent,
        readable.title,
    )


def _asked(db: Session, turn: TurnRow) -> str:
    if turn.kind is TurnKind.ANSWER:
        return turn.context
    if turn.kind in PERSON_KINDS and is_terse(turn.text):
        return closing_question(turns.reply_just_before(db, turn))
    return ""
