"""Finds the sentences in which the assistant says what it is going to do."""

import re
from collections.abc import Iterator

from app.domain.turns import Turn, TurnKind
from app.engines.text import FENCED_CODE, sentences

MIN_WORDS = 4
MAX_WORDS = 60
MAX_PLANS_PER_TURN = 25

_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+(?:\[.\]\s+)?")
_INTENT = re.compile(
    r"\b(?:(?:i|we)(?:'ll| will|'m going to| am going to|'re going to| are going to| plan to| intend to|'d| need to"
    r"| can| should| propose(?: to| that we)?| suggest(?: that we| we)?| recommend)(?! not\b|')|let(?: me|'s)"
    r"|(?:plan|approach|fix|step|idea|solution) (?:is|will be|would be)(?: to|(?= (?:an?|\w+ing)\b|[^:]{0,20}:.))"
    r"|^(?:next|plan|going to|time to)\b:?|(?:i'm|i am)(?= (?:now )?\w+ing\b))"
    r"[ ,]+(?:(?:now|also|just|first|then|quickly|next|simply|go ahead and|try to|need to|start by)[ ,]+)*(?P<verb>\S+)"
    r"|^(?:now,? )?(?P<doing>[a-z]{2,}ing)\b(?<!thing)(?!.*\b(?:is|are|was|would|will|means|makes)\b)",
    re.IGNORECASE,
)
_ONLY_LOOKING = re.compile(
    r"(?:read|re-read|look|check|double-check|see|verify|search|find|explor|examin|investigat|review|understand|confirm"
    r"|inspect|think|trace|tracing|dig|know|wait|explain|summari[sz]|show|take|grep|analy[sz]|compar|help|interesting)",
    re.IGNORECASE,
)
_ANNOUNCES_STEPS = re.compile(
    r"\b(?:plan|next steps?|approach|(?:i|we)(?:'ll| will|'m going to))\b[^.]{0,50}:$|^#*\s*(?:\w+ )?plan$", re.I
)
_STEP = re.compile(r"(?!(?:the|an?|this|that|it|no|if|same|all|each|you|your)\b)[a-z]+ ", re.IGNORECASE)


def stated_plans(turn: Turn) -> list[str]:
    if turn.kind not in (TurnKind.REPLY, TurnKind.PLAN):
        return []
    found = (plan.rstrip(":") for plan in _candidates(turn) if MIN_WORDS <= len(plan.split()) <= MAX_WORDS)
    return list(dict.fromkeys(plan for plan in found if not plan.endswith("?")))[:MAX_PLANS_PER_TURN]


def _candidates(turn: Turn) -> Iterator[str]:
    in_steps = whole_plan = turn.kind is TurnKind.PLAN
    for line in FENCED_CODE.sub("", turn.text).replace("**", "").replace("’", "'").splitlines():
        if not line.strip() or line.lstrip().startswith(("|", ">")):
            continue
        bullet = _BULLET.match(line)
        for sentence in sentences(line[bullet.end() :] if bullet else line):
            is_step = bullet and in_steps and _STEP.match(sentence) and not _ONLY_LOOKING.match(sentence)
            if is_step or _states_intent(sentence):
                yield sentence
        if not bullet:
            in_steps = whole_plan or bool(_ANNOUNCES_STEPS.search(line.strip()))


def _states_intent(sentence: str) -> bool:
    return any(not _ONLY_LOOKING.match(match["verb"] or match["doing"]) for match in _INTENT.finditer(sentence))
