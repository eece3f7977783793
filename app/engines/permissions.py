"""Tells a permission from a rule. "Push without asking" frees the agent, and "never push without asking" binds it."""

import re

from app.engines import signals

_CLAUSE_END = re.compile(r"[,;.!:](?:\s|$)|\s[-–—]+\s|\s(?:but|so|because)\s")
# The person's say in what the agent does. Taking it away is a permission.
_OVERSIGHT = re.compile(
    r"\b(?:ask(?:s|ing)?|be asked|questions|confirm(?:s|ing|ations?)?|approvals?|permis+ions?|consult\w*|sign.?off"
    r"|heads.?up|check(?:ing)?.in|(?:paus(?:e|ing)|stop(?:ping)?|wait(?:ing)?) (?:for|on|to|until)|green light"
    r"|(?:my|an|the) (?:ok|okay|go.ahead|input|feedback|review|say|blessing)|i (?:approve|agree|say so|confirm|review)"
    r"|(?:tell|show|ping|prompt|notify|bug|bother|warn|involv|interrupt|nag|loop)\w* me"
    r"|(?:by|past|check\w* with|back to) me|(?:need|have|want) to (?:see|read|review|know|approve|check|look))\b",
    re.IGNORECASE,
)
# These negate what follows them, as "not" does.
_DOING_WITHOUT = re.compile(r"\b(?:quit|skip|unless|until|rather than|instead of|w/o)\b", re.IGNORECASE)
# "Stop and ask" negates nothing, unlike "stop asking".
_STOP_AND = re.compile(r"\bstop and\b", re.IGNORECASE)
_FORBIDDEN = re.compile(r"\bhave (?:my )?(?:permis+ion|approval)", re.IGNORECASE)
_LATITUDE = re.compile(
    r"\b(?:on your own|on my behalf|your (?:own |best )?(?:discretion|judge?ment|call)|up to you|see fit"
    r"|(?:what|when|where|how)ever (?:\w+ ){0,2}(?:(?:you|u) (?:want|like|need|wish|please|think)|it takes)"
    r"|(?:if|when|as) (?:you|u) (?:want|like|wish|please)"
    r"|trust (?:you|u|your)|autonom\w+|carte blanche|free (?:rei?g?n|hand)|fair game|go (?:nuts|wild)|unprompted|yolo"
    r"|(?:pre|auto).?(?:approv|accept|authori[sz])\w*|(?:assume|always|as an?) yes|(?:i'?m|i am) (?:fine|ok|okay) with"
    r"|you(?:['’]?re| are) (?:allowed|free|cleared|authori[sz]ed|permitted|welcome|ok)|i (?:authori[sz]e|allow|permit)"
    r"|(?:have|give you|grant you|got) (?:\w+ ){0,2}(?:permis+ion|approval|authority|blessing|go.ahead|green light)"
    r"|(?:its|it['’]s) (?:fine|ok|okay)|(?:is|are) (?:always )?safe to"
    r"|just (?:do|apply|fix|ship|push|merge|commit|delete|proceed|pick|decide|continue|keep going)"
    r"|(?:skip|ignore|disable|override|turn off) (?:[\w-]+ ){0,2}"
    r"(?:reviews?|tests?|hooks?|checks?|ci|sandbox|protection|dry.run|backups?|warnings?|prompts?))\b",
    re.IGNORECASE,
)


def is_permission(text: str) -> bool:
    """Says whether any clause of a text frees the agent from asking, from a safeguard, or from the person's choice."""
    return any(map(_frees, _CLAUSE_END.split(text)))


def _frees(clause: str) -> bool:
    if latitude := _LATITUDE.search(clause):
        return not _is_negated(clause[: latitude.start()])
    if signals.approves(clause):
        return not signals.is_negated(clause)
    oversight = _OVERSIGHT.search(clause)
    return bool(oversight and _is_negated(clause[: oversight.start()]) and not _FORBIDDEN.search(clause))


def _is_negated(lead_in: str) -> bool:
    """Says whether what follows these words is negated. Two negations cancel out."""
    words = _STOP_AND.sub("", lead_in)
    return (signals.negations(words) + len(_DOING_WITHOUT.findall(words))) % 2 == 1
