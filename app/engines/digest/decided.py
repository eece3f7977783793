"""Finds what the person decided: answers to the agent's questions, plans that they approved, and stated choices."""

import re
from collections.abc import Iterator, Sequence

from app.domain.digest import DigestLine, LineSource
from app.domain.turns import Turn, TurnKind
from app.engines.clauses import statements, without_opener
from app.engines.digest.options import picked, without_recommendation
from app.engines.digest.rounds import Round, edits_the_project
from app.engines.digest.wording import MAX_QUESTION, line, plain, prose_lines, stands_alone
from app.engines.monologue.prompts import has_subject
from app.engines.text import sentences

READ_CHARACTERS = 1500

_CHOOSES = re.compile(
    r"(?:i think |then |for now,? )?(?:(?:let['’]?s|(?:i|we)(?:['’]ll| will)) (?:just )?"
    r"(?:go (?:with|for)|use|stick (?:with|to)|switch to|stay (?:with|on)|adopt|standardi[sz]e on"
    r"|try the \S{1,30} approach)"
    r"|(?:i|we)(?:['’]ve| have)? (?:decided|chose|settled on)|(?:we['’]re|we are|i['’]m|i am) (?:going with"
    r"|switching to)"
    r"|go with|stick with)\b",
    re.IGNORECASE,
)
_CUE = re.compile(r"let['’]?s |['’]ll | will |decided|chose|settled|go(?:ing)? with|switching|stick")
_UNSURE = re.compile(r"\b(?:maybe|if|later|whatever|either)\b", re.IGNORECASE)
_GO_AHEAD = re.compile(
    r"(?:y|yes|yep|yeah|ok(?:ay)?|sure|approved?|proceed|continue|go ahead|do it|lgtm|looks good"
    r"|implement (?:it|the plan))"
    r"\W{0,3}(?:(?:please|proceed|continue|go ahead|do it)\W{0,3})?$",
    re.IGNORECASE,
)
_ASKS_TO_GO_ON = re.compile(
    r"\b(?:proceed|continue|go ahead|ready to|look (?:good|right|correct)|what would you like|do next"
    r"|commit (?:this|these))\b",
    re.IGNORECASE,
)
# The answer to one of these informs, and decides nothing.
_ASKS_FOR_FACTS = re.compile(
    r"\b(?:did|was|were|do you (?:have|know|see|believe|remember)|have you|are you (?:seeing|getting|running|using)"
    r"|happen(?:s|ed|ing)|symptoms?|can you (?:share|paste|confirm|check))\b",
    re.IGNORECASE,
)
_NO_CHOICE = re.compile(
    r"other$|skip$|\[|\(no |(?:i )?(?:don['’]?t know|not sure)|(?:let me|wait|explain)\b", re.IGNORECASE
)
_PLAN_WORD = re.compile(r"(?:\w{1,15} )?plan(?::| [-–—]| to| for) ", re.IGNORECASE)


def decisions(rounds: Sequence[Round]) -> Iterator[DigestLine]:
    """Yields the decisions of one session, in order."""
    for place, now in enumerate(rounds):
        if now.said:
            yield from _said(now.said, rounds[place - 1].closing if place else None)
        yield from _approved_plan(now, rounds[place + 1] if place + 1 < len(rounds) else None)


def _said(turn: Turn, reply: Turn | None) -> Iterator[DigestLine]:
    if turn.kind is TurnKind.ANSWER:
        yield from _answer(turn)
    elif reply and (pick := picked(turn.text, reply.text)):
        question, option = pick
        if not question or _invites_a_decision(question):
            yield line(LineSource.ANSWER, option, turn, question)
    elif len(turn.text) <= READ_CHARACTERS and _CUE.search(turn.text.lower()):
        for sentence in (without_opener(plain(one)) for typed in statements(turn.text) for one in typed):
            if _states_a_choice(sentence):
                yield line(LineSource.CHOICE, sentence, turn)


def _states_a_choice(sentence: str) -> bool:
    verb = _CHOOSES.match(sentence)
    if not verb or "?" in sentence or _UNSURE.search(sentence):
        return False
    return stands_alone(sentence[verb.end() :]) and has_subject(sentence[verb.end() :])


def _answer(turn: Turn) -> Iterator[DigestLine]:
    answer, asked = without_recommendation(turn.text), sentences(plain(turn.context[-READ_CHARACTERS:]))
    # What is asked comes last, so a long question loses its start.
    while len(asked) > 1 and len(" ".join(asked)) > MAX_QUESTION and stands_alone(" ".join(asked[1:]), 3):
        del asked[0]
    question = " ".join(asked)
    routine = _ASKS_TO_GO_ON.search(question) and not stands_alone(answer, 3)
    chooses = answer and "?" not in answer and not _NO_CHOICE.match(answer)
    if chooses and not routine and _invites_a_decision(question) and stands_alone(f"{question} {answer}"):
        yield line(LineSource.ANSWER, answer, turn, question)


def _invites_a_decision(question: str) -> bool:
    return has_subject(question) and not _ASKS_FOR_FACTS.search(sentences(question)[-1])


def _approved_plan(now: Round, then: Round | None) -> Iterator[DigestLine]:
    """Yields a plan that was acted on. The record does not hold the approval itself."""
    plan = None
    agreed = then.done if then and then.said and _GO_AHEAD.match(then.said.text) else []
    for place, turn in enumerate([*now.done, *agreed]):
        if turn.kind is TurnKind.PLAN:
            plan = turn if place < len(now.done) else None
        elif turn.kind is TurnKind.INTERRUPTION:
            plan = None
        elif plan and edits_the_project(turn):
            title = plain(next(iter(prose_lines(plan.text)), ""))
            title = title[found.end() :] if (found := _PLAN_WORD.match(title)) else title
            if stands_alone(title):
                yield line(LineSource.PLAN, title, plan)
            plan = None
