"""Run by test_real_client.py inside a network namespace: python -m tests.real_client.failed_command PROGRAM."""

import json
import subprocess
import sys
from pathlib import Path

from app.engines.recall.packing import FIXES_HEADING, SEARCH_LINE
from app.system.paths import Paths
from tests.real_client.client import ClaudeCode, raise_loopback
from tests.real_client.scripted_api import ScriptedApi
from tests.support.agents import ClaudeSession
from tests.support.clock import MovableClock
from tests.support.command import Command

ERROR = "fatal: ledger_schema is two versions behind"
CAUSE = "It fails because the ledger was never migrated."
ALLOWED = ("--allowedTools", "Bash")


def bash(command):
    return f"CALL Bash {json.dumps({'command': command})}"


def main(program):
    raise_loopback()
    home, api = Path.home(), ScriptedApi()
    shop = home / "code" / "shop"
    subprocess.run(["git", "init", "--quiet", shop], check=True)
    (shop / "till.sh").write_text(f"echo '{ERROR}' >&2; exit 3")
    claude, dormouse = ClaudeCode(program, home, api, [shop]), Command(shop)
    past = ClaudeSession(Paths.from_environment(), shop, MovableClock())
    past.user("start the till")
    past.run("sh till.sh", ERROR, code=3)
    past.assistant(CAUSE)
    past.run("sh migrate.sh")
    past.run("sh till.sh")

    dormouse.json("setup", "claude-code", "--yes")
    calls = log_calls_to_our_hooks(home)
    with dormouse.resident("serve"):
        dormouse.json("scan")
        [fix] = dormouse.json("fixes", ERROR)
        quote = json.dumps(f"{FIXES_HEADING}\n{fix['text']}")[1:-1]
        assert CAUSE in quote

        for command, options in [("sh till.sh | cat", ALLOWED), ("sh till.sh", ())]:
            sent = claude.print_run(shop, bash(command), *options)
            assert (SEARCH_LINE in sent, ERROR in sent, CAUSE in sent) == (True, bool(options), False)
        assert "Tool" not in calls.read_text(), "a call that succeeded, or was refused, ran a hook"

        assert claude.print_run(shop, bash("sh till.sh"), *ALLOWED).count(quote) == 1
        assert calls.read_text().split().count("PostToolUseFailure") == 1
        assert claude.print_run(shop, f"why this?\n{ERROR}").count(quote) == 1

        results = [line for file in past.file.parent.glob("*.jsonl") for line in file.read_text().splitlines()]
        said = [line for line in results if json.loads(line)["type"] == "user"]
        assert "From Dormouse" not in "".join(said), "our own words would be read back as the command's"

    sent = claude.print_run(shop, bash("sh till.sh"), *ALLOWED)
    assert (ERROR in sent, "From Dormouse" in sent) == (True, False)


def log_calls_to_our_hooks(home):
    """Puts a handler that notes its event beside each of ours, under the same matcher."""
    file, calls = home / "claude" / "settings.json", home / "calls"
    settings = json.loads(file.read_text())
    for event, groups in settings["hooks"].items():
        groups[0]["hooks"].append({"type": "command", "command": f"echo {event} >> {calls}"})
    file.write_text(json.dumps(settings))
    return calls


if __name__ == "__main__":
    main(sys.argv[1])
