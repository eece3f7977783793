"""Prints the figures for running all year: python -m benchmarks [--scale N] [MEASURE ...]."""

import argparse
from functools import partial

from benchmarks import capture_cost, check_cost, pattern_growth, running_cost, search_cost
from benchmarks.history import TALKATIVE, TYPICAL

# Each with its usual size.
MEASURES = {
    "reading": (partial(capture_cost.reading, mix=TYPICAL), 1000),
    "reading-talk": (partial(capture_cost.reading, mix=TALKATIVE), 100),
    "watching": (capture_cost.watching, 5000),
    "projects": (capture_cost.many_projects, 300),
    "long-file": (running_cost.hooks_beside_a_long_file, 1000),
    "facts": (running_cost.with_facts, 5000),
    "search": (search_cost.searching, 20_000),
    "check": (check_cost.checking, 5000),
    "check-large": (check_cost.checking, 50_000),
    "soak": (running_cost.soak, 200),
    "window": (running_cost.window, None),
    "patterns": (pattern_growth.growth, pattern_growth.SIZE),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times the usual size")
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all by default")
    asked = parser.parse_args()
    for title in asked.measures or MEASURES:
        measure, usual = MEASURES[title]
        print(title, flush=True)
        for name, figure in (measure(round(usual * asked.scale)) if usual else measure()).items():
            print(f"  {name.replace('_', ' '):<36}{figure:>10,}", flush=True)
