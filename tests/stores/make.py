"""Makes the fixture for a release: python -m tests.stores.make PROGRAM EMPTY_FOLDER

The folder's path ends up in the store, so give one such as /home/dev.
"""

import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from app.system.paths import Paths
from tests.support.clock import MovableClock
from tests.support.command import Command
from tests.support.memory import UNTIDY, write_memory
from tests.support.transcript import Transcript

QUESTIONS = ("facts list --status all", "findings list", "sessions", "monologue", "projects", "dream plans")


def main(program, home):
    os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    folders = {
        "HOME": "",
        "DORMOUSE_HOME": "state",
        "CLAUDE_CONFIG_DIR": ".claude",
        "CODEX_HOME": ".codex",
        "COPILOT_HOME": ".copilot",
    }
    os.environ |= {name: str(home / folder) for name, folder in folders.items()}
    paths, repo = Paths.from_environment(), home / "shop"
    repo.mkdir()
    write_memory(paths, repo, UNTIDY)
    for rule in ("we indent with tabs", "we indent with two spaces"):
        Transcript(paths.claude, repo, MovableClock()).talk(f"Remember that {rule}.", "Noted.").fail(
            "npm test", times=5
        )
    dormouse = Command(repo, program)
    dormouse.json("scan")
    dormouse.json("facts", "vote", dormouse.json("facts", "add", "Svara på svenska.", "--user")["id"], "down")
    dormouse.run("dream", "preview", "--topic", "indent with tabs or spaces", "--persist")
    dormouse.run("memory", "dream", "--confirm")
    # Last, so that the latest decision can be undone without the memory folder.
    dormouse.json("findings", "resolve", dormouse.json("dream", "run", "deep")["findings"][0]["id"], "keep-newer")
    done = {question: dormouse.run(*question.split(), "--json") for question in QUESTIONS}
    with closing(sqlite3.connect(paths.database)) as database:
        name = Path(__file__).with_name(database.execute("SELECT version_num FROM alembic_version").fetchone()[0])
        database.execute("VACUUM INTO ?", [f"{name}.db"])
    answers = {question: json.loads(one.stdout) for question, one in done.items() if one.returncode == 0}
    name.with_suffix(".json").write_text(json.dumps(answers) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
