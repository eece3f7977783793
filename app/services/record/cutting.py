"""Cuts new and changed turns into passages, which makes them searchable by keyword. It needs no model."""

from collections.abc import Iterator

from app.engines.recall.keywords import is_mostly_latin, keywords
from app.engines.record.cutting import cut, words_of
from app.engines.text import text_hash
from app.services.base.context import Context
from app.store import record

TASK = "record"
TURNS_PER_STEP = 200


def cut_new_turns(context: Context) -> None:
    with context.database.read() as db:
        waiting = record.count_uncut(db)
    if not waiting:
        return
    with context.activity.task(TASK) as report:
        for done in range(0, waiting, TURNS_PER_STEP):
            if waiting > TURNS_PER_STEP:
                report("Indexing the words of conversations", done, waiting)
            with context.database.write_cache() as db:
                record.add(db, [row for turn in record.take_uncut(db, TURNS_PER_STEP) for row in _passages(turn)])
            if context.activity.stopping.is_set():
                return


def _passages(turn: record.Uncut) -> Iterator[tuple[int, int, int, str, str, bytes | None]]:
    words = "" if turn.rewound else words_of(turn.kind, turn.text, turn.context)
    for start, end in cut(words):
        text = words[start:end]
        terms = " ".join(keywords(text))
        yield turn.turn_id, start, end, text_hash(text), terms, None if is_mostly_latin(text) else b""
