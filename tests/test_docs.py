import re
from pathlib import Path

import typer

from app.cli.main import cli
from app.cli.output import as_typed
from app.engines.text import FENCED_CODE
from app.system.settings import Settings

ROOT = Path(__file__).parents[1]
COMMANDS = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def commands(group, prefix="dormouse"):
    for name, command in group.commands.items():
        yield from (
            commands(command, f"{prefix} {name}") if hasattr(command, "commands") else [(f"{prefix} {name}", command)]
        )


def test_every_command_and_option_is_documented_and_no_other():
    real = {
        name: {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        for name, command in commands(typer.main.get_command(cli))
    }
    documented = {
        re.match(r"dormouse(?: [a-z][a-z-]*\b(?!\\))+", usage)[0]: set(re.findall(r"--[a-z-]+", usage))
        for usage in re.findall(r"`(dormouse [^`]+)`", COMMANDS)
    }
    assert documented == {name: options - {"--json", "--project"} for name, options in real.items()}


def test_help_puts_the_daily_commands_first_and_every_command_under_a_heading(dormouse):
    headings = re.findall(r"^\W+ ([A-Z][a-z ]+) [─-]{5}", said := dormouse.run("--help").stdout, re.MULTILINE)
    assert (headings[:2], "Commands" in headings) == (["Options", "Every day"], False)
    assert said.index(" search ") < said.index("Getting started") < said.index(" serve ")


def test_every_setting_is_documented_with_its_default():
    documented = dict(re.findall(r"^\| `(\w+\.\w+)` \| *([^|]*?) *\|", COMMANDS, re.MULTILINE))
    assert documented == {key: as_typed(value) for key, value in Settings().flat().items()}


def test_links_between_pages_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        prose = FENCED_CODE.sub("", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or f"# {anchor}\n".replace("-", " ") in target.read_text(encoding="utf-8").lower()
