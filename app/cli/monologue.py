"""Commands that show the monologue and the working memory, and that quiet notifications."""

from typing import Annotated

import typer

from app.cli.client import asking_about_history, connect
from app.cli.options import AnyProject, AsJson, Identifier, OneProject, folder
from app.cli.output import counted, day, note, print_json, print_result, say
from app.cli.views import print_new_fact
from app.domain.monologue import MAX_SNOOZE_MINUTES, Rule


def monologue(project: AnyProject = None, as_json: AsJson = False) -> None:
    """List what the monologue noticed, newest first, whether or not it interrupted you."""
    with connect() as client:
        found = client.get("/monologue", project=folder(project))
    if as_json:
        print_json(found)
        return
    for one in found:
        say(f"Suggestion {one['id']}: {one['title']} (priority {one['priority']})", "bold")
        say(f"  “{one['quote']}”\n  {one['reason']}")
        outcome = "Notified." if one["notified"] else one["held_back"]
        say(f"  {day(one['at'])}, {one['project']}, session {one['session_id'][:8]}. {outcome}\n", "dim")
    if not found:
        note("The monologue has had nothing to say.")


def working_memory(project: OneProject = ".", as_json: AsJson = False) -> None:
    """Show where work on a project stands: goals, open questions and a brief."""
    with asking_about_history() as client:
        memory = client.get("/working-memory", project=folder(project))
    if as_json:
        print_json(memory)
    elif memory["brief"]:
        say(memory["brief"])
        if memory["entities"]:
            say(f"\nUnder discussion: {', '.join(memory['entities'])}")
    else:
        note("Nothing is left open from the last two weeks.")


def save_rule(
    suggestion_id: Identifier,
    text: Annotated[str, typer.Option(help="The rule's wording, if not the correction's own.")] = "",
    as_json: AsJson = False,
) -> None:
    """Save a repeated correction as an active fact."""
    with connect() as client:
        fact = client.post(f"/monologue/{suggestion_id}/save", {"text": text})
    print_new_fact(fact, as_json)
    if not as_json:
        say(f"To take this back: dormouse undo {fact['decision_id']}", "dim")


def snooze(
    minutes: Annotated[int, typer.Argument(min=0, max=MAX_SNOOZE_MINUTES)] = 60, as_json: AsJson = False
) -> None:
    """Send no notification for a while; 0 ends a snooze. Capture goes on."""
    message = f"Snoozed for {counted(minutes, 'minute')}." if minutes else "The snooze has ended."
    _put("/snooze", {"minutes": minutes}, message, as_json)


def mute(rule: Rule, as_json: AsJson = False) -> None:
    """Stop one rule's notifications. Its suggestions are still logged."""
    _put("/mute", {"rule": rule, "muted": True}, f"Muted {rule}.", as_json)


def unmute(rule: Rule, as_json: AsJson = False) -> None:
    """Let a muted rule notify again."""
    _put("/mute", {"rule": rule, "muted": False}, f"{rule} may notify again.", as_json)


def _put(path: str, body: dict[str, object], message: str, as_json: bool) -> None:
    with connect() as client:
        result = client.send("PUT", path, body)
    print_result(result, message, as_json)
