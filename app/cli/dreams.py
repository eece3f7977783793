"""The `dream` commands, which run dreams and show their reports."""

from app.cli import plans
from app.cli.client import connect, post_with_progress
from app.cli.options import AnyProject, AsJson, OneProject, command_group, folder
from app.cli.output import note, print_json, say
from app.cli.views import print_report
from app.domain.dreams import Depth

commands = command_group("Run dreams and read their reports.")


@commands.command()
def run(depth: Depth, project: OneProject = ".", as_json: AsJson = False) -> None:
    """Dream now, and wait for the report."""
    with connect() as client:
        report = post_with_progress(client, "/dreams", {"cycle_type": depth, "project": folder(project)})
    if as_json:
        print_json(report)
    else:
        print_report(report)


@commands.command()
def reports(project: AnyProject = None, as_json: AsJson = False) -> None:
    """Show the reports that have not faded away, newest first."""
    with connect() as client:
        current = client.get("/dreams/reports", project=folder(project))
    if as_json:
        print_json(current)
        return
    for report in current:
        print_report(report)
        say("")
    if not current:
        note("No reports from the last five days. Run `dormouse dream run standard`.")


for command in (plans.preview, plans.plans, plans.apply, plans.undo):
    commands.command()(command)
