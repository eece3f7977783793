"""Reads and writes the dreams that propose changes, with their actions."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import text
from sqlmodel import Session

from app.domain.actions import Action, ActionState
from app.domain.errors import NotFound
from app.store.tables import StagedRow

_ACTIONS = TypeAdapter(list[Action])


def next_id(db: Session) -> int:
    """Takes the next id from the series of the dream reports, so that "dream 7" means one thing."""
    connection = db.connection()
    connection.execute(
        text(
            "INSERT INTO sqlite_sequence SELECT 'dream', 0"
            " WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'dream')"
        )
    )
    connection.execute(text("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'dream'"))
    return int(connection.execute(text("SELECT seq FROM sqlite_sequence WHERE name = 'dream'")).scalar_one())


def get(db: Session, dream_id: int) -> StagedRow:
    if row := db.get(StagedRow, dream_id):
        return row
    raise NotFound(f"There is no dream {dream_id} with staged actions.", "See `dormouse dream plans`.")


def actions_of(row: StagedRow) -> list[Action]:
    return _ACTIONS.validate_python(row.actions)


def set_actions(row: StagedRow, actions: Sequence[Action]) -> None:
    row.actions = _ACTIONS.dump_python(list(actions), mode="json")


def set_state(row: StagedRow, places: Collection[int], state: ActionState) -> None:
    actions = enumerate(actions_of(row))
    set_actions(row, [replace(one, state=state) if place in places else one for place, one in actions])
