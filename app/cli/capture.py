"""Commands that scan, list and switch projects and sessions, and that pause capture."""

from app.cli.client import asking_about_history, connect, post_with_progress
from app.cli.options import AnyProject, AsJson, OneProject, Position, folder
from app.cli.output import counted, day, note, print_json, print_result, print_table, say
from app.domain.projects import Switch
from app.system.client import Client


def scan(as_json: AsJson = False) -> None:
    """Read everything on disk now, and wait for the facts."""
    with connect() as client:
        totals = post_with_progress(client, "/scan")
        status = client.get("/status")
    for fault in filter(
        None, dict.fromkeys([totals["waiting_for"], *status["pulse"]["faults"], *status["skipped_files"]])
    ):
        note(fault, "yellow")
    if not totals["sessions"]:
        note(f"No sessions were found under {status['watching']}. `dormouse demo` shows an invented history.")
    if as_json:
        print_json(totals)
        return
    nouns = {"sessions": "session", "prompts": "prompt", "active_facts": "fact", "candidates": "candidate"}
    say(", ".join(counted(totals[key], noun) for key, noun in nouns.items()) + ".")
    if skipped := totals["prompts_in_other_languages"]:
        say(f"Not in English, so read only for “remember” and “from now on”: {counted(skipped, 'prompt')}.")
    if totals["unreadable_lines"] or totals["unknown_rows"]:
        lines, rows = (
            counted(totals["unreadable_lines"], "unreadable line"),
            counted(totals["unknown_rows"], "unknown row"),
        )
        say(f"Skipped {lines} and {rows}.")


def projects(as_json: AsJson = False) -> None:
    """List projects, the last worked in first."""
    with asking_about_history() as client:
        found = client.get("/projects")
    if as_json:
        print_json(found)
    else:
        print_table(
            ("project", "facts", "findings"), ((p["root"], p["active_facts"], p["open_findings"]) for p in found)
        )


def switch(name: Switch, position: Position, project: OneProject = ".", as_json: AsJson = False) -> None:
    """Turn something on or off for one project."""
    with connect() as client:
        body = {"project": folder(project), "switch": name, "on": position is Position.ON}
        result = client.send("PUT", "/projects/switch", body)
        if name is Switch.CAPTURE and position is Position.ON:
            _mention_held_notes(client)
    print_result(result, f"{name} is {position} for {result['project']}.", as_json)


def sessions(project: AnyProject = None, as_json: AsJson = False) -> None:
    """List the latest sessions, each with its summary."""
    with asking_about_history() as client:
        found = client.get("/sessions", project=folder(project))
    if as_json:
        print_json(found)
    else:
        rows = ((day(s["last_turn_at"]), s["id"][:8], s["prompts"], s["summary"]) for s in found)
        print_table(("day", "session", "prompts", "summary"), rows)


def pause(as_json: AsJson = False) -> None:
    """Stop reading and dreaming. What is said until `resume` is never read."""
    _set_paused(True, "Paused.", as_json)


def resume(as_json: AsJson = False) -> None:
    """End a pause."""
    _set_paused(False, "Watching again.", as_json)


def _set_paused(paused: bool, message: str, as_json: bool) -> None:
    with connect() as client:
        result = client.send("PUT", "/pause", {"paused": paused})
        if not paused:
            _mention_held_notes(client)
    print_result(result, message, as_json)


def _mention_held_notes(client: Client) -> None:
    if held := client.get("/memory/held"):
        note(f"Held back: what was written off the record in {counted(len(held), 'file')}. See `dormouse memory held`.")
