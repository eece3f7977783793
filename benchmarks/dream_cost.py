"""Measures the time and memory of dreams: python -m benchmarks.dream_cost."""

import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.sandbox import Sandbox, sandbox
from training.written import written_rows

FACTS = 5000
SAMPLE_SECONDS = 0.05


def judges(owner: psutil.Process) -> list[psutil.Process]:
    """Returns the judge processes among the app's children."""
    with suppress(psutil.Error):
        return [child for child in owner.children() if any("judge" in word for word in child.cmdline())]
    return []


def measure(label: str, box: Sandbox, owner: psutil.Process, depth: str, project: Path) -> None:
    """Runs one dream, and prints its time and the judge's peak memory."""
    peak, finished = 0, threading.Event()

    def sample() -> None:
        nonlocal peak
        while not finished.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                peak = max([peak, *(judge.memory_info().rss for judge in judges(owner))])

    threading.Thread(target=sample, daemon=True).start()
    started = time.monotonic()
    report = box.run("dream", "run", depth, "--project", project)
    seconds = time.monotonic() - started
    finished.set()
    while judges(owner):
        time.sleep(1)
    judge = f"judge peaked at {peak >> 20} MB and exited" if peak else "no model loaded"
    print(f"{label}: {seconds:.1f} s for {report['inputs_considered']} inputs; {judge}", flush=True)


def crowded_facts() -> list[str]:
    """Returns facts that each have a close neighbour, so that few pairs are filtered out: a slow case."""
    families = written_rows("pairs")
    return list(dict.fromkeys(text for family in families for text in (family["fact"], family["compatible"][0])))


def main() -> None:
    texts = crowded_facts()
    with sandbox() as box, box.serving() as pid:
        owner, project = psutil.Process(pid), box.project("large")
        box.run("config", "set", "session.idle_seconds", 5)
        box.import_facts(project, ({"text": text} for text in texts[:FACTS]))
        measure("first deep dream", box, owner, "deep", project)
        measure("micro dream, nothing new", box, owner, "micro", project)
        measure("deep dream, nothing new", box, owner, "deep", project)
        for text in texts[FACTS : FACTS + 5]:
            box.run("facts", "add", text, "--project", project)
        measure("micro dream, 5 new facts, both helpers cold", box, owner, "micro", project)


if __name__ == "__main__":
    main()
