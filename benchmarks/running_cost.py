"""Measures what the running app costs: memory, recall, a command, a long run, and what a hard kill leaves."""

import json
import os
import time
import uuid
from contextlib import closing, suppress
from datetime import UTC, datetime
from http.client import HTTPConnection
from itertools import cycle, islice
from statistics import median, quantiles

import psutil

from app.main import build_services
from app.store.injections import Given
from app.system.client import Client
from app.system.owner import Address
from benchmarks.invented_record import fill
from benchmarks.sandbox import Sandbox, sandbox
from training.written import written_rows

Figures = dict[str, float]
PROMPTS = 200
PROJECTS = 10
PASSAGES = 20_000
RULES = ("We never use default exports.", "No, always branch off main here.")


def with_facts(count: int = 5000) -> Figures:
    """Measures the app's memory and speed with this many facts in one project, and the usual record in others.

    Recall is timed alone, and as the hook's whole request, with HTTP and the record of what was given.
    """
    prompts = _prompts(PROMPTS)
    with sandbox() as box:
        fill(box, PASSAGES, embedded=1000)
        with box.serving():
            box.run("scan")
            box.import_facts(box.project("large"), ({"text": text} for text in _facts(count)))
            started = time.monotonic()
            box.run("recall", prompts[0], "--project", box.project("large"))
            indexing = time.monotonic() - started
        with box.serving() as pid:
            box.run("scan")
            resting = _megabytes(pid)
            commands = [_timed(box, "findings", "list") for _ in range(15)]
            box.run("recall", prompts[0], "--project", box.project("large"))
            taken = [_ask_hook(box, "large", prompt) for prompt in prompts]
            box.write_session(box.project("other"), [("user", text) for text in RULES], datetime.now(UTC))
            box.run("scan")
            at_work = _megabytes(pid, without="judge")
            time.sleep(20)
            in_session = _megabytes(pid)
            children = psutil.Process(pid).children(recursive=True)
            psutil.Process(pid).kill()
            killed = time.monotonic()
            while any(map(_is_alive, children)):
                time.sleep(0.01)
            gone = time.monotonic() - killed
        alone = _recall_times(box, "large", prompts)
        return {
            "facts": count,
            "first_indexing_seconds": round(indexing),
            "resting_mb": resting,
            "in_session_mb": in_session,
            "while_learning_but_for_the_judge_mb": at_work,
            "recall_median_ms": round(1000 * median(alone), 1),
            "recall_p95_ms": round(1000 * quantiles(alone, n=20)[-1], 1),
            "hook_request_median_ms": round(1000 * median(taken), 1),
            "hook_request_p95_ms": round(1000 * quantiles(taken, n=20)[-1], 1),
            "command_seconds": round(median(commands), 2),
            "children_gone_after_kill_seconds": round(gone, 2),
        }


def hooks_beside_a_long_file(lines: int = 1000) -> Figures:
    """Times one project's prompts while another's new CLAUDE.md, of this many lines, is being read."""
    with sandbox() as box, box.serving():
        box.import_facts(box.project("small"), [{"text": "Prices are stored as integer cents."}])
        box.run("recall", "prices", "--project", box.project("small"))
        (box.project("large") / "CLAUDE.md").write_text("".join(f"- {text}\n" for text in _facts(lines)))
        box.write_session(box.project("large"), [("user", "Hello.")], datetime.now(UTC))
        client, started, taken = Client(_address(box)), time.monotonic(), []
        while client.get("/status")["active_facts"] < lines:
            taken.append(_ask_hook(box, "small", "Are prices stored as integer cents?"))
            time.sleep(0.1)
        return {
            "lines": lines,
            "reading_seconds": round(time.monotonic() - started, 1),
            "prompts": len(taken),
            "hook_request_median_ms": round(1000 * median(taken)),
            "hook_request_slowest_ms": round(1000 * max(taken)),
        }


def soak(sessions: int = 200) -> Figures:
    """Measures memory, threads, files and children at the start and end of a run of many sessions.

    Each session states a rule, is given memory, ends, and is dreamed about. The start is after the first tenth.
    """
    work = zip(_facts(sessions), cycle(_prompts(PROMPTS)), strict=False)
    with sandbox() as box, box.serving() as pid:
        box.run("config", "set", "session.idle_seconds", 3)
        marks = []
        for number, (fact, prompt) in enumerate(work, 1):
            name = f"project-{number % PROJECTS}"
            turns = [("user", prompt), ("assistant", "I will look at that now."), ("user", f"Remember that {fact}")]
            box.write_session(box.project(name), [*turns, ("assistant", "Noted.")], datetime.now(UTC))
            _ask_hook(box, name, prompt)
            time.sleep(0.5)
            if number in (sessions // 10, sessions):
                marks.append(_at_rest(box, pid))
    return {"sessions": sessions} | {
        f"{name}_{when}": mark[name] for name in marks[0] for when, mark in zip(("start", "end"), marks, strict=True)
    }


def window() -> Figures:
    """Measures the memory of the tray app and of its window, apart. It needs a display."""
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return {}
    with sandbox() as box, box.serving(command=()) as pid:
        # The first start opens the window by itself.
        time.sleep(15)
        own = round(psutil.Process(pid).memory_full_info().pss / 1e6)
        return {"app_with_tray_mb": own, "window_mb": _megabytes(pid) - own}


def _at_rest(box: Sandbox, pid: int) -> Figures:
    """Waits for the dreams to end and the helpers to exit, for as long as that can rightly take."""
    server, quiet, client = psutil.Process(pid), 0, Client(_address(box))
    for _ in range(1800):
        pulse = client.get("/pulse")
        quiet = 0 if server.children() or pulse["dreaming"] or pulse["progress"] else quiet + 1
        if quiet > 15:
            break
        time.sleep(1)
    return {
        "mb": _megabytes(pid),
        "threads": server.num_threads(),
        "files": server.num_fds(),
        "children": len(server.children()),
    }


def _facts(count: int) -> list[str]:
    """Returns this many facts. Past the written ones, each comes again for another service."""
    texts = list(dict.fromkeys(text for row in written_rows("pairs") for text in (row["fact"], row["compatible"][0])))
    numbered = islice(enumerate(cycle(texts)), count)
    return [f"In service {number // len(texts)}: {text}" if number >= len(texts) else text for number, text in numbered]


def _prompts(count: int) -> list[str]:
    return [row["prompts"][0] for row in written_rows("recall")[::10]][:count]


def _address(box: Sandbox) -> Address:
    return Address(
        *(kind((box.root / "state" / f"server.{name}").read_text()) for kind, name in ((int, "port"), (str, "token")))
    )


def _ask_hook(box: Sandbox, project: str, prompt: str) -> float:
    event = {"hook_event_name": "UserPromptSubmit", "session_id": str(uuid.uuid4()), "prompt": prompt}
    body, address = json.dumps(event | {"cwd": str(box.project(project))}), _address(box)
    connection, started = HTTPConnection("127.0.0.1", address.port), time.perf_counter()
    connection.request("POST", "/api/hook", body, {"Authorization": f"Bearer {address.token}"})
    connection.getresponse().read()
    connection.close()
    return time.perf_counter() - started


def _recall_times(box: Sandbox, project: str, prompts: list[str]) -> list[float]:
    with closing(build_services(box.paths)) as services:
        project_id, taken = services.projects.identify(str(box.project(project))), []
        services.recall.for_prompt(project_id, prompts[0], Given(), wait=True)
        for prompt in prompts:
            started = time.perf_counter()
            services.recall.for_prompt(project_id, prompt, Given(), wait=False)
            taken.append(time.perf_counter() - started)
    return taken


def _timed(box: Sandbox, *arguments: str) -> float:
    started = time.perf_counter()
    box.run(*arguments)
    return time.perf_counter() - started


def _megabytes(pid: int, without: str | None = None) -> int:
    server = psutil.Process(pid)
    counted = (
        one for one in (server, *server.children(recursive=True)) if not without or without not in one.cmdline()[-1]
    )
    return round(sum(process.memory_full_info().pss for process in counted) / 1e6)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
