"""The `facts enforce` command, which turns a fact into Claude Code permission rules."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

import typer

from app.cli.client import connect
from app.cli.file_edits import ask_and_write, show_changes, without_token
from app.cli.options import AnyProject, AsJson, Yes, folder
from app.cli.output import counted, day, note, print_json, print_table, say
from app.cli.views import View
from app.domain.errors import BadInput

_EFFECTS = {"ask": "will ask you first about", "deny": "will refuse"}


class Settings(StrEnum):
    """The choices of `--settings`."""

    LOCAL = "local"
    PROJECT = "project"
    USER = "user"


def enforce(
    fact_id: Annotated[int | None, typer.Argument(metavar="ID", min=1, help="Leave it out to list the offers.")] = None,
    deny: Annotated[bool, typer.Option("--deny", help="Refuse what matches, rather than ask you.")] = False,
    pattern: Annotated[
        list[str] | None, typer.Option(help="In place of those proposed, such as 'Bash(npm *)'. May be repeated.")
    ] = None,
    settings: Annotated[
        Settings | None, typer.Option(help="By default local, or user for a fact that holds in every project.")
    ] = None,
    project: AnyProject = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Have Claude Code itself stop a command or an edit that a fact bans."""
    if fact_id is None:
        if deny or pattern or settings or yes:
            raise BadInput("Give the ID of the fact to enforce.", "`dormouse facts enforce` lists them.")
        with connect() as client:
            _print_offers(client.get("/enforcement", project=folder(project)), as_json)
        return
    if project:
        raise BadInput("--project only narrows the list.", "A fact is enforced in the project that it belongs to.")
    route = f"/enforcement/{fact_id}"
    how = {"restriction": "deny" if deny else "ask", "patterns": pattern or None, "settings": settings}
    with connect() as client:
        planned = client.post(f"{route}/preview", how)
        _print_plan(planned, note if as_json else say)
        if planned["diffs"]:
            ask_and_write(client, route, how, planned, yes=yes, as_json=as_json)
            return
    show_changes(planned, as_json=as_json)
    if as_json:
        print_json(without_token(planned) | {"id": None})
    else:
        say("It is enforced there already. Nothing was changed.")


def _print_offers(offers: list[View], as_json: bool) -> None:
    if as_json:
        print_json(offers)
    elif offers:
        rows = (
            (
                one["fact_id"],
                one["text"].partition("\n")[0],
                "\n".join(one["patterns"]),
                "yes" if one["enforced_in"] else "no",
            )
            for one in offers
        )
        print_table(("id", "fact", "patterns", "enforced"), rows)
        note("`dormouse facts enforce ID` shows the change, and asks before it writes.", "dim")
    else:
        note("No active fact bans a command or a path outright.")


def _print_plan(planned: View, show: Callable[[str, str], None]) -> None:
    show(f"Claude Code {_EFFECTS[planned['restriction']]}:" if planned["diffs"] else "The patterns:", "bold")
    for pattern in planned["patterns"]:
        show(f"  {pattern}", "")
    for past in planned["past"]:
        recorded = counted(past["recorded"], f"recorded {past['noun']}")
        show(f"\nThat would have matched {past['matched']:,} of {recorded}.", "bold")
        for call in past["examples"]:
            show(f"  {day(call['at'])}  {call['text']}", "")
    show("", "")
