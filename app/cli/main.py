"""Puts all commands together as the `dormouse` program."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from app.cli import (
    capture,
    check,
    config,
    conversations,
    doctor,
    dreams,
    enforcing,
    facts,
    findings,
    fixes,
    llm,
    memory,
    monologue,
    recall,
    resident,
    safekeeping,
    search,
    setup,
    system,
)
from app.cli.examples import add_examples
from app.cli.failures import failures_explained
from app.cli.output import say
from app.system.heap import during_start
from app.system.program import restart_in_utf8

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def main(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Keeps a coding agent's memory honest. With no command, starts the tray app or opens the running one."""
    if show_version:
        from importlib.metadata import version

        say(f"dormouse {version('dormouse')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        resident.start()


def _section(title: str, *commands: Callable[..., None], **groups: typer.Typer) -> None:
    """Adds commands, and groups of commands, under one heading of --help."""
    for command in commands:
        cli.command(rich_help_panel=title)(command)
    for name, group in groups.items():
        cli.add_typer(group, name=name, rich_help_panel=title)


_section(
    "Every day",
    *(search.search, fixes.fixes, monologue.working_memory, check.check, findings.undo),
    session=conversations.commands,
    findings=findings.commands,
    facts=facts.commands,
    dream=dreams.commands,
    memory=memory.commands,
)
_section("Getting started", resident.demo, capture.scan, setup.setup, doctor.doctor)
_section("What it has seen", capture.projects, capture.sessions, recall.recall, monologue.monologue)
_section("Notifications", monologue.save_rule, monologue.snooze, monologue.mute, monologue.unmute)
_section(
    "Privacy and backups",
    *(capture.pause, capture.resume, capture.switch, safekeeping.backup, safekeeping.restore),
    forget=safekeeping.forget_commands,
)
_section(
    "Running and settings",
    *(resident.serve, recall.mcp, doctor.models, system.start_at_login, system.quit, system.uninstall),
    config=config.commands,
    llm=llm.commands,
)
facts.commands.command()(recall.diff)
facts.commands.command()(enforcing.enforce)
facts.commands.command()(safekeeping.forget)
add_examples(cli)


def run() -> None:
    """Runs the command line. This is the program's entry point."""
    restart_in_utf8()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console on Windows takes UTF-8 already, but a pipe would get the ANSI code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")
    during_start()
    with failures_explained():
        cli(prog_name="dormouse")
