"""Fills a sandbox with an invented record of a given size, and indexes it."""

import random
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import numpy as np
import psutil

from app.engines.record.cutting import cut
from app.main import build_services
from app.models.passage_embedder import packed
from app.services.capture.ingest import Ingest
from app.services.record.cutting import cut_new_turns
from app.services.suite import Services
from app.store import record
from app.store.batches import in_batches
from app.store.sql import run
from benchmarks.sandbox import Sandbox
from training.written import written_rows

# The first has a third of the sessions.
PROJECTS = ["busy"] * 10 + [f"project-{number}" for number in range(20)]
EXCHANGES = 25


def fill(box: Sandbox, passages: int, embedded: int) -> dict[str, float]:
    """Writes and indexes about this many passages, and returns what that cost. Only some are really embedded."""
    characters = _write(box, passages)
    with closing(build_services(box.paths)) as services:
        context, index = services.context, services.record_index
        Ingest(context).read_new()
        with context.database.write() as db:
            # These turns hold no facts, and looking for some would be measured too.
            run(db, "UPDATE turn SET awaits = NULL")
        started = _cpu_seconds()
        cut_new_turns(context)
        cutting, started, total = _cpu_seconds() - started, _cpu_seconds(), index.unsearchable()
        index.catch_up(lambda: any(one.done >= embedded for one in context.activity.progress()))
        embedding = (_cpu_seconds() - started) / (total - index.unsearchable())
        _mix_remaining_vectors(services)
        started = _cpu_seconds()
        index.catch_up()
        ordering = _cpu_seconds() - started
        services.capture.catch_up()
    return {
        "passages": total,
        "characters_a_passage": round(characters / total),
        "keywords_ready_seconds": round(cutting, 1),
        "first_indexing_cpu_ms_a_passage": round(1000 * ((cutting + ordering) / total + embedding), 1),
        "whole_database_bytes_a_passage": box.paths.database.stat().st_size // total,
        "chroma_bytes_a_passage": sum(file.stat().st_size for file in box.paths.record_index.rglob("*.*")) // total,
    }


def _write(box: Sandbox, passages: int) -> int:
    """Returns the characters written. A number in each paragraph keeps any two from being the same."""
    rows, chance, characters, sessions = written_rows("record"), random.Random(0), 0, 0
    while passages > 0:
        start, turns = chance.randrange(len(rows)), []
        for _ in range(EXCHANGES):
            near = [rows[(start + chance.randrange(40)) % len(rows)] for _ in range(chance.choice((1, 2, 4, 8)))]
            reply = "\n\n".join(f"{row['passage']} See {chance.getrandbits(20)}." for row in near)
            turns += [("user", f"{near[0]['questions'][0]} ({chance.getrandbits(20)})"), ("assistant", reply)]
        sessions += 1
        at = datetime.now(UTC) - timedelta(days=30 + sessions % 300)
        box.write_session(box.project(PROJECTS[sessions % len(PROJECTS)]), turns, at)
        passages -= sum(len(cut(text)) for _, text in turns)
        characters += sum(len(text) for _, text in turns)
    return characters


def _mix_remaining_vectors(services: Services) -> None:
    """Gives each passage that has no vector a blend of two real ones."""
    chance = np.random.default_rng(0)
    with services.context.database.write() as db:
        stored = record.vectors(db, record.embedded_hashes(db)).values()
        real = np.stack([np.frombuffer(vector, np.int8) for vector in stored]).astype(np.float32)
        for batch in in_batches(record.unembedded(db, -1)):
            hashes = record.to_embed(db, batch)
            blends = chance.choice(real, len(hashes)) + 0.6 * chance.choice(real, len(hashes))
            record.save_vectors(db, dict(zip(hashes, map(packed, blends), strict=True)))


def _cpu_seconds() -> float:
    """Of this process and its children."""
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
