"""Tells when two commands are the same, and notices one that was called wrongly and then rightly."""

import re

from app.domain.turns import Turn, TurnKind
from app.engines.signals import is_one_off

MAX_COMMAND_LENGTH = 120

# Failing tests pass after a fix to the code. Only these errors say that the command itself was wrong.
_WRONG_CALL = re.compile(
    r"command not found|: not found|is not recognized as|missing script|no rule to make target|no module named"
    r"|unknown (?:command|option|flag)|unrecognized (?:option|argument)|externally-managed-environment",
    re.IGNORECASE,
)
_CD_AND_PIPES = re.compile(r"^cd \S+ && |(?<!\s)(?:\s++(?:2>&1|\|).*)+")
_OUTPUT_FILTER = re.compile(r"(?<!\s)\s++(?:2>&1|\|\s*(?:head|tail|tee|cat)\b[^|;&]*+$)")
_ASKS_YES_OR_NO = re.compile(r"(?:grep|rg|test|\[|diff|cmp|which|pgrep|git (?:diff|grep)|gh pr checks)\s")


def command_key(run: Turn) -> str:
    """Returns a key that is equal for runs of a command that differ only in how their output is trimmed."""
    return " ".join(_OUTPUT_FILTER.sub("", run.text.strip()).split()) + run.thread


def failure_is_an_answer(run: Turn) -> bool:
    """Says whether a command is one, such as grep or diff, whose failure only means "no"."""
    return bool(_ASKS_YES_OR_NO.match(_CD_AND_PIPES.sub("", run.text.strip())))


def corrected_command(failed: Turn, following: Turn) -> str | None:
    """Returns a statement of the right way to call a command, if `following` corrects `failed`, or None."""
    if failed.kind is not TurnKind.FAILED_COMMAND or following.kind is not TurnKind.COMMAND:
        return None
    wrong, right = (_CD_AND_PIPES.sub("", turn.text.strip()) for turn in (failed, following))
    if not _WRONG_CALL.search(failed.context) or wrong == right or is_one_off(right):
        return None
    if any(len(command) > MAX_COMMAND_LENGTH or re.search(r"[\n;`]|&&", command) for command in (wrong, right)):
        return None
    before, after = wrong.split(), right.split()
    # The same arguments behind another program or runner: `python x` and `python3 x`, `pytest` and `uv run pytest`.
    arguments = [word for word in before[1:] if word != "run"] or before
    if not before or after[-len(arguments) :] != arguments or after[0] in ("which", "type", "command", "install"):
        return None
    return None if "install" in after and "install" not in before else f"`{wrong}` fails here; `{right}` works."
