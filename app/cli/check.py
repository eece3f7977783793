"""The `check` command, which lints instruction files. It needs no app, and touches no state folder."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import check_formats
from app.cli.check_formats import visible
from app.cli.options import AsJson
from app.cli.output import counted, note, print_json, say
from app.cli.progress import progress_display
from app.cli.views import DIFF_COLOURS
from app.domain.errors import BadInput, DormouseError

if TYPE_CHECKING:
    from app.services.check.report import Report

FAULTS_FOUND, NOT_CHECKED = 1, 2


class Format(StrEnum):
    """How the faults are printed."""

    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def check(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A repository, or a folder in one.")] = ".",
    deep: Annotated[bool, typer.Option("--deep", help="Also find contradictions, with the models.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Apply the renames that are beyond doubt.")] = False,
    chosen: Annotated[Format | None, typer.Option("--format", help="How to print; text by default.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check CLAUDE.md, AGENTS.md and the other instruction files. Exits 1 on a fault, and 2 if it cannot check."""
    try:
        if as_json and chosen not in (None, Format.JSON):
            raise BadInput(f"--json and --format {chosen} ask for different things.", "Give one of them.")
        report = _checked(folder, fix=fix, deep=deep)
    # The usual handler would exit 1, which means a fault, and write a log.
    except Exception as error:
        expected = isinstance(error, DormouseError | OSError)
        note(visible(str(error) if expected else f"The check hit an unexpected error: {error!r}."), "red")
        raise typer.Exit(NOT_CHECKED) from error
    _print(report, Format.JSON if as_json else chosen or Format.TEXT)
    if report.faults:
        raise typer.Exit(FAULTS_FOUND)


def _checked(folder: str, *, fix: bool, deep: bool) -> "Report":
    # Imported here, so that the other commands start quickly.
    from app.services.check import report

    if not deep:
        return report.check(Path(folder), fix=fix)
    with progress_display() as show:
        return report.check(
            Path(folder),
            fix=fix,
            deep=True,
            on_progress=lambda label, done, total: show([{"label": label, "done": done, "total": total}]),
        )


def _print(report: "Report", chosen: Format) -> None:
    show = say if chosen is Format.TEXT else note
    for one in report.fixes:
        name = visible(report.name(one.file))
        show(f"--- {name}\n+++ {name}", "bold")
        for line in one.diff.split("\n"):
            show(visible(line), DIFF_COLOURS.get(line[:1], ""))
    if chosen in (Format.JSON, Format.SARIF):
        print_json(check_formats.as_json(report) if chosen is Format.JSON else check_formats.as_sarif(report))
    else:
        for line in check_formats.as_text(report) if chosen is Format.TEXT else check_formats.as_annotations(report):
            print(line, flush=True)
    for warning in report.warnings if chosen is not Format.GITHUB else ():
        note(visible(warning), "yellow")
    if chosen is Format.TEXT:
        note(_summary(report))


def _summary(report: "Report") -> str:
    if not (report.checked or report.faults or report.warnings):
        return "There is no instruction file to check."
    found = counted(len(report.faults), "fault") if report.faults else "No faults"
    summary = f"{found} in {counted(report.checked, 'instruction file')}."
    if report.fixes:
        return f"Fixed {counted(len(report.fixes), 'file')}. {summary}"
    fixable = sum(any(one.replacement for one in fault.references) for fault in report.faults)
    return f"{summary} --fix can mend {counted(fixable, 'line')}." if fixable else summary
