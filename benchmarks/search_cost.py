"""Measures what it costs to index the record and to search it."""

import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from statistics import median, quantiles

import psutil

from app.domain.facts import Speaker
from app.domain.record import Narrowing
from app.main import build_services
from benchmarks.invented_record import fill
from benchmarks.running_cost import Figures
from benchmarks.sandbox import sandbox
from training.written import written_rows

QUESTIONS = 120
# Embedding more takes as long again for each passage, and shows nothing new.
EMBEDDED = 10_000


def searching(passages: int = 20_000) -> Figures:
    """Times searches inside the server: of all projects, of a large and a small one, and with filters."""
    questions = [row["questions"][place % 3] for place, row in enumerate(written_rows("record")[::20])][:QUESTIONS]
    lately = Narrowing(speaker=Speaker.ASSISTANT, since=(datetime.now(UTC) - timedelta(days=120)).date())
    with sandbox() as box:
        figures = fill(box, passages, EMBEDDED)
        with closing(build_services(box.paths)) as services:

            def timed(project: str | None, question: str, only: Narrowing) -> float:
                started = time.perf_counter()
                services.search.find(services.projects.scope(project and str(box.project(project))), question, 10, only)
                return 1000 * (time.perf_counter() - started)

            figures["first_search_after_rest_ms"] = round(timed(None, questions[0], Narrowing()))
            for name, project, only in (
                ("all_projects", None, Narrowing()),
                ("large_project", "busy", Narrowing()),
                ("small_project", "project-0", Narrowing()),
                ("filtered", None, lately),
            ):
                taken = [timed(project, question, only) for question in questions]
                figures |= {
                    f"{name}_median_ms": round(median(taken)),
                    f"{name}_p95_ms": round(quantiles(taken, n=20)[-1]),
                }
            helper = psutil.Process(services.record_index.child.process_id)
            return figures | {"search_process_mb": round(helper.memory_full_info().pss / 1e6)}
