"""The `fixes` command, which shows what cured an error before."""

from app.cli.client import asking_about_history
from app.cli.options import AsJson, OneProject, folder
from app.cli.output import note, print_json, say


def fixes(text: str, project: OneProject = ".", as_json: AsJson = False) -> None:
    """Show what the agent would be told on meeting this error: how it was fixed before."""
    with asking_about_history() as client:
        found = client.post("/fixes", {"text": text, "project": folder(project)})
    if as_json:
        print_json(found)
    elif found:
        say("\n\n".join(fix["text"] for fix in found))
    else:
        note("No fix for this error is on record in this project.")
