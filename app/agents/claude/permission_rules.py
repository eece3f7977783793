"""Reads the `ask` and `deny` rules in Claude Code's settings, and adds to them without moving any other byte."""

import json
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any

from app.agents import config_file
from app.agents.config_file import UNTOUCHED, FileChange
from app.domain.errors import BadInput

SECTION = "permissions"

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*+")
_INDENT = re.compile(r"\n([ \t]++)\S")


class Restriction(StrEnum):
    """What Claude Code does about a call that matches: asks the person first, or refuses it."""

    ASK = "ask"
    DENY = "deny"


def rules_in(path: Path) -> dict[Restriction, list[str]]:
    """Returns a settings file's rules. It raises BadInput if the file is malformed."""
    section = config_file.read_document(path).get(SECTION, {})
    if not isinstance(section, dict) or not all(isinstance(section.get(name, []), list) for name in Restriction):
        raise BadInput(
            f"In {path}, “{SECTION}” must be an object, and its “ask” and “deny” must be lists.",
            f"Correct it and try again. {UNTOUCHED}",
        )
    return {name: [rule for rule in section.get(name, []) if isinstance(rule, str)] for name in Restriction}


def plan_addition(path: Path, restriction: Restriction, rules: Sequence[str]) -> FileChange:
    """Returns the change that adds rules to one list, and writes nothing.

    They go first, so that no other line needs a comma, and what Claude Code appends later is not in undo's way.
    """
    before = config_file.file_content(path)
    rules_in(path)
    if not rules:
        return FileChange(path, before, before)
    text = (before or b"").decode()
    if "{" not in text:
        text += "{}\n"
    return FileChange(path, before, _added(text, text.index("{"), [SECTION, Restriction(restriction)], rules).encode())


def _added(text: str, opening: int, keys: list[str], rules: Sequence[str]) -> str:
    if not keys:
        return _inserted(text, opening, list(rules))
    if (value := _members(text, opening).get(keys[0])) is not None:
        return _added(text, value, keys[1:], rules)
    missing: Any = list(rules)
    for key in reversed(keys):
        missing = {key: missing}
    return _inserted(text, opening, missing)


def _members(text: str, opening: int) -> dict[str, int]:
    """Returns where each value of an object starts. Of two with one key the last counts, as it does in JSON."""
    starts, at = {}, _next(text, opening + 1)
    while text[at] != "}":
        key, at = _DECODER.raw_decode(text, at)
        starts[key] = _next(text, at)
        at = _next(text, _DECODER.raw_decode(text, starts[key])[1])
    return starts


def _next(text: str, at: int) -> int:
    return found.end() if (found := _BETWEEN.match(text, at)) else at


def _inserted(text: str, opening: int, new: object) -> str:
    """Puts the contents of `new` at the start of the list or object that opens here, laid out as its neighbours are."""
    first, line_end = _next(text, opening + 1), "\r\n" if "\r\n" in text else "\n"
    gap, is_empty = text[opening + 1 : first], text[first] in "]}"
    if "\n" not in gap and not (is_empty and ("\n" in text.strip() or ":" not in text)):
        comma, colon = (", ", ": ") if '": ' in text else (",", ":")
        inline = json.dumps(new, ensure_ascii=False, separators=(comma, colon))[1:-1]
        return text[:first] + inline + ("" if is_empty else comma) + text[first:]
    step = found[1] if (found := _INDENT.search(text)) else "  "
    lines = [line.removeprefix(step) for line in json.dumps(new, ensure_ascii=False, indent=step).split("\n")[1:-1]]
    if not is_empty:
        new_line = line_end + gap.rpartition("\n")[2]
        return f"{text[:first]}{new_line.join(lines)},{new_line}{text[first:]}"
    own_line = text[:opening].rpartition("\n")[2]
    new_line = line_end + own_line[: len(own_line) - len(own_line.lstrip(" \t"))]
    return text[: opening + 1] + "".join(new_line + step + line for line in lines) + new_line + text[first:]
