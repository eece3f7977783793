"""Run by test_real_client.py inside a network namespace: python -m tests.real_client.scenario PROGRAM."""

import json
import subprocess
import sys
from pathlib import Path

from tests.real_client.client import ClaudeCode, raise_loopback
from tests.real_client.scripted_api import ScriptedApi
from tests.support.command import Command, eventually

RULE = "invoice totals are stored as integer cents."
TASK = "add a surcharge to the invoice total"


def main(program):
    raise_loopback()
    home, api = Path.home(), ScriptedApi()
    shop, other = home / "code" / "shop", home / "code" / "other"
    for folder in (shop, other):
        subprocess.run(["git", "init", "--quiet", folder], check=True)
    (shop / "steps.py").write_text(
        "".join(f"def step_{number}():\n    return 'body {number}'\n\n" for number in range(150))
    )
    claude, dormouse = ClaudeCode(program, home, api, [shop, other]), Command(shop)
    read_steps = f"CALL Read {json.dumps({'file_path': str(shop / 'steps.py')})}"
    dormouse.json("config", "set", "tool_guard.enabled", "true")

    with dormouse.resident("serve"):
        sent, _ = claude.converse(shop, f"Remember that {RULE} {read_steps}")
        assert "body 149" in sent
        [captured] = eventually(lambda: dormouse.json("facts", "list"))
        assert captured["text"].startswith(RULE)

        dormouse.json("setup", "claude-code", "--yes")
        sent, screen = claude.converse(shop, TASK)
        assert sent.count(RULE) == 1
        assert "hook" not in screen
        diff = dormouse.json("facts", "diff", "--last-session")
        assert RULE in "".join(injection["text"] for injection in diff["injected"])
        assert RULE not in claude.print_run(other, TASK)

        dormouse.json("scan")
        [relearned] = dormouse.json("facts", "list", "--status", "all", "--search", "cents")
        assert (relearned["evidence"], relearned["sessions"]) == (captured["evidence"], 1)

        search = "mcp__dormouse__memory_search"
        claude.print_run(shop, f'CALL {search} {{"query": "money"}}', "--allowedTools", search)
        assert RULE in json.dumps(
            [block for block in api.requests[-1]["messages"] if "tool_result" in json.dumps(block)]
        )

        outlined = claude.print_run(shop, read_steps)
        assert ("448: def step_149():" in outlined, "body 149" in outlined) == (True, False)

    sent, screen = claude.converse(shop, TASK)
    assert (TASK in sent, "From Dormouse" in sent, "hook" in screen) == (True, False, False)


if __name__ == "__main__":
    main(sys.argv[1])
