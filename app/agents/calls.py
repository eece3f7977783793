"""Follows a tool call from its start to its result, whichever agent made it."""

import hashlib
import re
from datetime import datetime, timedelta
from typing import Any

from app.agents import error_excerpt
from app.agents.reader import (
    MAX_PATH_CHARACTERS,
    MAX_PROMPT_CHARACTERS,
    MAX_REPLY_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    MAX_WAITING,
    Reader,
    Row,
    storable,
)
from app.domain.turns import ASKING_KINDS, OpenCall, ToolOutput, TurnKind

MAX_COMMAND_CHARACTERS = 300
SHORTEST_WAIT = timedelta(minutes=1)
CTRL_C = 130
IN_PART = " (in part)"

_COMMIT = re.compile(r"^\[[^\]\n]{0,300}? ([0-9a-f]{7,40})\] (.+)", re.MULTILINE)
_OUR_COMMAND = re.compile(r"\bdormouse(?:\.exe)?['\"]? +[a-z-]")
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)", re.MULTILINE)


def start(reader: Reader[Any], call_id: str, kind: TurnKind | None, text: str, reads: str = "") -> Row:
    """Records that a tool call has begun, and returns the record.

    With no kind, the text is the tool's name. `reads` is the path of a file that the call reads.
    """
    text, (message_id, at) = reader.clean(text, MAX_REPLY_CHARACTERS), reader.stamp()
    # Long commands often begin alike, so what is cut off them still has to tell them apart.
    cut, calls = text[MAX_COMMAND_CHARACTERS:], reader.state.open_calls
    call = calls[call_id] = {
        "kind": kind,
        "text": text[:MAX_COMMAND_CHARACTERS],
        "tail": cut and hashlib.sha256(cut.encode()).hexdigest()[:12],
        "reads": reader.clean(reads, MAX_PATH_CHARACTERS) if reader.with_outputs else "",
        "reply": reader.state.reply_id,
        "message_id": message_id,
        "at": reader.timestamp if str(reader.timestamp).endswith("Z") else at.isoformat(),
    }
    if len(calls) > MAX_WAITING:
        del calls[next(iter(calls))]
    if kind in ASKING_KINDS and text:
        reader.turn(kind, text)
    return call


def start_edits(reader: Reader[Any], call_id: str, paths: list[str]) -> None:
    for path in paths[:MAX_WAITING]:
        start(reader, call_id, TurnKind.EDIT, path)


def patched_files(patch: str) -> list[str]:
    """Returns the paths that an `apply_patch` patch adds, updates or deletes."""
    return [path.strip() for path in _PATCHED_FILE.findall(patch)]


def finish(reader: Reader[Any], call_id: object) -> Row | None:
    """Closes an open call and returns its record, or None if there is no such call."""
    reader.cued()
    call: Row | None = reader.state.open_calls.pop(str(call_id), None)
    if call:
        end_wait(reader, call)
    return call


def end_wait(reader: Reader[Any], call: Row) -> None:
    """Marks a call as no longer waiting for the person, and adds a WAIT turn if that took long."""
    if call.get("asks", call["kind"] in ASKING_KINDS):
        if reader.stamp()[1] - datetime.fromisoformat(call["at"]) >= SHORTEST_WAIT:
            reader.turn(TurnKind.WAIT, OpenCall.from_saved(call).request, call["at"], call["message_id"])
        call["asks"] = False


def leave_running(reader: Reader[Any], call: Row, process: object) -> None:
    """Keeps a command open under its process, since it goes on in the background.

    A later call that polls the process brings the result.
    """
    reader.state.open_calls[f"process {process}"] = call | {"reply": None, "asks": False}


def poll(reader: Reader[Any], call_id: str, process: object) -> None:
    """Hands a background command to the call that polls its process, so that the call's result counts as its own."""
    if call := reader.state.open_calls.pop(f"process {process}", None):
        reader.state.open_calls[call_id] = call


def exited(reader: Reader[Any], call: Row, code: int, output: str) -> None:
    """Records a command's result by its exit code, unless Ctrl-C ended it."""
    if code != CTRL_C:
        ran(reader, call, f"Exit code {code}\n{output}".strip() if code else output, failed=code != 0)


def ran(reader: Reader[Any], call: Row, output: str, *, failed: bool) -> None:
    """Adds the turns for a finished command and any commits that it made, and its output if outputs are kept."""
    command = call["text"]
    # Our own answers must not come back as something new.
    is_ours = runs_dormouse(command)
    if failed:
        shown = output.partition("\n")[0] if is_ours else output
        reader.turn(TurnKind.FAILED_COMMAND, command, error_excerpt.of_failure(shown, reader.clean), call["tail"])
    else:
        hidden = "" if is_ours else error_excerpt.behind_success(command, output, reader.clean)
        reader.turn(TurnKind.COMMAND, command, hidden, call["tail"])
    if "git" in command and "] " in output:
        for commit, subject in _COMMIT.findall(output):
            reader.turn(TurnKind.COMMIT, reader.clean(subject, MAX_TITLE_CHARACTERS), commit)
    if reader.with_outputs and not is_ours:
        _keep(reader, call, f"$ {command}", output)


def runs_dormouse(command: str) -> bool:
    return "dormouse" in command and bool(_OUR_COMMAND.search(command))


def was_read(reader: Reader[Any], call: Row, content: str, *, whole: bool) -> None:
    """Adds the content of a file that a call read, as tool output."""
    path = call["reads"].removesuffix(IN_PART)
    _keep(reader, call, path if whole else path + IN_PART, content, whole)


def answered(reader: Reader[Any], question: str, answer: object) -> None:
    """Adds a turn for the person's answer to the agent's question."""
    chosen = ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
    text, asked = (reader.clean(part, MAX_PROMPT_CHARACTERS) for part in (chosen, question))
    reader.turn(TurnKind.ANSWER, text, asked)


def _keep(reader: Reader[Any], call: Row, subject: str, text: str, whole: bool = False) -> None:
    reader.add(ToolOutput(subject, storable(text), datetime.fromisoformat(call["at"]), reader.state.folder, whole))
