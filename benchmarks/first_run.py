"""Times what a first run shows while no model has arrived: python -m benchmarks.first_run.

The history is the real corpus, with a real memory folder that overflows and a real repository's skeleton.
"""

import json
import math
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from app.agents.claude.layout import slug
from app.models.hub import ALL
from app.system.client import Client
from app.system.owner import published_address
from app.system.threads import in_background
from benchmarks.check_accuracy import rebuild
from benchmarks.sandbox import Sandbox, sandbox
from training.sources import SHARED

PATIENCE_SECONDS = 120
SEARCH = {"text": "why did the tests fail?", "project": "/", "all_projects": True}

SIGHTS: dict[str, Callable[[Client], object]] = {
    "where projects were left": lambda app: app.get("/left-off"),
    "a passage found by keywords": lambda app: app.post("/search", SEARCH)["passages"],
    "an overflowing MEMORY.md": lambda app: any(
        fault["kind"] == "overflow" for folder in app.get("/memory/faults") for fault in folder["faults"]
    ),
    "a dead line": lambda app: any(finding["kind"] == "stale" for finding in app.get("/today")["findings"]),
    "all of the history read": lambda app: app.get("/first-run")["history_read"],
}


class SlowHub(BaseHTTPRequestHandler):
    """Begins every download, and sends a kilobyte a second."""

    def do_HEAD(self) -> None:
        repository, _, rest = self.path[1:].partition("/resolve/")
        model = next((one for one in ALL if one.repository == repository), None)
        content = model and model.files.get(rest.partition("/")[2])
        self.send_response(200 if content else 404)
        if model and content:
            self.send_header("X-Repo-Commit", model.revision)
            self.send_header("ETag", content.sha256)
        self.send_header("Content-Length", str(content.size if content else 0))
        self.end_headers()

    def do_GET(self) -> None:
        self.do_HEAD()
        with suppress(OSError):
            while "/resolve/" in self.path:
                self.wfile.write(bytes(1000))
                time.sleep(1)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def without_models(box: Sandbox) -> Iterator[None]:
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        box.environment |= {"HF_HOME": str(box.root / "models"), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        box.environment |= {"HF_HUB_CACHE": str(box.root / "models" / "hub"), "NO_PROXY": "127.0.0.1"}
        yield
        hub.shutdown()


def lay_out_history(box: Sandbox) -> None:
    corpus, root = SHARED / "corpus", box.project("graphiti")
    box.copy_transcripts(corpus / "claude")
    rebuild(json.loads((SHARED / "evals" / "repositories" / "graphiti.json").read_bytes()), root)
    box.write_session(root, [("user", "Add a search filter."), ("assistant", "It is in.")], datetime.now(UTC))
    memory = box.claude / "projects" / slug(str(root)) / "memory"
    shutil.copytree(corpus / "memory" / "RDForward", memory, copy_function=shutil.copyfile)


def seconds_until_seen(box: Sandbox) -> dict[str, float]:
    """Starts the app, and asks for each sight as the dashboard does, until it is there."""
    started = time.monotonic()
    with box.serving():
        address = published_address(box.paths)
        assert address

        def watch(is_there: Callable[[Client], object]) -> float:
            while not is_there(Client(address)):
                if time.monotonic() - started > PATIENCE_SECONDS:
                    return math.inf
                time.sleep(0.5)
            return time.monotonic() - started

        serving = time.monotonic() - started
        watching = {name: in_background(partial(watch, is_there)) for name, is_there in SIGHTS.items()}
        return {"serving": serving} | {name: one.result() for name, one in watching.items()}


if __name__ == "__main__":
    with sandbox() as box, without_models(box):
        lay_out_history(box)
        for name, seconds in seconds_until_seen(box).items():
            print(f"{name:<32}{seconds:>6.1f} s")
