"""Words a cure as one dated quote: the error, the cause as it was explained, what was run, and the commit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from app.domain.turns import PERSON_KINDS, Turn, TurnKind
from app.engines.fixes import reruns
from app.engines.fixes.cures import Cure
from app.engines.fixes.sayings import sayings
from app.engines.recall.inert import inert
from app.engines.redaction import redact
from app.engines.signals import is_one_off
from app.engines.text import shorten

MAX_QUOTE = 1000
# Each as a share of the quote.
ERROR_SHARE, COMMAND_SHARE, LIST_SHARE = 0.12, 0.16, 0.1
COMMANDS_SHOWN = 2
FILES_SHOWN = 3
LEAST_WEIGHT = 1.0
# In bytes, since not every language has spaces between its words.
SHORTEST_SENTENCE = 20
SUMMED_UP_WITHIN = 3
SAID = "The agent said: "
UNCONFIRMED = "no later run on record confirms the fix"
ONLY_EXPLAINED = "only a diagnosis, with no confirmed cure"
GAP = " … "

_CD = re.compile(r"^cd \S++ && ")


class _Candidate(NamedTuple):
    reply: int
    place: int
    text: str
    weight: float
    is_idle: bool


def quote(cure: Cure, limit: int = MAX_QUOTE) -> str:
    """Returns an inert, redacted quote of at most `limit` characters, or nothing if that is too few."""
    seen = cure.seen
    where = "pasted by the user" if seen.kind in PERSON_KINDS else "from a command"
    doubt = "" if cure.proof else f"; {ONLY_EXPLAINED if cure.is_only_explained else UNCONFIRMED}"
    headline = cure.error.headline.removeprefix("Error: ")
    opening = _quoted([f"Error: {_short(headline, int(limit * ERROR_SHARE))}"])
    heading = inert(f"{seen.at.astimezone():%Y-%m-%d}, session {seen.session_id[:8]}, {where}{doubt}:")
    done = _quoted(_deeds(cure, limit))
    room = limit - len("\n".join([heading, *opening, *done, f"> {SAID}"]))
    said = _explanation(cure, room)
    text = "\n".join([heading, *opening, *([f"> {SAID}{said}"] if said else []), *done])
    return text if len(text) <= limit and (said or done) else ""


def _short(text: str, limit: int) -> str:
    # A turn may have been stored before its kind of secret was known, and one that is cut short is not recognised.
    return shorten(redact(text), limit)


def _quoted(lines: Iterable[str]) -> list[str]:
    return [f"> {inert(line)}" for line in lines]


def _deeds(cure: Cure, limit: int) -> Iterator[str]:
    changes, width = cure.changes, int(limit * COMMAND_SHARE)
    files = list(dict.fromkeys(re.split(r"[/\\]", turn.text)[-1] for turn in changes if turn.kind is TurnKind.EDIT))
    if files:
        more = f" and {len(files) - FILES_SHOWN} more" if len(files) > FILES_SHOWN else ""
        yield f"Edited: {_short(', '.join(files[:FILES_SHOWN]), int(limit * LIST_SHARE))}{more}"
    commands = list(dict.fromkeys(turn.text for turn in changes if turn.kind is TurnKind.COMMAND))
    # After an edit, most commands only build and test it.
    for command in commands[-(1 if files else COMMANDS_SHOWN) :]:
        yield _command("Ran", command, cure.seen, width)
    if cure.proof:
        yield _command("Then this worked", cure.proof.text, cure.seen, width)
    later = [*cure.work[cure.work.index(changes[-1]) :], *cure.aftermath] if files else []
    if commit := next((turn for turn in later if turn.kind is TurnKind.COMMIT), None):
        yield f"Commit: {commit.context[:8]} {_short(commit.text, int(limit * LIST_SHARE))}"


def _command(label: str, command: str, seen: Turn, width: int) -> str:
    # Going to the right folder may be the cure. Otherwise it only takes room.
    went_elsewhere = label != "Ran" and reruns.steps(command) and not seen.text.startswith("cd ")
    shown = command if went_elsewhere else _CD.sub("", command)
    return f"{label}{' (a one-off workaround)' * is_one_off(command)}: {_short(shown, width)}"


def _explanation(cure: Cure, room: int) -> str:
    """Returns the weightiest sentences that fit, and as much more of their replies, in the order of their saying."""
    chosen: list[_Candidate] = []
    for one in sorted(_candidates(cure), key=lambda one: -one.weight):
        is_new = all(one.text != other.text for other in chosen)
        belongs = one.weight >= LEAST_WEIGHT or (not one.is_idle and any(one.reply == other.reply for other in chosen))
        if belongs and is_new and len(_joined([*chosen, one])) <= room:
            chosen.append(one)
    return _joined(chosen)


def _joined(chosen: Sequence[_Candidate]) -> str:
    text, last = "", (0, 0)
    for one in sorted(chosen):
        text += (text and (" " if (one.reply, one.place - 1) == last else GAP)) + one.text
        last = one.reply, one.place
    return inert(text)


def _candidates(cure: Cure) -> Iterator[_Candidate]:
    """Weighs each sentence. It counts more in a diagnosis, just before a change, and after "the issue is"."""
    work, changes = cure.work, cure.changes
    acts = {place for place, turn in enumerate(work) if turn in changes or turn is cure.proof}
    diagnosed = False
    for reply, turn in enumerate([*work, *_summing_up(cure)]):
        if turn.kind is not TurnKind.REPLY:
            continue
        told = sayings(redact(turn.text), cure.error)
        # The longer after the passing run, the likelier a reply is about something else.
        least = 1 if reply < len(work) + SUMMED_UP_WITHIN else 2
        if reply >= len(work) and not any(one.shared >= least and (one.names_fix or one.names_cause) for one in told):
            continue
        is_diagnosis = any(one.names_cause and not one.is_idle for one in told) and any(one.shared for one in told)
        bonus, pointed = (reply + 1 in acts) + is_diagnosis * (0.4 if diagnosed else 0.9), 0.0
        diagnosed |= is_diagnosis
        for place, one in enumerate(told):
            says_enough = one.names_cause or len(one.text.encode()) >= SHORTEST_SENTENCE or one.text.startswith("`")
            if says_enough and (reply < len(work) or one.shared or one.names_cause):
                yield _Candidate(reply, place, one.text, one.weight + bonus + pointed - 0.03 * place, one.is_idle)
            pointed = 1.5 if one.names_cause and not one.is_idle else pointed / 2


def _summing_up(cure: Cure) -> Iterator[Turn]:
    """Yields what follows a passing run, until the person speaks."""
    for turn in cure.aftermath[: 3 * SUMMED_UP_WITHIN] if cure.proof else ():
        if turn.kind in PERSON_KINDS:
            return
        yield turn
