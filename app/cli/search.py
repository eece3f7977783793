"""The command that searches conversations and facts."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import typer

from app.cli.client import asking_about_history, post_with_progress
from app.cli.options import AsJson, folder
from app.cli.output import console, counted, day, note, plain, print_json, say
from app.domain.errors import BadInput

SHOWN = 5
FACTS_SHOWN = 3
SPEAKERS = {"user": "You", "assistant": "The assistant", "tool": "A command"}


class Who(StrEnum):
    """Who can have spoken in a conversation."""

    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"


def _a_day(description: str) -> Any:
    return typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=description)


def search(
    text: str,
    project: Annotated[str | None, typer.Option(metavar="DIR", help="Any folder of the project, if not this.")] = None,
    all_projects: Annotated[bool, typer.Option("--all-projects", help="Search every project.")] = False,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="claude-code, codex or copilot.")] = None,
    speaker: Annotated[Who | None, typer.Option(help="Only what you, the assistant or a command said.")] = None,
    since: Annotated[datetime | None, _a_day("From this day on.")] = None,
    until: Annotated[datetime | None, _a_day("Up to the end of this day.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, max=100, help="How many results to show.")] = None,
    as_json: AsJson = False,
) -> None:
    """Search past conversations and facts, by meaning and by keyword."""
    if project and all_projects:
        raise BadInput("--project and --all-projects rule each other out.")
    body = {"text": text, "project": folder(project or "."), "all_projects": all_projects}
    days = {"since": since and str(since.date()), "until": until and str(until.date())}
    with asking_about_history() as client:
        found = post_with_progress(client, "/search", body | days | {"agent": agent, "speaker": speaker}, limit=limit)
    if found["warning"]:
        note(found["warning"], "yellow")
    elif found["unindexed"]:
        waiting = counted(found["unindexed"], "passage")
        note(f"{waiting} can so far be found by keyword only. `dormouse scan` waits until all are indexed.", "yellow")
    if as_json:
        print_json(found)
    elif any(found[part] for part in ("passages", "facts", "sessions", "untrusted_output")):
        _show(found, limit, all_projects)
    else:
        note("Nothing was found." + ("" if all_projects else " --all-projects searches the other projects too."))


def _show(found: dict[str, Any], limit: int | None, all_projects: bool) -> None:
    passages = found["passages"][: limit or SHOWN]
    for passage in passages:
        _show_passage(passage, found["words"])
    for fact in found["facts"][: limit or FACTS_SHOWN if passages else None]:
        where = f", in {fact['project']}" if all_projects and fact["project"] else ""
        say(f"Fact {fact['id']} ({fact['status']}{where}): {fact['text']}")
        for rival in fact["in_conflict_with"]:
            say(f"  in conflict with fact {rival['id']} of {day(rival['stated_at'])}: {rival['text']}", "yellow")
    for session in () if passages else found["sessions"]:
        say(f"Session {session['id'][:8]}, {day(session['last_turn_at'])}: {session['summary']}")
    for output in found["untrusted_output"]:
        say(f"Untrusted tool output, {day(output['at'])}: {output['subject']}")
        say(output["excerpt"], "dim")


def _show_passage(passage: dict[str, Any], words: list[str]) -> None:
    branch = "" if passage["branch"] in ("", "HEAD") else f" ({passage['branch']})"
    speaker = "A commit" if passage["kind"] == "commit" else SPEAKERS[passage["speaker"]]
    say(f"{day(passage['at'])}  {speaker}, in {passage['project']}{branch}", "bold")
    if passage["asked"]:
        say(_indented(f"Asked: {passage['asked']}"), "dim")
    quoted = plain(_indented(passage["text"]))
    for word in words:
        quoted.highlight_regex(rf"(?i)\b{word}\w*", "bold yellow")
    console().print(quoted, soft_wrap=True)
    say(f"  dormouse session show {passage['session_id']} --around {passage['message_id']}\n", "dim")


def _indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.splitlines() if line.strip())
