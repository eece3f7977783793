"""Reads what followed a turn in its session, without whatever a rewind took back."""

import sys

from sqlmodel import Session, col, select

from app.store.sql import run
from app.store.tables import TurnRow


def taken_back(db: Session, session_id: str) -> list[range]:
    """Returns the ids from each rewound prompt to the prompt that took its place. Only the first is marked."""
    query = "SELECT id, thread, rewound FROM turn WHERE session_id = ? AND kind = 'prompt' ORDER BY id"
    prompts = run(db, query, session_id).fetchall()
    standing = {thread: turn_id for turn_id, thread, rewound in prompts if thread and not rewound}
    following = [*(turn_id for turn_id, _, _ in prompts[1:]), sys.maxsize]
    return [
        range(turn_id, max(standing.get(thread, 0), next_id))
        for (turn_id, thread, rewound), next_id in zip(prompts, following, strict=False)
        if rewound
    ]


def following(db: Session, turn: TurnRow, gone: list[range], limit: int) -> list[TurnRow]:
    """Returns the next turns of a turn's session that are in its project, and not among the ids that are `gone`."""
    query = select(TurnRow).where(
        TurnRow.session_id == turn.session_id, TurnRow.id > turn.id, TurnRow.project_id == turn.project_id
    )
    rows = db.exec(query.order_by(col(TurnRow.id)).limit(limit))
    return [row for row in rows if not (row.rewound or any(row.id in ids for ids in gone))]
