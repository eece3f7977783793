"""Splits items into batches, by default small enough for the parameters of one SQL statement."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

MAX_PARAMETERS = 5000

Item = TypeVar("Item")


def in_batches(items: Iterable[Item], size: int = MAX_PARAMETERS) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
