"""The manual's commands: those with output are run against the demo, and the others are parsed."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import typer

from app.cli.main import cli
from tests.support.command import PROGRAM
from tests.support.system import program

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Dates, times, scores and the hashes of commits differ from run to run.
VARYING = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d)?|\b[01]\.\d\d\b|(?<=commit )[0-9a-f]{7}")


def blocks(language):
    for page in PAGES:
        for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
            yield page.name, block


def lines_of(text):
    return [VARYING.sub("#", " ".join(line.split())).replace("\\", "/") for line in text.splitlines() if line.strip()]


def first_missing(shown, printed):
    """Each line that is shown must have been printed, in that order. An ellipsis stands for anything."""
    rest = iter(lines_of(printed))
    for line in lines_of(shown):
        pattern = re.compile(".*".join(map(re.escape, line.split("…"))))
        if not any(map(pattern.fullmatch, rest)):
            return line
    return None


def test_each_example_prints_what_the_manual_shows(dormouse, models):
    program("git")
    faults, examples = [], 0
    with dormouse.resident("demo") as demo:
        assert "history is in" in demo.stdout.readline()
        home, folder = (word.strip("'") for word in re.findall(r"(?:HOME ?= ?|cd )([^;\n]+)", demo.stdout.readline()))
        for page, block in blocks("console"):
            for example in block.split("$ dormouse ")[1:]:
                command, _, shown = example.partition("\n")
                printed = subprocess.run(
                    [PROGRAM, *shlex.split(command)],
                    cwd=folder,
                    env=os.environ | {"DORMOUSE_HOME": home, "COLUMNS": "300"},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                ).stdout
                examples += 1
                if line := first_missing(shown, printed):
                    faults.append(f"{page}: `{command}` did not print “{line}”, but:\n{printed}")
    assert examples > 20
    assert not faults, "\n".join(faults)


def test_every_other_command_is_one_that_dormouse_takes(home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "old.db").touch()
    typed = [line for _, block in blocks("sh") for line in block.splitlines() if line.startswith("dormouse ")]
    assert len(typed) > 20
    for line in typed:
        command, words = typer.main.get_command(cli), shlex.split(line, comments=True)[1:]
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        # It raises on an unknown option, a missing argument or a wrong value, and runs nothing.
        command.make_context(line, words).close()
