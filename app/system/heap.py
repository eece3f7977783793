"""Tunes the collector, and keeps glibc from holding on to freed memory for as long as the process lives."""

import atexit
import gc
import sys

_M_ARENA_MAX = -8
_USUAL_THRESHOLD = gc.get_threshold()[0]


def share_one_heap() -> None:
    """Makes all threads allocate from one glibc heap.

    Each would otherwise get its own, and keep its own high-water mark. Python's threads take turns anyway.
    """
    _call("mallopt", _M_ARENA_MAX, 1)


def during_start() -> None:
    """Makes the collector run rarely while the app starts, and skip what is already loaded.

    What is imported stays to the end, so the collector need not go through it, least of all at exit.
    """
    gc.freeze()
    atexit.register(gc.freeze)
    gc.set_threshold(20_000)


def end_of_start() -> None:
    """Puts the collector back to its usual pace, and keeps it off all that the start loaded."""
    gc.freeze()
    gc.set_threshold(_USUAL_THRESHOLD)


def give_back_freed_memory() -> None:
    gc.collect()
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    import ctypes

    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
