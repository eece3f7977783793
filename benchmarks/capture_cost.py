"""Measures what capture costs: reading a history, watching one, and starting again."""

import json
import multiprocessing
import os
import threading
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

import psutil

from app.agents.claude.layout import slug
from app.main import build_services
from app.services.capture.ingest import Ingest
from app.system.paths import Paths
from benchmarks.history import TALKATIVE, Mix, write_history
from benchmarks.sandbox import Sandbox, sandbox

Figures = dict[str, float]


def reading(megabytes: int = 1000, mix: Mix = TALKATIVE) -> Figures:
    """Measures the time and memory that it takes to read a history of this size.

    Times are CPU seconds. Reading ends with the turns redacted and stored; the rules are the monologue's and
    extraction's, which run over those turns before any model does.
    """
    with sandbox() as box:
        write_history(box.claude, mix, megabytes=megabytes)
        # In a fresh process, so that its memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            return {"megabytes": megabytes} | fresh.submit(_read, box.paths).result()


def watching(transcripts: int = 5000, seconds: int = 120) -> Figures:
    """Measures the restart time and idle CPU of the app on a history that it has read before."""
    with sandbox() as box:
        write_history(box.claude, files=transcripts, rows=6)
        _catch_up(box)
        files = list(box.claude.glob("projects/*/*.jsonl"))
        for file in files:
            os.utime(file, ns=(0, file.stat().st_mtime_ns))
        restart = median(_restart(box) for _ in range(5))
        with box.serving() as pid:
            time.sleep(15)
            before = _cpu(pid)
            time.sleep(seconds)
            idle = (_cpu(pid) - before) / seconds
        read_again = sum(file.stat().st_atime > 0 for file in files)
        files[0].read_bytes()
        return {
            "transcripts": transcripts,
            "restart_seconds": round(restart, 2),
            # Some file systems do not record reads.
            "transcripts_read_again": read_again if files[0].stat().st_atime > 0 else float("nan"),
            "idle_cpu_percent": round(100 * idle, 2),
        }


def _restart(box: Sandbox) -> float:
    started = time.perf_counter()
    with box.serving():
        port = (box.root / "state" / "server.port").read_text().strip()
        urllib.request.urlopen(f"http://127.0.0.1:{port}/api/health").close()
        return time.perf_counter() - started


def _read(paths: Paths) -> Figures:
    with closing(build_services(paths)) as services:
        bare, process, done = _bare_parse(paths.claude), psutil.Process(), threading.Event()
        sizes = [process.memory_info().rss]

        def sample() -> None:
            while not done.wait(0.25):
                sizes.append(process.memory_info().rss)

        threading.Thread(target=sample, daemon=True).start()
        started = time.process_time()
        Ingest(services.context).read_new()
        read, grown = time.process_time() - started, max(*sizes, process.memory_info().rss) - sizes[0]
        bare = (bare + _bare_parse(paths.claude)) / 2
        started = time.process_time()
        services.capture.catch_up()
        rules = time.process_time() - started
        done.set()
    return {
        "json_loads_seconds": round(bare, 2),
        "reading_seconds": round(read, 2),
        "reading_ratio": round(read / bare, 2),
        "reading_growth_mb": round(grown / 1e6),
        "rules_seconds": round(rules, 2),
        "with_rules_ratio": round((read + rules) / bare, 2),
        "with_rules_growth_mb": round((max(sizes) - sizes[0]) / 1e6),
    }


def _bare_parse(claude: Path) -> float:
    started = time.process_time()
    for path in claude.glob("projects/*/*.jsonl"):
        with path.open("rb") as file:
            for line in file:
                json.loads(line)
    return time.process_time() - started


def _catch_up(box: Sandbox) -> None:
    """Reads everything and leaves the models nothing to do, as on any day but the first."""
    with closing(build_services(box.paths)) as services:
        Ingest(services.context).read_new()
        with services.context.database.write() as db:
            db.connection().exec_driver_sql("UPDATE turn SET awaits = NULL")
            db.connection().exec_driver_sql("UPDATE session SET considered_through = (SELECT max(id) FROM turn)")
        services.capture.catch_up()


def _cpu(pid: int) -> float:
    server = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children(recursive=True)))


def many_projects(count: int = 300) -> Figures:
    """Measures the share of a core that the app takes with this many projects, each with notes.

    The targets are 0.5% at rest, and 1.5% while one session gets a row every ten seconds.
    """
    with sandbox() as box:
        for number in range(count):
            project = box.project(f"project-{number}")
            (project / "CLAUDE.md").write_text(f"- Service {number} keeps its prices in cents.\n")
            box.write_session(project, [("user", "Hello.")], datetime.now(UTC) - timedelta(days=1))
        live = box.claude / "projects" / slug(str(project)) / "live.jsonl"
        with box.serving() as pid:
            box.run("scan")
            # So that the judge, which a scan starts, has gone.
            time.sleep(30)
            at_rest = _percent_of_a_core(pid, lambda: None)
            in_session = _percent_of_a_core(
                pid, lambda: box.write_session(project, [("assistant", "Done.")], datetime.now(UTC), live)
            )
    return {"projects": count, "at_rest_percent": at_rest, "in_session_percent": in_session}


def _percent_of_a_core(pid: int, every_ten_seconds: Callable[[], object]) -> float:
    before = _cpu(pid)
    for _ in range(6):
        every_ten_seconds()
        time.sleep(10)
    return round(100 * (_cpu(pid) - before) / 60, 2)
