"""Scores what comes back from real conversations: search, topic dreams, earlier fixes and open work.

A case lists `keys`, and is answered by a text that holds any of them. A case with no keys should be met with silence.
"""

from collections.abc import Iterable

from benchmarks.sandbox import Row, Sandbox
from benchmarks.scores import json_lines, scores
from training.sources import SHARED

PASSAGES_OF_A_TOPIC = 8


def record(box: Sandbox) -> None:
    questions, errors, endings = (
        json_lines(SHARED / "evals" / "history" / f"{name}.jsonl") for name in ("questions", "errors", "endings")
    )
    box.copy_transcripts(SHARED / "corpus" / "claude")
    with box.serving():
        box.run("scan")
        hits = [
            (case, box.run("search", f" {case['question']}", "--all-projects")) for case in questions if case["keys"]
        ]
        for count in (1, 5):
            _report(f"search, first {count}", [(case, found["passages"][:count]) for case, found in hits])
        topics = [
            (case, box.run("dream", "preview", "--topic", case["question"], "--project", case["cwd"]))
            for case in questions
            if case["kind"] in ("why", "none")
        ]
        _report("topics", [(case, found["passages"][:PASSAGES_OF_A_TOPIC]) for case, found in topics])
        _report("fixes", [(case, box.run("fixes", f" {case['error']}", "--project", case["cwd"])) for case in errors])
        clear = {case["session"]: case["state"] for case in endings if case["state"] != "unclear"}
        said_open: set[object] = {session for session in clear if box.run("session", "show", session)["open"]}
        print(f"open work: {scores(said_open, {session for session, state in clear.items() if state == 'open'})}")


def _report(name: str, outcomes: list[tuple[Row, list[Row]]]) -> None:
    answered = [_holds_a_key(case["keys"], found) for case, found in outcomes if case["keys"]]
    silent = [not found for case, found in outcomes if not case["keys"]]
    silence = f", silent on {sum(silent)} of {len(silent)}" if silent else ""
    print(f"{name}: answered {sum(answered)} of {len(answered)}{silence}", flush=True)


def _holds_a_key(keys: Iterable[str], found: list[Row]) -> bool:
    return any(_bare(key) in _bare(one["text"]) for key in keys for one in found)


def _bare(text: str) -> str:
    return " ".join(text.replace("*", "").replace("`", "").casefold().split())
