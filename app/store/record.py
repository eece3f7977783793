"""Reads and writes the passages of the record. Triggers queue new and changed turns, and keep the full-text index."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.domain.record import Narrowing, Passage
from app.domain.turns import TurnKind, speaker_of
from app.store.sql import run, run_for_each, stored_time
from app.store.tables import TurnRow

# Commoner terms than fit in this are not searched for, since they would have most of the index read.
MAX_MATCHES = 8000

# What a turn's passages are places in; see engines/record/cutting.py.
_WORDS = "iif(kind IN ('command', 'failed_command'), turn.text || char(10) || context, turn.text)"
_WITH_TURN = "turn_passage AS passage CROSS JOIN turn ON turn.id = turn_id"
_WITH_SESSION = "CROSS JOIN session ON session.id = session_id"
_BY_WORDS = (
    f"turn_passage_words CROSS JOIN {_WITH_TURN} {_WITH_SESSION}"
    " WHERE turn_passage_words MATCH ? AND passage.id = turn_passage_words.rowid"
)
_INCLUDED = "IN (SELECT id FROM project WHERE capture)"
_ANY_OF = "IN (SELECT value FROM json_each(?))"


class Uncut(NamedTuple):
    turn_id: int
    kind: TurnKind
    text: str
    context: str
    rewound: bool


class Place(NamedTuple):
    """Where a passage is, and what it goes by in the vector index."""

    session_id: str
    turn_id: int
    start: int
    text_hash: str


def count_uncut(db: Session) -> int:
    return int(run(db, "SELECT count(*) FROM uncut_turn").fetchone()[0])


def take_uncut(db: Session, limit: int) -> list[Uncut]:
    """Takes turns off the queue, for the caller to store their passages in the same transaction."""
    query = "SELECT id, kind, text, context, rewound FROM uncut_turn CROSS JOIN turn ON id = turn_id LIMIT ?"
    taken = [Uncut(turn_id, TurnKind(kind), *rest) for turn_id, kind, *rest in run(db, query, limit)]
    run(db, f"DELETE FROM uncut_turn WHERE turn_id {_ANY_OF}", json.dumps([one.turn_id for one in taken]))
    return taken


def add(db: Session, passages: Iterable[tuple[int, int, int, str, str, bytes | None]]) -> None:
    """Stores passages, each as its turn, start, end, hash, terms and vector."""
    columns = 'turn_id, start, "end", text_hash, terms, vector'
    run_for_each(db, f"INSERT INTO turn_passage ({columns}) VALUES (?, ?, ?, ?, ?, ?)", passages)


def count(db: Session) -> int:
    return int(run(db, "SELECT count(*) FROM turn_passage").fetchone()[0])


def spread(db: Session, terms: Collection[str]) -> dict[str, int]:
    """Returns how many passages have each term, for those that any has."""
    query = "SELECT doc FROM turn_passage_spread WHERE term = ?"
    return {term: found[0] for term in terms if (found := run(db, query, term).fetchone())}


def with_terms(db: Session, terms: Collection[str], narrowing: Narrowing, limit: int) -> list[Place]:
    """Returns the passages that have any of the terms, the best by BM25 first."""
    condition, values = _within(narrowing)
    return _matching(db, terms, condition, values, limit)


def terms_said(db: Session, terms: Iterable[str], narrowing: Narrowing, *, outside: Collection[int]) -> set[str]:
    """Returns those of the terms that any passage has, but for the passages with the ids in `outside`."""
    condition, values = _within(narrowing)
    query = f"SELECT 1 FROM {_BY_WORDS} AND {condition} AND passage.id NOT {_ANY_OF} LIMIT 1"
    return {term for term in terms if run(db, query, f'"{term}"', *values, json.dumps(list(outside))).fetchone()}


def turns_with_terms(
    db: Session, project_id: int, terms: Collection[str], kinds: Collection[TurnKind], limit: int
) -> list[TurnRow]:
    """Returns the turns of these kinds that have any of the terms, the best by BM25 first."""
    condition, values = _within(Narrowing(project_id))
    found = _matching(db, terms, f"{condition} AND kind {_ANY_OF}", [*values, json.dumps(list(kinds))], limit)
    ids = list(dict.fromkeys(place.turn_id for place in found))
    return sorted(db.exec(select(TurnRow).where(col(TurnRow.id).in_(ids))), key=lambda row: ids.index(row.id))


def with_hashes(db: Session, hashes: Sequence[str], narrowing: Narrowing) -> list[Place]:
    """Returns the latest passage with each of these hashes, in their order."""
    condition, values = _within(narrowing)
    query = (
        f"SELECT session_id, turn_id, start, text_hash, max(at) FROM json_each(?) AS wanted CROSS JOIN {_WITH_TURN}"
        f" {_WITH_SESSION} WHERE text_hash = value AND {condition} GROUP BY wanted.key ORDER BY wanted.key"
    )
    return [Place(*row[:4]) for row in run(db, query, json.dumps(hashes), *values)]


def hashes_within(db: Session, narrowing: Narrowing, limit: int = -1) -> list[str]:
    condition, values = _within(narrowing)
    query = (
        f"SELECT text_hash FROM turn INDEXED BY ix_turn_narrowing {_WITH_SESSION}"
        f" CROSS JOIN turn_passage ON turn.id = turn_id WHERE {condition} LIMIT ?"
    )
    return [key for (key,) in run(db, query, *values, limit)]


def around(db: Session, place: Place, before: int, after: int) -> list[Passage]:
    """Returns a passage with those before and after it in its session, in order."""
    query = (
        f'SELECT passage.id, turn_id, session_id, kind, start, "end", length({_WORDS}),'
        f' substr({_WORDS}, start + 1, "end" - start), text_hash, terms'
        " FROM turn CROSS JOIN turn_passage AS passage ON turn.id = turn_id"
        f" WHERE session_id = ?1 AND turn.id {{0}}= ?2 AND (turn.id != ?2 OR start {{1}} ?3) AND project_id {_INCLUDED}"
        " ORDER BY turn.id {2}, start {2} LIMIT ?4"
    )
    earlier = run(db, query.format("<", "<", "DESC"), *place[:3], before).fetchall()
    later = run(db, query.format(">", ">=", "ASC"), *place[:3], after + 2).fetchall()
    rows, latest = [*reversed(earlier), *later[: after + 1]], later[-1][0] if later else None
    return [
        Passage(
            own_id, turn, session, TurnKind(kind), start, end, length, text, key, set(terms.split()), own_id == latest
        )
        for own_id, turn, session, kind, start, end, length, text, key, terms in rows
    ]


def turns_within(db: Session, turn_ids: Collection[int], narrowing: Narrowing) -> set[int]:
    """Returns those of the turns that a search is narrowed to."""
    condition, values = _within(narrowing)
    query = f"SELECT turn.id FROM turn NOT INDEXED {_WITH_SESSION} WHERE turn.id {_ANY_OF} AND {condition}"
    return {turn_id for (turn_id,) in run(db, query, json.dumps(list(turn_ids)), *values)}


def unembedded(db: Session, limit: int) -> list[int]:
    """Returns the ids of the passages that have no vector yet, the newest first."""
    query = f"SELECT passage.id FROM {_WITH_TURN} WHERE vector IS NULL ORDER BY at DESC LIMIT ?"
    return [passage_id for (passage_id,) in run(db, query, limit)]


def has_vectors(db: Session) -> bool:
    # A passage that the model cannot read has an empty one.
    return run(db, "SELECT 1 FROM turn_passage WHERE length(vector) > 0 LIMIT 1").fetchone() is not None


def count_unembedded(db: Session, *, ended_only: bool = False) -> int:
    source = f"{_WITH_TURN} {_WITH_SESSION} AND ended_at IS NOT NULL" if ended_only else "turn_passage"
    return int(run(db, f"SELECT count(*) FROM {source} WHERE vector IS NULL").fetchone()[0])


def to_embed(db: Session, passage_ids: Collection[int]) -> dict[str, str]:
    """Returns, by their hashes, the texts of those of the passages that still need a vector."""
    text = f'substr({_WORDS}, start + 1, "end" - start)'
    query = f"SELECT text_hash, {text} FROM {_WITH_TURN} WHERE passage.id {_ANY_OF} AND +vector IS NULL"
    return dict(run(db, query, json.dumps(list(passage_ids))))


def save_vectors(db: Session, by_hash: Mapping[str, bytes]) -> None:
    run_for_each(db, "UPDATE turn_passage SET vector = ?2 WHERE text_hash = ?1", by_hash.items())


def embedded_hashes(db: Session) -> list[str]:
    """Returns the hash of every passage that has a vector, the last stored last."""
    query = "SELECT text_hash FROM turn_passage WHERE length(vector) > 0 ORDER BY id"
    return list(dict.fromkeys(key for (key,) in run(db, query)))


def vectors(db: Session, hashes: Collection[str]) -> dict[str, bytes]:
    query = f"SELECT text_hash, vector FROM turn_passage WHERE text_hash {_ANY_OF} AND length(vector) > 0"
    return dict(run(db, query, json.dumps(list(hashes))))


def drop_deleted_words(db: Session) -> None:
    """Rewrites the full-text index, which until then only notes that words were deleted."""
    run(db, "INSERT INTO turn_passage_words (turn_passage_words) VALUES ('rebuild')")


def _matching(db: Session, terms: Collection[str], condition: str, values: list[object], limit: int) -> list[Place]:
    match = " OR ".join(f'"{term}"' for term in _rarest(spread(db, terms)))
    query = (
        f"SELECT session_id, turn_id, start, text_hash FROM {_BY_WORDS} AND {condition}"
        " ORDER BY bm25(turn_passage_words), at DESC LIMIT ?"
    )
    return [Place(*row) for row in run(db, query, match, *values, limit)] if match else []


def _rarest(counts: Mapping[str, int]) -> list[str]:
    chosen, matches = list[str](), 0
    for term in sorted(counts, key=counts.__getitem__):
        if (matches := matches + counts[term]) <= MAX_MATCHES or not chosen:
            chosen.append(term)
    return chosen


def _within(narrowing: Narrowing) -> tuple[str, list[object]]:
    """Returns the condition on a turn and its session, with its values. Excluded projects are never searched."""
    kinds = [kind for kind in TurnKind if speaker_of(kind) is narrowing.speaker]
    given = {
        "turn.project_id = ?": narrowing.project_id,
        "agent = ?": narrowing.agent,
        f"kind {_ANY_OF}": narrowing.speaker and json.dumps(kinds),
        "at >= ?": narrowing.since and _midnight(narrowing.since),
        "at < ?": narrowing.until and _midnight(narrowing.until, days_later=1),
    }
    conditions = {condition: value for condition, value in given.items() if value is not None}
    included = f"+turn.project_id {_INCLUDED} AND +session.project_id {_INCLUDED}"
    return " AND ".join([included, *conditions]), list(conditions.values())


def _midnight(day: date, days_later: int = 0) -> str:
    """Returns the start of a local day as times are stored."""
    # Systems cannot tell the local time of days far from ours.
    near = min(max(day, date(1971, 1, 1)), date(2999, 1, 1)) + timedelta(days_later)
    return stored_time(datetime.combine(near, time()))
