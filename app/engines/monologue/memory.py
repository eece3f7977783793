"""Updates a session's working memory with one turn."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from app.domain.monologue import Exchange, Question, WorkingMemory
from app.domain.repository import Commit
from app.domain.turns import PERSON_KINDS, Turn, TurnKind
from app.engines.commands import command_key
from app.engines.monologue import goals, prompts, replies, steps
from app.engines.monologue.topics import entities, file_name, proper_names, remark
from app.engines.text import shorten

MAX_EXCHANGES = 40
MAX_EXCHANGE_WORDS = 4000
MAX_ENTITIES = 10
MAX_LISTED = 5
MAX_COMMITS = 20
MAX_EDITED = 50
MAX_FAILING_COMMANDS = 16
QUESTION_EXCHANGES = 8
SHORT_PROMPT_WORDS = 8
SHORT_PROMPT_CHARACTERS = 60

Item = TypeVar("Item")


def remember(memory: WorkingMemory, turn: Turn) -> WorkingMemory:
    """Returns the working memory as it is after a turn."""
    if turn.kind is TurnKind.RECAP:
        return replace(memory, recap=turn.text)
    sentences = prompts.typed_sentences(turn.text) if turn.kind in PERSON_KINDS else []
    changed = _changed(memory, turn, sentences)
    memory = replace(changed, last_turn=turn, steps=steps.after(memory.steps, turn, sentences))
    return memory if turn.kind in PERSON_KINDS or memory.correction is None else replace(memory, correction=None)


def _changed(memory: WorkingMemory, turn: Turn, sentences: list[str]) -> WorkingMemory:
    match turn.kind:
        case TurnKind.PROMPT | TurnKind.ARGUMENTS | TurnKind.INTERJECTION | TurnKind.REFUSAL:
            return _person_spoke(memory, turn, sentences)
        case TurnKind.ANSWER:
            return replace(memory, assistant_questions=(), correction=None, recap="")
        case TurnKind.REPLY:
            return _assistant_spoke(memory, turn)
        case TurnKind.QUESTION:
            return replace(memory, assistant_questions=tuple(turn.text.splitlines()[:MAX_LISTED]))
        case TurnKind.COMMAND | TurnKind.FAILED_COMMAND:
            command = command_key(turn)
            failures = {other: count for other, count in memory.failures.items() if other != command}
            if turn.kind is TurnKind.FAILED_COMMAND:
                failures[command] = memory.failures.get(command, 0) + 1
            return replace(memory, failures=dict(list(failures.items())[-MAX_FAILING_COMMANDS:]))
        case TurnKind.COMMIT:
            finished = goals.after_commit(memory.goals, turn.text)
            commits = _latest(memory.commits, [Commit(turn.context, turn.text, turn.at)], MAX_COMMITS)
            return replace(memory, commits=commits, goals=finished)
        case TurnKind.EDIT:
            named = _latest(memory.entities, [file_name(turn.text)], MAX_ENTITIES)
            return replace(memory, edited=_latest(memory.edited, [turn.text], MAX_EDITED), entities=named)
        case TurnKind.INTERRUPTION:
            # The person cut the answer off, so they no longer wait for it.
            return replace(memory, questions=tuple(q for q in memory.questions if q.exchange < memory.now.number))
        case TurnKind.ERROR:
            return replace(memory, after_error=True)
    return memory


def _person_spoke(memory: WorkingMemory, turn: Turn, sentences: list[str]) -> WorkingMemory:
    typed, exchanges = " ".join(sentences), memory.exchanges
    if turn.kind in (TurnKind.PROMPT, TurnKind.ARGUMENTS):
        short = len(turn.text) <= SHORT_PROMPT_CHARACTERS and len(turn.text.split()) <= SHORT_PROMPT_WORDS
        opened = Exchange(memory.now.number + 1, remark(typed, turn), short, typed.lower())
        # A prompt that is sent again before any reply takes the place of the first.
        resent = (
            memory.now.prompt and not memory.now.replied and typed and memory.now.words.startswith(typed[:40].lower())
        )
        exchanges = (*exchanges[:-1], replace(opened, number=memory.now.number)) if resent else (*exchanges, opened)
    number = exchanges[-1].number
    asked = [sentence for sentence in sentences if prompts.is_question(sentence)]
    alone = not any(prompts.states_goal(sentence) for sentence in sentences)
    questions = [q for q in memory.questions if number - q.exchange <= QUESTION_EXCHANGES and q.said.text not in asked]
    questions += [Question(remark(sentence, turn), number, alone) for sentence in asked]
    has_worked = memory.last_turn is not None
    correcting = prompts.correcting_words(sentences, refusal=turn.kind is TurnKind.REFUSAL) if has_worked else ""
    return replace(
        memory,
        exchanges=exchanges[-MAX_EXCHANGES:],
        goals=goals.after_prompt(memory.goals, turn, sentences, number),
        questions=tuple(questions[-MAX_LISTED:]),
        assistant_questions=(),
        entities=_latest(memory.entities, dict.fromkeys([*proper_names(typed), *entities(typed)]), MAX_ENTITIES),
        correction=remark(correcting, turn) if correcting else None,
        recap="",
    )


def _assistant_spoke(memory: WorkingMemory, turn: Turn) -> WorkingMemory:
    text, now = replies.prose(turn.text), memory.now
    words = f"{now.words} {text.lower()}"[-MAX_EXCHANGE_WORDS:]
    hedging = replies.hedging(text)
    hedged = [remark(replies.most_hedged_sentence(text), turn)] if hedging >= replies.HEAVY_HEDGING else []
    finished = memory.open_goals and replies.claims_done(text)
    return replace(
        memory,
        exchanges=(*memory.exchanges[:-1], replace(now, words=words, replied=True, finished=turn.final)),
        goals=goals.after_report(memory.goals, text, now) if finished else memory.goals,
        questions=tuple(
            q for q in memory.questions if not replies.answers(q, turn.text, same_exchange=q.exchange == now.number)
        ),
        assistant_questions=tuple(shorten(question, 200) for question in replies.open_questions(text)),
        entities=_latest(memory.entities, entities(shorten(text[:250], 200))[:2], MAX_ENTITIES),
        hedging=hedging,
        hedged_remarks=_latest(memory.hedged_remarks, hedged, MAX_LISTED),
        after_error=False,
    )


def _latest(held: tuple[Item, ...], new: Iterable[Item], limit: int) -> tuple[Item, ...]:
    fresh = list(new)
    return (*(item for item in held if item not in fresh), *fresh)[-limit:]
