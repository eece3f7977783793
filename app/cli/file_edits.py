"""Shows a change to the person's files, asks, and has it written."""

import sys
from typing import Any

from app.cli.options import consent
from app.cli.output import note, print_json, say
from app.cli.views import DIFF_COLOURS, print_decision
from app.domain.errors import Refused
from app.system.client import Client


def preview_and_write(client: Client, route: str, body: dict[str, Any], *, yes: bool, as_json: bool) -> None:
    """Posts `body` to the route's preview and, on the person's word, to the route with the preview's token."""
    planned = client.post(f"{route}/preview", body)
    show = note if as_json else say
    for one in planned["diffs"]:
        show(one["file"], "bold")
        for line in one["diff"].splitlines():
            show(line, DIFF_COLOURS.get(line[:1], ""))
    for warning in planned["warnings"]:
        note(warning, "yellow")
    if not (yes or sys.stdin.isatty()):
        raise Refused("Nothing was changed, since there is no terminal to ask in.", "Add --yes to go ahead.")
    consent("Make this change?" if planned["diffs"] else "No file needs to change. Go ahead?", given=yes)
    decision = client.post(route, body | {"token": planned["token"]})
    if as_json:
        print_json(decision | {"diffs": planned["diffs"], "warnings": planned["warnings"]})
    else:
        print_decision(decision, as_json=False)
