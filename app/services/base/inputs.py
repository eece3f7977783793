"""Rechecks a model's inputs between asking it and writing its answer.

A model takes seconds or minutes, and no transaction stays open that long. Meanwhile the person may forget, edit, rewind
or exclude what it was given. So every service reads `Inputs`, asks, and then writes only what rests on those that are
still intact in the transaction that writes.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, Self, TypeVar

from sqlmodel import Session

from app.domain.errors import Refused

Item = TypeVar("Item")


def _itself(item: Hashable) -> Hashable:
    return item


class Inputs(Generic[Item]):
    """What a model was asked about, with the way to read it again. Two items with one key count as the same."""

    def __init__(
        self,
        asked: Iterable[Item],
        reread: Callable[[Session], Iterable[Item]],
        key: Callable[[Item], Hashable] = _itself,
    ) -> None:
        self.asked = list(asked)
        self._reread = reread
        self._key = key

    @classmethod
    def read(
        cls, db: Session, read: Callable[[Session], Iterable[Item]], key: Callable[[Item], Hashable] = _itself
    ) -> Self:
        """Reads the inputs now, in the way that they will be read again."""
        return cls(read(db), read, key)

    def intact(self, db: Session) -> list[Item]:
        """Returns the inputs that are unchanged, as this transaction has them."""
        keys = set(map(self._key, self.asked))
        return [item for item in self._reread(db) if self._key(item) in keys]

    def are_intact(self, db: Session) -> bool:
        """Says whether all of them are unchanged, for an answer that cannot be used in part."""
        return set(map(self._key, self._reread(db))).issuperset(map(self._key, self.asked))

    def require_intact(self, db: Session) -> None:
        """Refuses the request unless all of them are unchanged."""
        if not self.are_intact(db):
            raise Refused("Something that it rests on was changed or forgotten meanwhile.", "Run it again.")
