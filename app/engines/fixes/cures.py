"""Follows a session on from an error, to find out whether it was cured and by what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from app.domain.turns import COMMAND_KINDS, PERSON_KINDS, Turn, TurnKind
from app.engines.fixes import likeness, reruns, sayings
from app.engines.fixes.likeness import Error

# How far a cure is looked for: in turns, and in prompts other than questions.
MAX_TURNS = 100
MAX_PROMPTS = 3
# The turns after a cure in which it may be summed up and committed.
AFTERMATH = 14
# In turns.
SOON = 10
AFTER_EXPLANATION = 2
# A prompt no longer than this, straight after an explanation, says to go ahead.
GO_AHEAD = 200

_DID_NOT_HELP = re.compile(
    r"\bstill (?:\w++ )?(?:fail|error|broken|not |no |does|isn|the same|happen|get|see|crash)|\bsame (?:error|issue|"
    r"problem|thing)|\b(?:did|does|is)(?:n'?t| not) (?:work|help|fix)|\bnot (?:working|fixed)|\bno luck|^nope\b"
    r"|\b(?:revert|undo) (?:that|this|it)",
    re.IGNORECASE,
)
_DISPUTES = re.compile(r"\W{0,3}(?:no\b|wrong|are you sure|that(?:'s| is) (?:not|wrong)|i don'?t think)", re.IGNORECASE)
_HELPED = re.compile(
    r"\b(?:that|this|it) (?:worked|works|fixed it|did it|did the trick|helped)\b|\b(?:works|working|fixed|gone) now\b"
    r"|^(?:fixed|works|worked|solved)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Cure:
    """An error, and the stretch of its session that put it right."""

    seen: Turn
    # The part of what that turn shows that is in question.
    error: Error
    # From the error to the last thing done about it.
    work: Sequence[Turn]
    # The run that passed where the failed one had not, if there was one.
    proof: Turn | None
    # What follows, in which the cure may be summed up and committed.
    aftermath: Sequence[Turn]
    # The edits and commands of the work that bear on the error.
    changes: Sequence[Turn]
    # The cause was named, but nothing shows that anything was done about it.
    is_only_explained: bool = False


def cure_of(seen: Turn, error: Error, following: Sequence[Turn]) -> Cure | None:
    """Returns what cured the error of a turn, or None if nothing shows that it was.

    Either the command passed later, or the agent named the cause and changed something, and nobody said that the
    error was still there. If it does show again, the cure belongs to that later turn. A cause that nobody disputed is
    worth having too, and is marked as no more than that.
    """
    if seen.kind in COMMAND_KINDS and _is_a_probe(seen):
        return None
    stretch, came_back = _until_it_is_dropped(error, _without_refused_edits(following))
    if seen.kind in COMMAND_KINDS and (place := _passing_run(seen, error, stretch)) is not None:
        return _proven(seen, error, stretch, place)
    return None if came_back else _unproven(seen, error, stretch) or _only_explained(seen, error, stretch)


def _is_a_probe(run: Turn) -> bool:
    """Says whether a command only looked for a file, so that not finding it is an answer."""
    return all(step.reads_files for step in reruns.steps(run.text)) and "no such file" in run.context.lower()


def _without_refused_edits(turns: Sequence[Turn]) -> list[Turn]:
    """An edit is on record from when it is asked for."""
    stops = (TurnKind.REFUSAL, TurnKind.INTERRUPTION)
    kept = [turn for turn, after in pairwise(turns) if not (turn.kind is TurnKind.EDIT and after.kind in stops)]
    return [*kept, *turns[-1:]]


def _until_it_is_dropped(error: Error, turns: Sequence[Turn]) -> tuple[list[Turn], bool]:
    """Returns the turns that may be about an error, and whether they end because it showed again."""
    stretch: list[Turn] = []
    prompts = 0
    for turn in turns[:MAX_TURNS]:
        if likeness.shown_by(turn, error):
            return stretch, True
        if turn.kind in PERSON_KINDS and _DID_NOT_HELP.search(turn.text[:300]):
            stretch.clear()
        elif turn.kind is TurnKind.PROMPT:
            prompts += not turn.text.rstrip().endswith("?")
            if prompts > MAX_PROMPTS or likeness.in_turn(turn):
                break
        stretch.append(turn)
    return stretch, False


def _to_prove(seen: Turn, error: Error) -> list[reruns.Step]:
    return (
        reruns.to_prove(seen.text, "\n".join(line.text for line in error.lines)) if seen.kind in COMMAND_KINDS else []
    )


def _passing_run(failed: Turn, error: Error, stretch: Sequence[Turn]) -> int | None:
    """Returns the place of the command with which each step that may have failed has passed."""
    left = _to_prove(failed, error)
    for place, turn in enumerate(stretch if left else ()):
        if turn.kind is TurnKind.COMMAND and not (turn.context or reruns.may_hide_it(turn.text, failed.text)):
            ran = reruns.steps(turn.text, piped_too=True)
            left = [step for step in left if not any(reruns.repeats(one, step, failed.context) for one in ran)]
            if not left:
                return place
    return None


def _proven(seen: Turn, error: Error, stretch: list[Turn], place: int) -> Cure | None:
    """Returns the cure that ends in a passing run. What passes on a mere second try was never cured."""
    work, proof = stretch[: place + 1], stretch[place]
    changes = [work[one] for one in _changes(seen, error, work[:-1], proven=True)]
    is_soon = place < SOON
    if changes or (is_soon and (reruns.differ(seen.text, proof.text) or _explained_at(work, error) is not None)):
        return Cure(seen, error, work, proof, _aftermath(stretch[place + 1 :]), changes)
    return None


def _unproven(seen: Turn, error: Error, stretch: list[Turn]) -> Cure | None:
    """Returns the cure that the agent explained, and made or was thanked for, where no later run proves it."""
    if seen.kind in COMMAND_KINDS:
        # The person has not mentioned this error, so their next prompt is about something else.
        stretch = stretch[: min(_next_prompt(stretch, 0), 3 * SOON)]
        if not any(
            sayings.explains(turn.text, error, by_name=place > 0)
            for place, turn in enumerate(stretch[:SOON])
            if turn.kind is TurnKind.REPLY
        ):
            return None
    if (explained := _explained_at(stretch, error)) is None:
        return None
    changes = _changes(seen, error, stretch, proven=False)
    said_so = (place for place in range(explained, len(stretch)) if _says_it_is_fixed(stretch[place], error))
    if seen.kind in COMMAND_KINDS and not changes:
        return None
    if (done := min([*changes[:1], *islice(said_so, 1)], default=None)) is None:
        return None
    end = _next_prompt(stretch, max(done, explained) + 1)
    work = stretch[:end]
    if any(sayings.gives_up(turn.text) for turn in _replies(work)[-1:]):
        return None
    return Cure(seen, error, work, None, _aftermath(stretch[end:]), [work[place] for place in changes if place < end])


def _only_explained(seen: Turn, error: Error, stretch: list[Turn]) -> Cure | None:
    """Returns the agent's answer to an error, if it explains that very error and the person let it stand."""
    end = _next_prompt(stretch, 0)
    # With nothing done to bear it out, the answer must come straight after a command, or be to an unmistakable error.
    answers = _replies(stretch[:1] if seen.kind in COMMAND_KINDS else stretch[:end])[-1:]
    is_an_error = seen.kind in COMMAND_KINDS or error.verdicts or any(line.is_marked for line in error.messages)
    is_disputed = any(
        turn.kind is TurnKind.REFUSAL or (turn.kind in PERSON_KINDS and _DISPUTES.match(turn.text))
        for turn in stretch[: end + 1]
    )
    if is_an_error and not is_disputed and any(sayings.diagnoses(turn.text, error) for turn in answers):
        return Cure(seen, error, answers, None, (), (), is_only_explained=True)
    return None


def _says_it_is_fixed(turn: Turn, error: Error) -> bool:
    if turn.kind in PERSON_KINDS:
        return bool(_HELPED.search(turn.text[:300]))
    return turn.kind is TurnKind.REPLY and sayings.claims_a_fix(turn.text, error)


def _changes(seen: Turn, error: Error, turns: Sequence[Turn], *, proven: bool) -> list[int]:
    """Returns the places of the edits and commands that bear on an error.

    A command does if it comes hard on an explanation, or just before the run that passed. Without such a run, an edit
    does only in an exchange that speaks of the error.
    """
    failed = _to_prove(seen, error)
    places, on_topic, explained = [], seen.kind in PERSON_KINDS, -AFTER_EXPLANATION - 1
    for place, turn in enumerate(turns):
        if turn.kind is TurnKind.PROMPT:
            on_topic = place - explained == 1 and len(turn.text) <= GO_AHEAD
        elif turn.kind is TurnKind.REPLY and sayings.explains(turn.text, error):
            on_topic, explained = True, place
        elif turn.kind is TurnKind.EDIT and (proven or on_topic):
            places.append(place)
        elif turn.kind is TurnKind.COMMAND and not turn.context and reruns.changes_something(turn.text, failed):
            is_near = min(place - explained, len(turns) - place if proven else MAX_TURNS) <= AFTER_EXPLANATION
            places += [place] * is_near
    return places


def _aftermath(turns: Sequence[Turn]) -> Sequence[Turn]:
    """Returns the turns until other work begins."""
    other_work = (TurnKind.EDIT, TurnKind.FAILED_COMMAND, TurnKind.PLAN)
    return turns[: next((place for place, turn in enumerate(turns[:AFTERMATH]) if turn.kind in other_work), AFTERMATH)]


def _next_prompt(turns: Sequence[Turn], start: int) -> int:
    return next((place for place in range(start, len(turns)) if turns[place].kind is TurnKind.PROMPT), len(turns))


def _replies(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn.kind is TurnKind.REPLY]


def _explained_at(turns: Sequence[Turn], error: Error) -> int | None:
    said = (place for place, turn in enumerate(turns) if turn.kind is TurnKind.REPLY)
    return next((place for place in said if sayings.explains(turns[place].text, error)), None)
