"""Times the rules for a turn, and a row's way to the tray: python -m benchmarks.monologue_cost."""

import time
from datetime import UTC, datetime
from statistics import mean, quantiles

from app.domain.monologue import WorkingMemory
from app.engines.monologue.rules import think
from app.engines.monologue.topics import remark
from app.services.monologue.replay import CORRECTIONS_COMPARED
from app.system.client import Client
from app.system.owner import published_address
from app.system.paths import Paths
from benchmarks.sandbox import sandbox
from training.real_text import real_turns

WINDOW = 200
ROWS_TIMED = 20


def rules() -> None:
    """Times the rules on all the real turns as one session, beside as many corrections as are ever compared."""
    turns = list(real_turns())
    corrections = [remark(turn.text, turn) for turn in turns if turn.kind == "prompt"][:CORRECTIONS_COMPARED]
    memory, milliseconds = WorkingMemory(), []
    for turn in turns:
        started = time.perf_counter()
        memory, _ = think(memory, turn, corrections)
        milliseconds.append(1000 * (time.perf_counter() - started))
    late = milliseconds[2000 - WINDOW // 2 : 2000 + WINDOW // 2]
    for label, taken in ((f"all {len(turns)} turns", milliseconds), ("around turn 2,000", late)):
        print(f"{label}: mean {mean(taken):.2f} ms, 99th percentile {quantiles(taken, n=100)[-1]:.2f} ms")


def latency() -> None:
    """Times a row from its write until its suggestion is stored and has been offered to the notification service."""
    with sandbox() as box:
        project, seconds = box.project("live"), []
        box.write_session(project, [("user", "Hello")], datetime.now(UTC))
        with box.serving():
            address = published_address(Paths(box.root / "state", box.claude))
            assert address
            box.run("scan")
            for number in range(ROWS_TIMED):
                started = time.monotonic()
                box.write_session(project, [("user", "Go on."), ("error", "API Error: 529")], datetime.now(UTC))
                while len(Client(address).get("/status")["attention"]) <= number:
                    time.sleep(0.02)
                seconds.append(time.monotonic() - started)
    print(f"row to suggestion: mean {mean(seconds):.2f} s, slowest of {ROWS_TIMED} {max(seconds):.2f} s")


if __name__ == "__main__":
    rules()
    latency()
