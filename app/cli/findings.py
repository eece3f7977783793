"""The `findings` commands, and `undo`, which takes a decision back."""

from typing import Annotated

import typer

from app.cli.client import connect, warn_if_history_unread
from app.cli.file_edits import preview_and_write
from app.cli.options import AnyProject, AsJson, Identifier, Yes, command_group, folder
from app.cli.output import counted, note, print_json, say
from app.cli.views import View, print_decision, print_finding
from app.domain.findings import Resolution

commands = command_group("See and decide what dreams found.")


@commands.command("list")
def list_findings(project: AnyProject = None, as_json: AsJson = False) -> None:
    """List open findings, best first."""
    with connect() as client:
        findings = client.get("/findings", project=folder(project))
        unwritten = [] if as_json else client.get("/findings/unwritten", project=folder(project))
        status = client.get("/status", project=folder(project))
    warn_if_history_unread(status)
    if as_json:
        print_json(findings)
    else:
        for finding in findings:
            print_finding(finding)
            say(f"  dormouse findings resolve {finding['id']} {_choices(finding)}\n", "dim")
        for finding in unwritten:
            print_finding(finding)
            say("  The agent still reads the line that lost.", "yellow")
            say(f"  To mend it: dormouse findings resolve {finding['id']} {finding['resolution']} --edit-file\n", "dim")
    if unjudged := status["unjudged_facts"]:
        next_step = "One is running now." if status["pulse"]["dreaming"] else "Run `dormouse dream run deep`."
        note(f"No dream has judged {counted(unjudged, 'fact')} yet. {next_step}")
    elif not findings:
        note("No open findings.")


def _choices(finding: View) -> str:
    """Returns the usual ways to decide a finding, as `resolve` takes them."""
    if finding["replacement"]:
        return "edit --edit-file (or dismiss)"
    if finding["file"]:
        return "dismiss" if finding["kind"] == "overflow" else "edit --edit-file --text LINE (or retire, dismiss)"
    others = "keep-older, both-hold, dismiss"
    return f"keep-newer (or {others})" if len(finding["facts"]) > 1 else "dismiss (or retire)"


@commands.command()
def resolve(
    finding_id: Identifier,
    resolution: Resolution,
    text: Annotated[
        str,
        typer.Option(help="For edit or --edit-file, the new wording. For both-hold, where one of them holds."),
    ] = "",
    fact: Annotated[int | None, typer.Option(help="The fact that --text is for, if not the newer.")] = None,
    edit_file: Annotated[
        bool, typer.Option("--edit-file", help="Also change the line in its file, now or for an earlier decision.")
    ] = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Decide a finding. The same pair is not raised again."""
    with connect() as client:
        choice = {"resolution": resolution, "text": text, "fact_id": fact}
        if edit_file:
            preview_and_write(client, f"/findings/{finding_id}/edit-file", choice, yes=yes, as_json=as_json)
            return
        decision = client.post(f"/findings/{finding_id}/resolve", choice)
        unwritten = client.get("/findings/unwritten")
    print_decision(decision, as_json)
    if any(finding["id"] == finding_id for finding in unwritten):
        note(f"To change the file too: dormouse findings resolve {finding_id} {resolution} --edit-file", "dim")


def undo(
    decision_id: Annotated[int | None, typer.Argument(metavar="[ID]", min=1)] = None, as_json: AsJson = False
) -> None:
    """Take back your latest decision, or the one with this id, and say what it was."""
    with connect() as client:
        print_decision(client.post(f"/decisions/{decision_id or 'latest'}/undo"), as_json)
