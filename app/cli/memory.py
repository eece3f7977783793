"""The `memory` commands, which check, tidy and restore Claude Code's memory folders."""

from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.client import connect, post_with_progress
from app.cli.options import ApproveForget, AsJson, SafeOnly, Yes, command_group, consent, folder
from app.cli.output import counted, note, print_json, print_result, print_table, say
from app.cli.views import moment, print_diffs
from app.domain.errors import BadInput

commands = command_group("Check, tidy and restore Claude Code's own memory folders.")

# A name under the client's projects/ begins with a dash.
ALLOW_LEADING_DASH = {"ignore_unknown_options": True}
HELP = "A project, its name under Claude Code's projects/, or the memory folder itself."
FILES_NAMED = 4

Folder = Annotated[str, typer.Argument(metavar="FOLDER", help=HELP)]


@commands.command(context_settings=ALLOW_LEADING_DASH)
def check(named: Folder = ".", as_json: AsJson = False) -> None:
    """List what is wrong with a memory folder. It changes nothing."""
    with connect() as client:
        found = post_with_progress(client, "/memory/check", {"folder": folder(named)})
    if found["warning"]:
        note(found["warning"], "yellow")
    if as_json:
        print_json(found["faults"])
    elif found["faults"]:
        print_table(("fault", "file", "detail"), (fault.values() for fault in found["faults"]))
    else:
        verdict = "Nothing else was found" if found["warning"] else "Nothing is wrong"
        say(f"{found['folder']} is empty." if found["is_empty"] else f"{verdict} in {found['folder']}.")


@commands.command(context_settings=ALLOW_LEADING_DASH)
def dream(
    named: Folder = ".",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the plan; the default.")] = False,
    confirm: Annotated[bool, typer.Option("--confirm", help="Carry the plan out.")] = False,
    approve_forget: ApproveForget = False,
    safe_only: SafeOnly = False,
    write_facts: Annotated[bool, typer.Option("--write-facts", help="Also write the active facts there.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show each changed line.")] = False,
    as_json: AsJson = False,
) -> None:
    """Plan the tidying of a memory folder and, with --confirm, carry it out."""
    if dry_run and confirm:
        raise BadInput("--dry-run and --confirm exclude each other.", "Leave one out.")
    approval = {"confirm": confirm, "approve_forget": approve_forget, "safe_only": safe_only}
    with connect() as client:
        body = {"folder": folder(named), "approval": approval, "write_facts": write_facts}
        result = post_with_progress(client, "/memory/dream", body)
    if result["warning"]:
        note(result["warning"], "yellow")
    if result["is_empty"]:
        (note if as_json else say)(f"{result['folder']} is empty, so there is nothing to dream about.")
    if as_json:
        print_json(result)
    elif not result["is_empty"]:
        if result["decisions"] or result["actions"]:
            _print_plan(result, with_diffs=diff)
        say(_outcome(result, confirmed=confirm), "bold")


@commands.command(context_settings=ALLOW_LEADING_DASH)
def history(
    named: Folder = ".",
    commit: Annotated[str | None, typer.Option("--commit", help="Show this commit's changed lines.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the changes to a memory folder, ours and everyone else's, newest first."""
    if commit is not None and not (commit.isascii() and commit.isalnum()):
        raise BadInput(f"“{commit}” is no commit.", "See `dormouse memory history`.")
    with connect() as client:
        found = client.get(f"/memory/history/{commit}" if commit else "/memory/history", folder=folder(named))
    if as_json:
        print_json(found)
    elif commit:
        print_diffs(found)
    elif found:
        rows = ((one["commit"][:8], moment(one["at"]), one["author"], one["subject"], _files(one)) for one in found)
        print_table(("commit", "when", "by", "what", "files"), rows)
        say("`dormouse memory rollback FOLDER COMMIT` undoes one, and so brings back what it deleted.", "dim")
    else:
        say("This folder has no history yet.")


@commands.command(context_settings=ALLOW_LEADING_DASH)
def rollback(
    named: Folder,
    commit: str,
    force: Annotated[bool, typer.Option("--force", help="Go back even over later edits.")] = False,
    as_json: AsJson = False,
) -> None:
    """Undo one commit, byte for byte. Edits made since then stay."""
    with connect() as client:
        done = client.post("/memory/rollback", {"folder": folder(named), "commit": commit, "force": force})
    if as_json:
        print_json(done)
    elif done["commit"]:
        say(f"Restored {counted(len(done['files']), 'file')}, as commit {done['commit'][:8]}.")
    else:
        say("The files are already as they were before that commit.")


@commands.command(context_settings=ALLOW_LEADING_DASH)
def purge(
    named: Annotated[str | None, typer.Argument(metavar="[FOLDER]", help=f"{HELP} Every one if left out.")] = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete our history of memory files. The files themselves stay."""
    consent("Delete this history for good?", given=yes)
    with connect() as client:
        done = client.post("/memory/purge", {"folder": folder(named)})
    if as_json:
        print_json(done)
    else:
        say(f"Deleted the history of {counted(done['purged'], 'folder')}.")


@commands.command()
def held(as_json: AsJson = False) -> None:
    """List the notes that are held back, since they were written during a pause or an exclusion."""
    with connect() as client:
        found = client.get("/memory/held")
    if as_json:
        print_json(found)
    elif found:
        print_table(("file", "lines"), ((one["path"], one["lines"]) for one in found))
        say("`dormouse memory let-in FILE` reads one. To keep it out, leave it be.", "dim")
    else:
        say("No note is held back.")


@commands.command()
def let_in(
    named: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Every one if left out.")] = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Read notes that are held back."""
    with connect() as client:
        files = [str(file.absolute()) for file in named or ()] or [one["path"] for one in client.get("/memory/held")]
        if files and not named:
            note("\n".join(files))
            consent("Read these?", given=yes)
        done = client.post("/memory/let-in", {"files": files})
    print_result(done, f"Let in {counted(len(done['files']), 'file')}.", as_json)


def _print_plan(result: dict[str, Any], *, with_diffs: bool) -> None:
    rows = []
    for file, decided in groupby(result["decisions"], lambda decision: decision["file"]):
        alike: dict[tuple[str, str], list[str]] = {}
        for one in decided:
            alike.setdefault((one["decision"], one["reason"]), []).append(one["title"])
        for (decision, reason), titles in alike.items():
            rows.append((decision, file, titles[0] if len(titles) == 1 else f"{len(titles)} entries", reason))
    print_table(("decision", "file", "entry", "reason"), rows)
    if result["insights"]:
        say("\nKey insights", "bold")
        say("\n".join(f"- {insight}" for insight in result["insights"]))
    if with_diffs:
        print_diffs(result["diffs"])
    totals = Counter(decision["decision"] for decision in result["decisions"])
    tally = ", ".join(f"{totals[name]} {name}" for name in ("NOOP", "ADD", "UPDATE", "DELETE"))
    say(f"\nThe plan: {tally}. Entries: {result['before']:,} before, {result['after']:,} after.")
    if waiting := sum(bool(action["skipped"] or action["refused"]) for action in result["actions"]):
        say(f"Not done: {counted(waiting, 'action')}. See `dormouse dream plans {result['id']}`.", "yellow")


def _outcome(result: dict[str, Any], *, confirmed: bool) -> str:
    if result["commit"]:
        return f"Done, as commit {result['commit'][:8]}. To take it back: dormouse dream undo {result['id']}"
    if confirmed or not result["actions"]:
        return "Nothing was changed."
    deletes = any(decision["decision"] == "DELETE" for decision in result["decisions"])
    return f"Nothing was written. To apply this, add --confirm{' --approve-forget' if deletes else ''}."


def _files(commit: dict[str, Any]) -> str:
    names = [sign + name for sign, key in (("-", "deleted"), ("+", "added"), ("", "edited")) for name in commit[key]]
    return ", ".join(names[:FILES_NAMED]) + (f" and {len(names) - FILES_NAMED} more" if names[FILES_NAMED:] else "")
