"""Times every pattern and pure function of a text at one and ten times the size.

python -m benchmarks.pattern_growth [--size N] [PART OF A NAME ...] fails if any of them grows faster than its text.
"""

import argparse
import gc
import math
import signal
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from benchmarks.awkward_texts import GENERAL, Shape, derived
from benchmarks.text_readers import Reader, function_readers, pattern_readers

SIZE = 2000
# At ten times the size, linear is 10 and quadratic is 100.
MOST_GROWTH = 35
# Below this, the ratio of two times is mostly noise.
SHORTEST_SECONDS = 0.003
PATIENCE_SECONDS = 10
SLOWEST_CHARACTERS_PER_SECOND = 20_000
# A function is slower than a pattern and meets many, so it gets only the texts that cost each of them most.
HARDEST_PER_PATTERN = 5


@dataclass(frozen=True)
class Timing:
    """The CPU time that a reader took on the larger text, and how many times that on the smaller one it is."""

    name: str
    shape: Shape
    seconds: float
    growth: float

    def __str__(self) -> str:
        return f"{self.name}: {1000 * self.seconds:,.0f} ms, {self.growth:.0f} times, on {self.shape}"


def growth(size: int, wanted: Sequence[str] = ()) -> dict[str, int]:
    """Returns the figures for all readers, or those wanted. It exits with an error if any is super-linear."""
    patterns, functions = (
        [reader for reader in readers if not wanted or any(part in reader.name for part in wanted)]
        for readers in (pattern_readers(), function_readers())
    )
    timings, hardest = list[Timing](), {}
    for reader in patterns:
        found = _timings(reader, [*derived(*reader.patterns), *GENERAL], size)
        hardest[reader.patterns[0]] = sorted(found, key=lambda timing: -timing.seconds)[:HARDEST_PER_PATTERN]
        timings += found
    for reader in functions:
        shapes = [timing.shape for pattern in reader.patterns for timing in hardest.get(pattern, ())]
        timings += _timings(reader, [*shapes, *GENERAL], size)
    slowest, steepest = max(timings, key=lambda one: one.seconds), max(timings, key=lambda one: one.growth)
    print(f"  slowest: {slowest}\n  steepest: {steepest}", flush=True)
    if failed := sum(timing.growth > MOST_GROWTH for timing in timings):
        sys.exit(f"{failed} of {len(patterns) + len(functions)} are super-linear.")
    return {
        "patterns": len(hardest),
        "functions": len(functions),
        "texts_read": len(timings),
        "worst_growth": round(steepest.growth),
        "worst_ms": round(1000 * slowest.seconds),
    }


def _timings(reader: Reader, shapes: Iterable[Shape], size: int) -> list[Timing]:
    """Times a reader on each shape, up to the first on which it is super-linear."""
    found = []
    for shape in dict.fromkeys(shapes):
        timing = _timing(reader, shape, size)
        # A busy machine, or a length at which more work or memory is needed, is steep once and not again.
        if MOST_GROWTH < timing.growth < math.inf:
            further = _seconds(reader, shape.text(100 * size)) / timing.seconds
            timing = replace(timing, growth=min(timing.growth, further))
        found.append(timing)
        if timing.growth > MOST_GROWTH:
            print(f"  super-linear: {timing}", flush=True)
            break
    return found


def _timing(reader: Reader, shape: Shape, size: int) -> Timing:
    large = _seconds(reader, shape.text(10 * size))
    if large < SHORTEST_SECONDS:
        return Timing(reader.name, shape, large, 0)
    return Timing(reader.name, shape, large, large if math.isinf(large) else large / _seconds(reader, shape.text(size)))


def _seconds(reader: Reader, text: str) -> float:
    """Returns the CPU time that reading a text takes, or infinity if it had to be stopped."""
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(PATIENCE_SECONDS + len(text) // SLOWEST_CHARACTERS_PER_SECOND)
    gc.disable()
    try:
        started = time.process_time()
        reader.read(text)
        return time.process_time() - started
    except TimeoutError:
        return math.inf
    finally:
        signal.alarm(0)
        gc.enable()


def _give_up(*_: object) -> None:
    raise TimeoutError


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=SIZE, help="characters in the smaller text")
    parser.add_argument("names", nargs="*", help="only what has one of these in its name")
    asked = parser.parse_args()
    print(growth(asked.size, asked.names))
