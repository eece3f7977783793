"""Times the hook from spawn to exit, beside a bare Python start: python -m benchmarks.hook_cost."""

import json
import subprocess
import sys
import time
from statistics import median, quantiles

from benchmarks.sandbox import Sandbox, sandbox
from training.written import written_rows

FACTS = 5000
RUNS = 60


def compare(label: str, box: Sandbox, command: str, prompts: list[str]) -> None:
    """Times the hook and a bare Python start for each prompt, and prints both.

    Both go through a shell, as the client runs them, and take turns so that they see the same load.
    """
    bare, hook, answered = [], [], 0
    for number, prompt in enumerate(prompts):
        event = {"hook_event_name": "UserPromptSubmit", "session_id": f"{label}-{number}", "prompt": prompt}
        sent = json.dumps(event | {"cwd": str(box.project("large"))}).encode()
        for line, taken in ((f"'{sys.executable}' -c pass", bare), (command, hook)):
            started = time.perf_counter()
            done = subprocess.run(["sh", "-c", line], input=sent, env=box.environment, capture_output=True, check=True)
            taken.append(1000 * (time.perf_counter() - started))
        answered += bool(done.stdout)
    print(f"{label}: median {median(hook):.0f} ms, 95th percentile {quantiles(hook, n=20)[-1]:.0f} ms")
    print(f"  bare Python {median(bare):.0f} ms, so {median(hook) / median(bare):.1f}x; {answered} of {RUNS} got facts")


def main() -> None:
    texts = list(dict.fromkeys(text for row in written_rows("pairs") for text in (row["fact"], row["compatible"][0])))
    prompts = [row["prompts"][0] for row in written_rows("recall")[::40]][:RUNS]
    with sandbox() as box:
        box.run("setup", "claude-code", "--yes")
        command = json.loads((box.claude / "settings.json").read_bytes())["hooks"]["UserPromptSubmit"][0]["hooks"][0][
            "command"
        ]
        compare("app down", box, command, prompts)
        with box.serving():
            box.run("scan")
            box.import_facts(box.project("large"), ({"text": text} for text in texts[:FACTS]))
            started = time.monotonic()
            box.run("recall", prompts[0], "--project", box.project("large"))
            print(f"indexing {FACTS} facts for the first time: {time.monotonic() - started:.0f} s")
            compare("app up", box, command, prompts)


if __name__ == "__main__":
    main()
