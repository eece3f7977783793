"""Makes a store whose notes were read as rendered Markdown: python -m tests.stores.make_rendered PROGRAM /tmp/dev

The program is a version with store format 0003 to 0006.
"""

import gzip
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from app.system.paths import Paths
from tests.support.clock import MovableClock
from tests.support.command import Command
from tests.support.memory import write_memory
from tests.support.transcript import Transcript

INSTRUCTIONS = """# Shop

## The __main__ module
- Every package needs an __init__.py that exports its names.
- **Always** indent with tabs.
- **Never** indent with tabs.
- Read [the guide](https://example.com/guide) before a release.
- The vault's password is in __secret__.txt on [the share](https://example.com/share).
- Build with ~~make~~ just, from C:\\shop\\_tools &amp; nowhere else.

## Money
- Prices are kept in cents, see [pricing](https://example.com/prices).
- Prices are kept in euros, see [pricing](https://example.com/prices).

| Command | Purpose |
|---|---|
| `just check` | Runs the linters |
"""
SHARED = (
    "## The __main__ module\n- Always indent with *tabs*.\n"
    "- Read [the guide](https://example.com/guide) before a release.\n"
)
MEMORY = {
    "MEMORY.md": "- [Carts](cart_rules.md)\n- [Staff](staff.md)\n- [Hosts](hosts.md)\n",
    "cart_rules.md": (
        "---\nname: cart_rules\ndescription: Carts expire since ticket #412 was fixed\n---\n"
        "## Details\nThe job is in jobs/__main__.py.\n"
    ),
    "staff.md": (
        "---\nname: staff_pay\ndescription: What each of the staff is paid #private\n---\n"
        "Ana is paid by the __weekly__.csv sheet.\n\n| Who | Pay |\n|---|---|\n| Ana | 4,100 a month |\n"
    ),
    "hosts.md": (
        "---\nname: hosts\ndescription: Where the shop runs\n---\n"
        "The vault's password is in __secret__.txt on [the share](https://example.com/share).\n"
    ),
}
# Added after the note in hosts.md has lost its forgotten line.
LATER = "\nThe web host runs site/__init__.py.\n"


def edited_off_the_record(text):
    return text.replace("/guide)", "/hush-hush)") + "\n- The merger with __Acme__ closes in May.\n"


def main(program, home):
    os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    folders = {"HOME": "", "DORMOUSE_HOME": "state", "CLAUDE_CONFIG_DIR": ".claude"}
    folders |= {"CODEX_HOME": ".codex", "COPILOT_HOME": ".copilot"}
    os.environ |= {name: str(home / folder) for name, folder in folders.items()}
    paths, repo = Paths.from_environment(), home / "shop"
    repo.mkdir(parents=True)
    (repo / "CLAUDE.md").write_text(INSTRUCTIONS)
    (repo / "AGENTS.md").write_text(SHARED)
    memory = write_memory(paths, repo, MEMORY)
    Transcript(paths.claude, repo, MovableClock()).talk("Hello.", "Hello.")
    dormouse = Command(repo, program)
    dormouse.json("scan")

    def fact(start):
        return next(one["id"] for one in dormouse.json("facts", "list") if one["text"].startswith(start))

    dormouse.json("facts", "add", "Deploy **only** from main.")
    dormouse.json("facts", "vote", fact("Every package"), "up")
    for start in ("The vault", "What each"):
        dormouse.json("facts", "forget", fact(start), "--yes")
    (memory / "hosts.md").write_text(MEMORY["hosts.md"] + LATER)
    dormouse.json("scan")
    for finding in dormouse.json("dream", "run", "deep")["findings"]:
        dormouse.json("findings", "resolve", finding["id"], "dismiss")
    dormouse.json("facts", "reject", fact("Build with"))
    with closing(sqlite3.connect(paths.database)) as database:
        version = database.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    if version >= "0005":
        dormouse.json("pause")
        (repo / "AGENTS.md").write_text(edited_off_the_record(SHARED))
        (repo / "CLAUDE.md").write_text(edited_off_the_record(INSTRUCTIONS))
        dormouse.json("resume")
        dormouse.json("scan")
    with closing(sqlite3.connect(paths.database)) as database:
        database.execute("VACUUM INTO ?", [str(home / "copy.db")])
    stored = Path(__file__).with_name("rendered") / f"{version}.db.gz"
    stored.write_bytes(gzip.compress((home / "copy.db").read_bytes(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
