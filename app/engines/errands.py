"""Cuts a one-off errand away from the rule that it was said with: "commit these, and never on master"."""

import re

from app.engines.signals import sounds_like_a_rule

MAX_ERRAND_WORDS = 12

_JOINT = re.compile(r"(?:[,;]|\s[-–—])\s(?:(?:and|but) )?(?:also )?|\s(?:and|but) (?:also )?", re.IGNORECASE)
_ERRAND = re.compile(
    r"(?:(?:now|then|so|please|pls|just|let'?s|can you|go) ){0,3}"
    r"(?:(?:go ahead|go on|carry on|continue|proceed|try again)\b"
    r"|(?:commit|push|merge|ship|restart|regenerate|reword|resize|deploy|release|rebase|fix|finish|redo|revert|undo"
    r"|retry|re-?run|run|do|implement|apply|address|update|bump|add|remove|delete|drop|rename|move|change|rewrite|write"
    r"|open|create|raise|make|start|send|check|clean up|tidy up|wrap up|look at|sort out)"
    r"(?:$|,| (?:it|this|that|these|those|them|the|an?|all|everything|both)\b))",
    re.IGNORECASE,
)
# With one of these, an order is about every time and not this one.
_HABITUAL = re.compile(r"\b(?:before|after|when\w*|if|unless|every|each|first|only|instead|not|without)\b", re.I)
_ORDER = re.compile(
    r"(?:make(?! sure)|say|reply|respond|fix|add|commit|push|create|run|check|review|look|update|remove|delete|drop)\b",
    re.IGNORECASE,
)
_GENERAL = re.compile(r"\b(?:any\w*|always|never|all|we|our|everywhere)\b|n['’]t\b", re.IGNORECASE)
_RULE_OPENS = re.compile(
    r"(?:please )?(?:always|never|don['’]?t|do not|ensure|make sure|be sure|remember|from now on|going forward"
    r"|in future|as (?:always|usual|a rule)|no |only |use |keep |avoid |we |you (?:should|must)"
    r"|i (?:prefer|like|want|always|never))",
    re.IGNORECASE,
)
_POINTS_AT_THE_ERRAND = re.compile(r"(?:\S+ ){0,4}(?:it|they|them|that one|those|these|there)\b", re.IGNORECASE)
_FOR_NOW = re.compile(r"(?:now|go|carry|continue|try again)\b|(?:\w+ ){1,2}(?:this|these|that)\b", re.IGNORECASE)
_MIN_RULE_WORDS = 4


def without_errand(text: str) -> str:
    """Returns a sentence without the errand that it begins or ends with, if the rest stands alone as a rule."""
    for joint in _JOINT.finditer(text):
        first, second = text[: joint.start()], text[joint.end() :]
        is_set_off = joint[0].startswith((", and", ", but")) and not _is_an_errand(second)
        stands_alone = _is_long_enough(second) and not _POINTS_AT_THE_ERRAND.match(second)
        if _is_an_errand(first) and stands_alone and (is_set_off or _RULE_OPENS.match(second)):
            return without_errand(second)
        # After a ban, a plain order is what to do in its place: "never patch the client, fix the schema".
        if _RULE_OPENS.match(first) and _is_long_enough(first) and _is_an_errand(second) and _FOR_NOW.match(second):
            return first
    return text


def is_a_bare_order(text: str) -> bool:
    """Says whether a text orders some work, with nothing to show that it is meant for more than this once."""
    is_general = _HABITUAL.search(text) or _GENERAL.search(text) or sounds_like_a_rule(text)
    return bool(_ORDER.match(text)) and not is_general


def _is_an_errand(part: str) -> bool:
    is_short = len(part.split(maxsplit=MAX_ERRAND_WORDS)) <= MAX_ERRAND_WORDS
    return (
        is_short and bool(_ERRAND.match(part.rstrip(".!"))) and not (_HABITUAL.search(part) or sounds_like_a_rule(part))
    )


def _is_long_enough(part: str) -> bool:
    return len(part.split(maxsplit=_MIN_RULE_WORDS)) >= _MIN_RULE_WORDS
