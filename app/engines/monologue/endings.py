"""Decides from a session's last steps what it left open. In doubt, that is nothing."""

from collections.abc import Iterator, Sequence

from app.domain.monologue import OpenWork, Step, WorkingMemory
from app.domain.turns import TurnKind
from app.engines.monologue import closings, prompts, replies, subjects
from app.engines.monologue.closings import Ask, Closing
from app.engines.monologue.subjects import Subject, stands_alone
from app.engines.monologue.topics import matter
from app.engines.text import opening_sentences, shorten

MAX_QUOTE = 160
MAX_OPTION = 60
MAX_OPTIONS = 3
MAX_ERROR = 60
# A reply that is no longer than this, with nothing run, has not done what was asked.
ACKNOWLEDGEMENT_CHARACTERS = 200
QUESTION_EXCHANGES = 2
TERMS_NEEDING_NO_SUBJECT = 8


def left_open(memory: WorkingMemory, title: str, branch: str) -> list[OpenWork]:
    """Returns the work that a session leaves open, the latest first."""
    steps = list(memory.steps)
    while steps and prompts.only_leaves(steps[-1].said):
        steps.pop()
    if not steps or prompts.calls_off(steps[-1].said):
        return []
    found = [work] if (work := _at_the_end(memory, steps, title, branch)) else []
    for other in (*_never_begun(memory, steps), *_unanswered(memory)):
        if not any(len(other.terms & work.terms) * 2 > len(other.terms) for work in found):
            found.append(other)
    return found


def _at_the_end(memory: WorkingMemory, steps: Sequence[Step], title: str, branch: str) -> OpenWork | None:
    last, start = steps[-1], _start_of_matter(steps)
    about = subjects.subject(steps, start, branch)
    # A title names the matter that a session began with.
    if about is None or not (about.is_request or start):
        about = _titled(title) or about
    roughly = about or _followed_up(steps, start, branch) or subjects.nearest_words(steps, start, branch)
    if closing := _waits_for_answer(last):
        return _asking(closing, last, about, roughly)
    if cut := _cut_short(last, memory):
        words = _last_words(last)
        is_sure = last.stop in (TurnKind.ERROR, TurnKind.INTERRUPTION) or words
        return _work(roughly if is_sure else about, cut, words if stands_alone(words, 3) else "")
    return _owned_up_to(last, about, roughly) if last.stop is TurnKind.REPLY else None


def _owned_up_to(step: Step, about: Subject | None, roughly: Subject | None) -> OpenWork | None:
    """Returns the work that a reply with no question shows to be unfinished."""
    rest = (closings.unfinished_part(step.reply) if step.worked else "") or closings.awaited(step.reply)
    if rest and not step.shipped:
        return _work(roughly, f"The assistant said: {_quoted(rest)}", rest if stands_alone(rest) else "")
    if _did_something(step):
        return None
    if stands_alone(change := closings.unmade_change(step.reply)):
        return _work(about, f"The assistant proposed: {_quoted(change)}", change)
    is_asked_for = about and about.is_request and closings.proposals(step.reply)
    return _work(about, "It got as far as a proposal.") if is_asked_for else None


def _start_of_matter(steps: Sequence[Step]) -> int:
    """Returns the place of the first step after the last work that was delivered and drew no complaint."""
    start = len(steps) - 1
    while start and (not _delivered(steps[start - 1]) or prompts.complains(steps[start].said)):
        start -= 1
    return start


def _followed_up(steps: Sequence[Step], start: int, branch: str) -> Subject | None:
    """Returns the subject of the delivered work that a "go ahead" or a "commit it" at `start` carried on from."""
    said, before = steps[start].said, steps[:start]
    if not (before and said) or (prompts.has_subject(said) and not prompts.agrees(said)):
        return None
    earlier = subjects.subject(before, _start_of_matter(before), branch)
    return Subject(earlier.text, is_request=False) if earlier else None


def _delivered(step: Step) -> bool:
    """Says whether a step ended with its work done, by deed or by word."""
    if step.stop is not TurnKind.REPLY or closings.next_step(step.reply):
        return False
    if prompts.calls_off(step.said):
        return True
    # Without edits, a report that ends on a question is an errand in the middle of a discussion.
    return _did_something(step) and not (_waits_for_answer(step) if step.worked else closings.closing(step.reply))


def _did_something(step: Step) -> bool:
    """Says whether a step did work. That of a subagent, a script or an MCP tool shows only in the report."""
    opening = opening_sentences(step.reply)
    return step.worked or replies.reports_done(opening) or (step.ran and replies.claims_done(opening))


def _waits_for_answer(step: Step) -> Closing | None:
    if step.stop is TurnKind.QUESTION:
        return Closing(Ask.DECISION, step.reply.partition("\n")[0], ())
    if step.stop is not TurnKind.REPLY or (closing := closings.closing(step.reply)) is None:
        return None
    if not _did_something(step):
        return closing
    # Nearly every report of finished work ends on an offer, or on "Does this look right?"
    is_particular = (
        not step.worked or stands_alone(closing.question) or bool(closing.options) or " or " in closing.question
    )
    holds_up = closing.ask is Ask.GO_ON or (closing.ask is Ask.DECISION and is_particular)
    return closing if holds_up and not step.shipped else None


def _cut_short(step: Step, memory: WorkingMemory) -> str:
    """Returns how the agent's turn was cut short, or an empty string if it was not or had nothing left to do."""
    announced = closings.next_step(step.reply) if not step.final else ""
    words = f" The assistant's last words: {_quoted(_last_words(step))}" if _last_words(step) else ""
    if step.shipped and (not announced or closings.only_wraps_up(announced) or not words):
        return ""
    # Older clients do not mark the end of a turn, so what came after a report may have been a slash command.
    if step.edited and not announced and step.stop is not TurnKind.REPLY and replies.claims_done(step.reply):
        return ""
    last_text = memory.last_turn.text if memory.last_turn and memory.last_turn.kind is step.stop else ""
    match step.stop:
        case TurnKind.ERROR:
            cause = shorten(last_text.partition("{")[0], MAX_ERROR)
            return f"It stopped on an error: {cause or 'unknown'}{words and f'.{words}'}"
        case TurnKind.INTERRUPTION:
            return f"The user interrupted it.{words}"
        case TurnKind.PLAN:
            return f"A plan was waiting for approval{f': {_quoted(_last_words(step))}' if words else '.'}"
        case TurnKind.PROMPT:
            wants_more = prompts.has_subject(step.said) or prompts.agrees(step.said)
            is_thanks = prompts.confirms(step.said) and not subjects.request(step)
            return "The last prompt has no reply." if wants_more and not is_thanks else ""
    is_chore = closings.only_wraps_up(announced) or (closings.only_wraps_up(step.said) and not step.edited)
    if is_chore or (step.stop is TurnKind.REPLY and not announced):
        return ""
    if step.stop is TurnKind.FAILED_COMMAND and last_text:
        return f"Its last command failed: `{shorten(last_text, MAX_ERROR)}`.{words}"
    return f"It was still under way.{words}"


def _asking(closing: Closing, step: Step, about: Subject | None, roughly: Subject | None) -> OpenWork | None:
    """Words a closing question so that it stands alone, with the help of its options, the proposal or the subject."""
    asked = shorten(closing.question, MAX_QUOTE)
    options = " / ".join(_gist(option) for option in closing.options[:MAX_OPTIONS])
    proposal = "".join([one for one in closings.proposals(step.reply) if one[-1] not in ":?"][-1:])
    if stands_alone(asked) and not closing.question.endswith(":"):
        question = asked
    elif stands_alone(options):
        question = f"{shorten(asked, MAX_OPTION)} {options}"
    elif stands_alone(proposal):
        question = f"{shorten(proposal, MAX_QUOTE)} {shorten(asked, MAX_OPTION)}"
    elif roughly and subjects.telling(asked):
        return _work(roughly, f"The assistant asked: “{asked}”", question=f"{asked} (about: {roughly.text})")
    else:
        wanted = "a decision" if closing.ask is Ask.DECISION else "a go-ahead"
        return _work(roughly, f"The assistant was waiting for {wanted}.")
    is_enough = subjects.telling(question) >= TERMS_NEEDING_NO_SUBJECT
    return _work(about if is_enough else roughly, f"The assistant asked: “{question}”", question, question)


def _gist(option: str) -> str:
    """Returns an option's label, if it has one of several words, or else its start."""
    label = option.partition(" - ")[0].partition(" — ")[0].partition(": ")[0]
    return shorten(label if len(label.split()) > 1 else option, MAX_OPTION)


def _last_words(step: Step) -> str:
    """Returns what the agent was about to do, or the title of its plan, if that stands alone."""
    if step.stop is TurnKind.PLAN:
        words = "".join(closings.lines(step.reply)[:1])
    else:
        words = "" if step.final else closings.next_step(step.reply)
    return words if stands_alone(words) else ""


def _never_begun(memory: WorkingMemory, steps: Sequence[Step]) -> Iterator[OpenWork]:
    """Yields the goals that the assistant only acknowledged, if it has done no work since."""
    wanted = {goal.said.at for goal in memory.open_goals}
    cut_into = False
    for step in reversed(steps):
        if step.worked:
            return
        is_short = step.stop is TurnKind.REPLY and len(step.reply) <= ACKNOWLEDGEMENT_CHARACTERS
        acknowledged = is_short and not step.ran and not replies.states_result(step.reply)
        if acknowledged and not cut_into and step.at in wanted and (goal := subjects.request(step)):
            yield OpenWork(f"Open goal: {goal}", goal, "", matter(goal))
        cut_into = step.kind not in (TurnKind.PROMPT, TurnKind.ARGUMENTS)


def _unanswered(memory: WorkingMemory) -> Iterator[OpenWork]:
    """Yields the person's recent questions that no reply took up, if nothing has been committed or sent since."""
    for question in reversed(memory.questions):
        said = question.said
        is_recent = memory.now.number - question.exchange <= QUESTION_EXCHANGES
        moved_on = any(step.shipped and step.at >= said.at for step in memory.steps)
        if is_recent and not moved_on and stands_alone(said.text):
            yield OpenWork(f"The user's unanswered question: {said.text}", "", said.text, matter(said.text))


def _work(about: Subject | None, state: str, own_words: str = "", question: str = "") -> OpenWork | None:
    """Puts a subject and the state of the work together. With no subject, the state needs words of its own."""
    if about is None:
        return OpenWork(state, "", question, matter(own_words)) if own_words else None
    stop = "" if about.text[-1] in ".!?…。？" else "."
    opening = f"Open goal: {about.text}{stop}" if about.is_request else f"Unfinished, about “{about.text}”{stop}"
    return OpenWork(f"{opening} {state}", about.text if about.is_request else "", question, matter(about.text))


def _titled(title: str) -> Subject | None:
    return Subject(shorten(title, subjects.MAX_SUBJECT), is_request=False) if stands_alone(title, 1) else None


def _quoted(text: str) -> str:
    return f"“{shorten(text, MAX_QUOTE)}”"
