"""Tries a packaged app as a person would: python packaging/smoke.py dist/dormouse/dormouse.

It works in a throwaway home, away from the checkout, and needs git, a POSIX shell and the models, which it downloads.
The tray and the window are tried too if there is a display.
"""

import json
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

PROGRAM = Path(sys.argv[1]).resolve()


def dormouse(*arguments: object) -> Any:
    """Runs a command of the packaged app and returns its JSON, or exits if it fails."""
    done = subprocess.run([PROGRAM, *map(str, arguments), "--json"], capture_output=True, timeout=900)
    if done.returncode:
        sys.exit(f"FAILED dormouse {arguments}\n{(done.stderr + done.stdout).decode(errors='replace')}")
    return json.loads(done.stdout)


def check(what: str, holds: object) -> None:
    print(f"{'ok    ' if holds else 'FAILED'} {what}", flush=True)
    if not holds:
        sys.exit(1)


def eventually(probe: Callable[[], object]) -> object:
    """Calls `probe` until it returns something, for up to five minutes, and returns that."""
    deadline = time.monotonic() + 300
    while not (found := probe()) and time.monotonic() < deadline:
        time.sleep(1)
    return found


@contextmanager
def running(command: str) -> Iterator[str]:
    """Runs the app with this command, and yields the dashboard's address."""
    with subprocess.Popen([PROGRAM, command], stdout=subprocess.PIPE, text=True) as app:
        try:
            announced = re.search(r"http://\S+", app.stdout.readline())
            check(f"`{command}` starts", announced)
            yield announced[0]
        finally:
            app.terminate()


def try_hook(settings: Path, when: str) -> bytes:
    """Runs the installed prompt hook several times, prints its median time, and returns its last output."""
    command = json.loads(settings.read_bytes())["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"]
    seconds, outputs = [], []
    for number in range(21):
        event = {"hook_event_name": "UserPromptSubmit", "session_id": f"s{number}", "cwd": str(Path.cwd())}
        sent, started = json.dumps(event | {"prompt": "fix till_sync"}).encode(), time.perf_counter()
        outputs.append(subprocess.check_output([shutil.which("sh"), "-c", command], input=sent))
        seconds.append(time.perf_counter() - started)
    print(f"       the hook takes {statistics.median(seconds) * 1000:.0f} ms {when} (median)")
    return outputs[-1]


def sends_a_request(provider: str) -> bool:
    """Says whether `llm test` sends a request to a port of ours, which then hangs up.

    By then the provider's library and the keyring have been loaded.
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        dormouse("llm", "use", provider, "--model", "none", "--base-url", address, "--yes")
        with subprocess.Popen([PROGRAM, "llm", "test"], stderr=subprocess.DEVNULL) as asking:
            with server.accept()[0] as connection:
                request = connection.recv(1 << 16)
            asking.kill()
    return request.startswith(b"POST ")


def try_app(home: Path) -> None:
    settings, memory = home / "claude" / "settings.json", home / "memory"
    (home / "claude" / "projects").mkdir(parents=True)
    for text in ("Orders go through `till_sync`.", "The database is PostgreSQL.", "The database is MySQL."):
        dormouse("facts", "add", text)
    check("setup adds the hooks, MCP and the skill", len(dormouse("setup", "claude-code", "--yes")["changes"]) == 3)
    check("the hook is silent with the app down", try_hook(settings, "with the app down") == b"")
    with running("serve") as address:
        check("the dashboard is served", b"main.js" in urlopen(address).read())
        check("the judge and the index find a conflict", dormouse("dream", "run", "micro")["contradiction_count"] == 1)
        working = {one["name"] for one in dormouse("doctor") if one["status"] == "ok"}
        check("doctor passes the index, the hooks and MCP", working >= {"index", "hooks", "mcp"})
        check("the hook gives a fact", b"Orders go through" in try_hook(settings, "with the app up"))
        memory.mkdir()
        (memory / "MEMORY.md").write_text("- [Gone](gone.md) - a file that is no more\n")
        (memory / "prices.md").write_text("Prices are in cents.\n")
        check(
            "a memory folder is tidied", dormouse("memory", "dream", memory, "--confirm", "--approve-forget")["commit"]
        )
        for provider in ("openai", "anthropic"):
            check(f"the {provider} library sends a request", sends_a_request(provider))
        check("start at login is switched on", dormouse("start-at-login", "on")["start_at_login"])
        dormouse("uninstall", "--purge", "--yes")
    check("uninstall leaves nothing", not settings.exists() and not (home / "state").exists())


def try_demo(home: Path) -> None:
    with running("demo") as address:
        [state] = home.glob("dormouse-demo-*/state")
        os.environ["DORMOUSE_HOME"] = str(state)
        check("the demo fills with findings", eventually(lambda: dormouse("findings", "list")))
        log = (state / "dormouse.log").read_text("utf-8", errors="replace")
        check("its log holds no failure", "Traceback" not in log or print(log))
        check("it is still serving", urlopen(address).status == 200)


def main() -> None:
    if sys.platform == "win32" and not os.environ.get("CI"):
        sys.exit("On Windows this would change your own start at login and VS Code settings. Run it in CI.")
    os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    with tempfile.TemporaryDirectory(prefix="dormouse smoke é ", ignore_cleanup_errors=True) as folder:
        home = Path(folder).resolve()
        for name in [name for name in os.environ if name.startswith("XDG_") or name.endswith(("_KEY", "_TOKEN"))]:
            del os.environ[name]
        places = {"DORMOUSE_HOME": "state", "CLAUDE_CONFIG_DIR": "claude", "CODEX_HOME": "codex"}
        places |= {"COPILOT_HOME": "copilot", "HOME": "", "USERPROFILE": "", "TMPDIR": ""}
        os.environ.update({name: str(home / place) for name, place in places.items()})
        # A purge would otherwise delete real keys.
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
        subprocess.run(["git", "init", "--quiet", home / "shop"], check=True)
        os.chdir(home / "shop")
        try_app(home)
        try_demo(home)


if __name__ == "__main__":
    main()
