import ctypes
import sys


def give_back_freed_memory() -> None:
    """After a burst of work glibc keeps what was freed, for as long as the process lives."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
