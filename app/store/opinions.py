"""Stores what a language model has said of pairs of texts, which go by their hashes."""

from collections.abc import Iterable

from sqlmodel import Session, select

from app.store.tables import OpinionRow


def by_pair(db: Session) -> dict[tuple[str, str], OpinionRow]:
    return {(row.first, row.second): row for row in db.exec(select(OpinionRow).where(OpinionRow.reason != ""))}


def screened(db: Session, project_id: int) -> set[str]:
    """Returns the hashes of the texts that the model has read beside the rest of this project's."""
    return set(db.exec(select(OpinionRow.first).where(OpinionRow.second == _rest_of(project_id))))


def save_screened(db: Session, project_id: int, hashes: Iterable[str]) -> None:
    for key in hashes:
        db.merge(OpinionRow(first=key, second=_rest_of(project_id), conflict=False, reason=""))


def _rest_of(project_id: int) -> str:
    return f"project-{project_id}"
