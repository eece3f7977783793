import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ISOLATED = ["unshare", "--net", *([] if sys.platform == "linux" and os.geteuid() == 0 else ["--map-root-user"])]


def test_a_rule_said_in_one_session_reaches_the_next(models):
    play("scenario")


def test_a_failed_command_is_told_what_cured_it_before(models):
    play("failed_command")


def test_the_client_serves_as_a_language_model_and_nothing_more(models):
    play("as_model")


def test_an_enforced_rule_stops_the_command_without_dormouse(models):
    play("enforced")


def play(module):
    """Everything runs where only loopback exists, which also shows that the app needs no network."""
    programs = list(ROOT.glob("build/claude-code/node_modules/@anthropic-ai/claude-code-linux-*/claude"))
    if not programs:
        pytest.skip("needs Claude Code in build/claude-code, where .ci/run installs it")
    if not all(map(shutil.which, ("tmux", "ip", "unshare"))) or subprocess.call([*ISOLATED, "true"]):
        pytest.skip("needs tmux, ip and a network namespace")
    scenario = [
        *ISOLATED,
        sys.executable,
        "-m",
        f"tests.real_client.{module}",
        min(programs, key=lambda path: len(str(path))),
    ]
    done = subprocess.run(scenario, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
