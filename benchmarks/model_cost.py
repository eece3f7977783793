"""Measures the CPU time of the jobs that lean on the models: python -m benchmarks.model_cost [OTHER_DORMOUSE].

Given another installation's program, it measures that too, and prints the ratio.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from app.services.record.index_worker import RecordWorker
from benchmarks.dream_cost import FACTS, SAMPLE_SECONDS, crowded_facts
from benchmarks.sandbox import PROGRAM, Sandbox, sandbox
from training.sources import SHARED


def cpu_seconds(box: Sandbox, *arguments: object) -> float:
    """Runs a command, and returns the CPU time of it and its helpers, but for the one that embeds passages."""
    embedding: dict[int, float] = {}
    finished = threading.Event()

    def sample() -> None:
        while not finished.wait(SAMPLE_SECONDS):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if RecordWorker.__module__ in child.cmdline():
                        embedding[child.pid] = sum(child.cpu_times()[:2])

    threading.Thread(target=sample, daemon=True).start()
    before = os.times()
    box.run(*arguments)
    finished.set()
    return sum(os.times()[2:4]) - sum(before[2:4]) - sum(embedding.values())


def first_scan(box: Sandbox) -> float:
    box.copy_transcripts(SHARED / "corpus" / "claude")
    return cpu_seconds(box, "scan")


def memory_check(box: Sandbox) -> float:
    return sum(cpu_seconds(box, "memory", "check", folder) for folder in (SHARED / "corpus" / "memory").iterdir())


def first_deep_dream(box: Sandbox) -> float:
    project = box.project("large")
    box.import_facts(project, ({"text": text} for text in crowded_facts()[:FACTS]))
    return cpu_seconds(box, "dream", "run", "deep", "--project", project)


def measure(job: Callable[[Sandbox], float], program: Path) -> float:
    with sandbox(program) as box:
        return job(box)


if __name__ == "__main__":
    for job in (first_scan, memory_check, first_deep_dream):
        own, *others = (measure(job, program) for program in (PROGRAM, *map(Path, sys.argv[1:])))
        against = (f", {own / other:.2f} of the other's {other:.0f} s" for other in others)
        print(f"{job.__name__.replace('_', ' ')}: {own:.0f} s of CPU", *against, sep="", flush=True)
