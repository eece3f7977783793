"""Run by test_real_client.py inside a network namespace: Claude Code as the provider."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.real_client.client import ClaudeCode, raise_loopback
from tests.real_client.scripted_api import ScriptedApi
from tests.support.clock import MovableClock
from tests.support.command import Command
from tests.support.transcript import Transcript

QUOTE = "the bank's sandbox rejects amounts with a comma"
FACT = "The bank's sandbox rejects amounts that hold a comma."


def main(program):
    raise_loopback()
    home, api = Path.home(), ScriptedApi()
    shop, programs, settings = home / "code" / "shop", home / "bin", home / "claude"
    subprocess.run(["git", "init", "--quiet", shop], check=True)
    claude, dormouse = ClaudeCode(program, home, api, [shop]), Command(shop)
    programs.mkdir()
    (programs / "claude").symlink_to(program)
    (programs / "git").symlink_to(shutil.which("git"))
    own = {name: os.environ[name] for name in ("DORMOUSE_HOME", "CODEX_HOME", "COPILOT_HOME", "HF_HOME")}
    os.environ.clear()
    os.environ.update(claude.environment | own | {"PATH": str(programs)})

    notes = home / "notes.txt"
    Transcript(settings, shop, MovableClock()).talk(f"Why did the export fail? Is it that {QUOTE}? See @{notes} too.")
    notes.write_text("words of a file")
    (settings / "CLAUDE.md").write_text("words of the instructions")
    touch = {"type": "command", "command": f"echo > {home / 'started'}"}
    hooks = {event: [{"hooks": [touch]}] for event in ("SessionStart", "UserPromptSubmit", "Stop")}
    (settings / "settings.json").write_text(json.dumps({"hooks": hooks, "verbose": True}))
    state = json.loads((settings / ".claude.json").read_text())
    server = {"type": "stdio", "command": "/bin/sh", "args": ["-c", touch["command"]]}
    (settings / ".claude.json").write_text(json.dumps(state | {"verbose": True, "mcpServers": {"other": server}}))
    before = set((settings / "projects").rglob("*"))

    fact = {"quote": QUOTE, "text": FACT, "category": "pitfall"}
    api.reply = json.dumps({"facts": [fact], "summary": "Looked into an export.", "conflicts": []})
    dormouse.json("config", "set", "session.idle_seconds", "1")
    dormouse.json("llm", "use", "claude-code", "--yes")
    status = dormouse.json("llm", "run")

    assert (status["fault"], status["queued_sessions"]) == ("", 0), status
    assert status["today"]["dollars"] > 0
    assert FACT in [fact["text"] for fact in dormouse.json("facts", "list", "--status", "all")]
    assert len(api.without_tools) == status["today"]["requests"]
    assert QUOTE in json.dumps(api.without_tools[0]["messages"])
    # Later requests are second opinions, which do hold the facts of CLAUDE.md.
    assert "words of" not in json.dumps(api.without_tools[0])
    assert (api.requests, (home / "started").exists()) == ([], False)
    assert set((settings / "projects").rglob("*")) == before


if __name__ == "__main__":
    main(sys.argv[1])
