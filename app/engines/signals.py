"""Reads what the wording of a clause gives away, beyond what the classifier sees in it."""

import re

from app.domain.markup import plain

_TEMPORARY = re.compile(
    r"\b(?:for now|for the moment|right now|for today|today only|tonight|this time|this once|just once|temporar\w+"
    r"|as a workaround|in the meantime|(?:for|in|during) (?:the rest of )?this (?:one|pr|commit|session|task|run|change"
    r"|fix|conversation|chat)|until (?:i|we|the|it|that|this)\b[^.]{0,30}\b(?:fixed|back|done|lands|merged))\b",
    re.IGNORECASE,
)
_PERMISSION = re.compile(
    r"\b(?:you (?:can|may|could)(?! not| never| only)|you(?:'re| are) (?:allowed|free)|feel free|go ahead"
    r"|(?:it'?s|it is|that'?s) (?:fine|ok|okay) to|(?:fine|ok|okay) to (?:skip|use|force|ignore|disable))\b(?!['’]t)",
    re.IGNORECASE,
)
_APPROVAL = re.compile(r"(?:\bis|\bare|['’]s) (?:fine|ok|okay|allowed|acceptable)\b", re.IGNORECASE)
_BYPASS = re.compile(r"--no-verify|--force\b|force.push|--insecure|--legacy-peer-deps|workaround|\bbypass", re.I)
_NEGATION = re.compile(
    r"\b(?:not?(?! (?:more|less|fewer) than)|never|nor|none|without|avoid|cannot|stop|forbidden)\b|n['’]t\b"
    r"|\b(?:do|does|did|ca|wo|is|are|was|has|have|must|should|would|could)nt\b",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"^\W*(?:no(?=[,.!]| -)|nope|stop\b|wait\b|wrong|that'?s (?:not|wrong)|this is (?:not|wrong)|why did you|again\b)"
    r"|\b(?:i (?:already |just )?(?:told you|said|asked you|mentioned)|you (?:keep|forgot|shouldn'?t)|not correct"
    r"|how many times)\b",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"^(?:we |you |please )?(?:should |must )?(?:always|never(?! mind| seen| heard))\b"
    r"|[,;:-] (?:and |so )?(?:always|never(?! mind))\b|\b(?:we|must|should) (?:always|never)\b|\bas a rule\b"
    r"|\bin future\b|\bgoing forward\b|\b(?:don'?t|do not) ever\b|\bin this (?:repo|project|codebase)\b",
    re.IGNORECASE,
)
_SHOUTING = re.compile(r"\b(?:NEVER|ALWAYS|MUST|NOT|DON'T|IMPORTANT|CRITICAL)\b|!!")


def is_temporary(text: str) -> bool:
    return bool(_TEMPORARY.search(text))


def is_one_off(text: str) -> bool:
    """Says whether a text is temporary, a permission or a workaround: safe once, harmful as standing advice."""
    return bool(is_temporary(text) or _PERMISSION.search(text) or (_BYPASS.search(text) and not is_negated(text)))


def approves(text: str) -> bool:
    """Says whether a text calls something fine or allowed.

    Unlike a one-off permission it may well last, but it forbids nothing.
    """
    return bool(_APPROVAL.search(text))


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text.replace("--no-", "")))


def negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def is_correction(prompt: str) -> bool:
    return bool(_CORRECTION.search(prompt[:300]))


def sounds_like_a_rule(text: str) -> bool:
    return bool(_RULE.search(text))


def is_emphatic(text: str) -> bool:
    text = plain(text)
    return bool(_SHOUTING.search(text)) or sounds_like_a_rule(text)


def significance(base: float, text: str, *, correction: bool = False) -> float:
    """Returns `base`, raised a little for a correction and for emphatic wording, up to 1."""
    return min(1.0, base + 0.15 * correction + 0.1 * is_emphatic(text))
