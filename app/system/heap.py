"""Keeps glibc from holding on to memory, as it otherwise does for as long as a process lives."""

import ctypes
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Each thread would get its own, and keep its own high-water mark. Python's threads take turns anyway."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
