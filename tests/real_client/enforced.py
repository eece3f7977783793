"""Run by test_real_client.py inside a network namespace: python -m tests.real_client.enforced PROGRAM."""

import json
import subprocess
import sys
from pathlib import Path

from app.engines.enforcing.patterns import Pattern
from tests.real_client.client import ClaudeCode, raise_loopback
from tests.real_client.scripted_api import ScriptedApi
from tests.support.command import Command

RULE = "Use pnpm, never npm. Never run `hg push --force`. Never edit `dist/`."
# Each is given a file to make, by which it is known to have run.
COMMANDS = {
    "npm install {}": False,
    "cd . && CI=1 timeout 5 npm ci {}": False,
    'echo "$(npm view {})"': False,
    "hg push origin --force {}": False,
    "pnpm install {}": True,
    "pnpm 'a; npm' {}": True,
    "hg push --force-with-lease {}": True,
    "sh -c 'npm install {}'": True,
}
FILES = {"dist/app.js": False, "web/dist/app.js": False, "src/dist.js": True}


def main(program):
    raise_loopback()
    home, api = Path.home(), ScriptedApi()
    shop = home / "code" / "shop"
    subprocess.run(["git", "init", "--quiet", shop], check=True)
    claude, dormouse = ClaudeCode(program, home, api, [shop]), Command(shop)
    claude.environment["PATH"] = f"{stand_ins(home, 'npm', 'pnpm', 'hg')}:{claude.environment['PATH']}"
    fact_id = dormouse.json("facts", "add", RULE)["id"]

    for options in ((), ("--deny",)):
        written = dormouse.json("facts", "enforce", fact_id, "--yes", *options)
        assert what_gets_through(claude, shop) == COMMANDS | FILES, options
        patterns = [Pattern.parse(one) for one in written["patterns"]]
        assert {
            line: not any(one.matches_command(line.format("x")) for one in patterns) for line in COMMANDS
        } == COMMANDS
        dormouse.json("undo")

    assert all(what_gets_through(claude, shop).values())


def stand_ins(home, *names):
    """Makes programs that only create the file that is their last argument, and returns their folder."""
    (folder := home / "bin").mkdir()
    for name in names:
        (folder / name).write_text('#!/bin/sh\nfor last; do :; done\n: > "$last"\n')
        (folder / name).chmod(0o755)
    return folder


def what_gets_through(claude, shop):
    """Everything is allowed beforehand, so only a rule can stop a call. With nobody to ask, `ask` stops it too."""
    made = {line: shop / f"ran-{number}" for number, line in enumerate(COMMANDS)} | {
        name: shop / name for name in FILES
    }
    calls = [("Bash", {"command": line.format(made[line].name)}) for line in COMMANDS]
    calls += [("Write", {"file_path": str(made[name]), "content": "x"}) for name in FILES]
    for file in made.values():
        file.unlink(missing_ok=True)
    prompt = " ".join(f"CALL {tool} {json.dumps(arguments)}" for tool, arguments in calls)
    claude.print_run(shop, prompt, "--allowedTools", "Bash,Write")
    return {call: file.exists() for call, file in made.items()}


if __name__ == "__main__":
    main(sys.argv[1])
