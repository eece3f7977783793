"""The `dream` commands for topic dreams and staged actions."""

import sys
from typing import Annotated

import typer

from app.cli.client import connect, post_with_progress
from app.cli.options import AnyProject, ApproveForget, AsJson, Identifier, OneProject, SafeOnly, folder
from app.cli.output import note, plain, print_json, print_table, say
from app.cli.views import View, moment
from app.domain.errors import Refused
from app.domain.topics import DEFAULT_LIMIT, MAX_LIMIT, Format


def preview(
    topic: Annotated[str, typer.Option(help="A subject or a question.")],
    limit: Annotated[int, typer.Option(min=1, max=MAX_LIMIT, help="The most facts to use.")] = DEFAULT_LIMIT,
    output_format: Format = Format.MD,
    persist: Annotated[bool, typer.Option("--persist", help="Keep it, with its actions staged.")] = False,
    project: OneProject = ".",
    as_json: AsJson = False,
) -> None:
    """Report what is known on a topic. It changes no fact."""
    form = Format.JSON if as_json and output_format is Format.MD else output_format
    with connect() as client:
        body = {"topic": topic, "project": folder(project), "limit": limit, "output_format": form, "persist": persist}
        report = post_with_progress(client, "/topics", body)
    if as_json or form is Format.JSON:
        print_json(report)
    elif form is Format.HTML:
        # The page says that it is UTF-8, whatever the terminal is.
        sys.stdout.buffer.write(plain(report["page"]).plain.encode())
    else:
        say(report["page"].rstrip())
    if persist:
        see_plans = f" See `dormouse dream plans {report['id']}`." if report["actions"] else ""
        note(f"Kept as dream {report['id']}.{see_plans}")


def plans(
    dream_id: Annotated[int | None, typer.Argument(metavar="[ID]", min=1)] = None,
    project: AnyProject = None,
    as_json: AsJson = False,
) -> None:
    """List the dreams that staged actions, or show the actions of one."""
    with connect() as client:
        found = client.get(f"/staged/{dream_id}") if dream_id else client.get("/staged", project=folder(project))
    if as_json:
        print_json(found)
    elif dream_id:
        _print_actions(found)
    elif found:
        rows = (
            (p["id"], moment(p["at"]), p["origin"], p["subject"], f"{_applied(p)} of {len(p['actions'])}")
            for p in found
        )
        print_table(("id", "when", "kind", "about", "applied"), rows)
    else:
        note("No dream has staged anything. Try `dormouse dream preview --topic testing --persist`.")


def apply(
    dream_id: Identifier,
    confirm: Annotated[bool, typer.Option("--confirm", help="Without it, nothing happens.")] = False,
    approve_forget: ApproveForget = False,
    safe_only: SafeOnly = False,
    as_json: AsJson = False,
) -> None:
    """Apply a dream's staged actions. One whose fact or file has changed since is refused."""
    with connect() as client:
        if not confirm:
            plan = client.get(f"/staged/{dream_id}")
            if not as_json:
                _print_actions(plan)
            raise Refused("Nothing was changed.", "Add --confirm to apply this dream's actions.")
        approval = {"confirm": confirm, "approve_forget": approve_forget, "safe_only": safe_only}
        done = client.post(f"/staged/{dream_id}/apply", approval)
    if as_json:
        print_json(done)
        return
    _print_actions(done)
    if _applied(done):
        say(f"To take this back: dormouse dream undo {dream_id}", "dim")


def undo(dream_id: Identifier, as_json: AsJson = False) -> None:
    """Take back all that a dream's actions changed."""
    with connect() as client:
        done = client.post(f"/staged/{dream_id}/undo")
    if as_json:
        print_json(done)
    else:
        _print_actions(done)


def _applied(plan: View) -> int:
    return sum(action["state"] == "applied" for action in plan["actions"])


def _print_actions(plan: View) -> None:
    say(f"Dream {plan['id']}: {plan['subject']}", "bold")
    rows = []
    for one in plan["actions"]:
        state = "refused" if one["refused"] else "skipped" if one["skipped"] else one["state"]
        about = one["text"] if one["kind"] == "add_fact" else ", ".join(one["files"])
        why = (
            one["refused"]
            or one["skipped"]
            or ("It needs review." if one["needs_review"] and state == "staged" else "")
        )
        rows.append(
            (one["number"], one["kind"], state, " ".join(filter(None, (about and f"{about}:", one["reason"], why))))
        )
    if rows:
        print_table(("", "action", "state", "why"), rows)
    else:
        say("It has no actions.")
