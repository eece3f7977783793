"""The command that shows a session's turns."""

import re
from textwrap import indent
from typing import Annotated

import typer

from app.cli.client import connect
from app.cli.options import AsJson, command_group
from app.cli.output import counted, note, print_json, say
from app.cli.views import View, moment
from app.domain.paging import LARGEST_PAGE, SMALLEST_PAGE, USUAL_PAGE
from app.system.client import conversation_path

commands = command_group("Read a past session.")

# Eight characters tell ids apart only after any word that they all begin with.
_SHORT_ID = re.compile(r"(?:[a-z]{1,7}-)?[0-9a-f]{8}")
_STEPS = {"command": "ran", "failed_command": "failed", "edit": "edited", "commit": "committed", "wait": "waited for"}


@commands.command()
def show(
    session_id: Annotated[str, typer.Argument(metavar="ID", help="The session's id, or its first 8 characters.")],
    around: Annotated[str | None, typer.Option(metavar="MESSAGE", help="The turns round this message.")] = None,
    before: Annotated[str | None, typer.Option(metavar="MESSAGE", help="The turns that lead up to it.")] = None,
    after: Annotated[str | None, typer.Option(metavar="MESSAGE", help="The turns that follow it.")] = None,
    skip: Annotated[int, typer.Option(min=0, help="Start this many characters into the --around message.")] = 0,
    size: Annotated[
        int, typer.Option(min=SMALLEST_PAGE, max=LARGEST_PAGE, help="About how many characters to show.")
    ] = USUAL_PAGE,
    no_commands: Annotated[
        bool, typer.Option("--no-commands", help="Leave out edits, and the commands that worked.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a session: its files, commits and open work, how to resume it, and a page of its turns."""
    path = conversation_path(session_id)
    stretch = {"around": around, "before": before, "after": after, "skip": skip, "size": size}
    with connect() as client:
        session = client.get(path, commands=not no_commands, **stretch)
    if as_json:
        print_json(session)
        return
    if not session["id"].startswith(session_id):
        note(f"That message is stored under session {session['id'][:8]}, as happens after a fork.")
    _print_heading(session)
    again = f"dormouse session show {session['id']}{' --no-commands' * no_commands}"
    _print_turns(session, again if size == USUAL_PAGE else f"{again} --size {size}")


def _print_heading(session: View) -> None:
    say(session["title"] or f"Session {session['id'][:8]}", "bold")
    when = f"{moment(session['started_at'])} to {moment(session['last_turn_at'])}"
    say(", ".join(filter(None, (session["project"], session["branch"], session["agent"], when))), "dim")
    commits = [f"{one['hash']} {one['subject']}" for one in session["commits"]]
    for title, lines, total in (
        ("Left open", session["open"], len(session["open"])),
        ("Files edited", session["files"], session["file_count"]),
        ("Commits", commits, session["commit_count"]),
    ):
        if total:
            more = [f"and {total - len(lines):,} more"] if total > len(lines) else []
            say(f"{title}:\n" + indent("\n".join([*lines, *more]), "  "))
    say(f"Resume: {session['resume']}" if session["resume"] else "It cannot be resumed: its transcript is gone.")


def _print_turns(session: View, again: str) -> None:
    turns, after_step = session["turns"], False
    if not turns:
        note("There are no turns to show.")
        return
    if count := session["earlier_turns"]:
        say(f"\n{counted(count, 'earlier turn')}: {again} --before {_short(turns[0])}", "dim")
    for turn in turns:
        mark, is_step = "» " if turn["message_id"] == session["hit"] else "", turn["kind"] in _STEPS
        if not (is_step and after_step):
            say("")
        (_print_step if is_step else _print_words)(turn, mark)
        if turn["cut_at"] is not None:
            say(f"  … The rest: {again} --around {_short(turn)} --skip {turn['cut_at']}", "dim")
        after_step = is_step
    if count := session["later_turns"]:
        say(f"\n{counted(count, 'later turn')}: {again} --after {_short(turns[-1])}", "dim")


def _print_step(turn: View, mark: str) -> None:
    text = f"{turn['context']} {turn['text']}" if turn["kind"] == "commit" else turn["text"]
    say(f"{mark or '  '}{_STEPS[turn['kind']]} " + text.replace("\n", "\n    "), "bold" if mark else "dim")
    if turn["context"] and turn["kind"] != "commit":
        say(indent(turn["context"], "    "), "red")


def _print_words(turn: View, mark: str) -> None:
    kind = "" if turn["kind"] in ("prompt", "reply") else f" ({turn['kind']})"
    say(f"{mark}{turn['speaker']}{kind}, {moment(turn['at'])}, {_short(turn)}", "bold reverse" if mark else "bold")
    if turn["context"]:
        say(indent(f"Asked: {turn['context']}", "  "), "dim")
    if turn["text"]:
        say(indent(turn["text"], "  "))


def _short(turn: View) -> str:
    return found[0] if (found := _SHORT_ID.match(turn["message_id"])) else str(turn["message_id"])
