"""Sorts a project's commits into fixes, other work, and those not worth a line."""

import re
from collections.abc import Iterable

from app.domain.turns import Turn, TurnKind
from app.engines.monologue.topics import terms

# An emoji, a ticket, and a type or a package, as in "🐛 [SHOP-12] fix(cart): ".
_PREFIX = re.compile(
    r"(?::\w{1,30}:)?\W{0,4}(?:[A-Z]{2,8}-\d{1,6}\W{1,3})?(?:([\w./-]{1,30}+)(?:\([^()]{0,60}+\))?!?: )?"
)
_REVERT = re.compile(r'Revert "(.+)"')
_CHORE = re.compile(
    r"(?:merge|wip|fixup|squash|amend|gofmt|fmt|lint|style)\b(?!-)|(?:fix|address|resolve"
    r"|apply)\w{0,3} (?:[\w#-]{1,20} ){0,3}"
    r"(?:lint\w{0,4}|typos?|formatting|gofmt|nits?|conflicts?|review|feedback|comments|findings)\b",
    re.IGNORECASE,
)
_FIX = re.compile(r"(?:(?:bug|hot)?fix(?:e[sd])?|repair|correct|prevent)\b(?!-)", re.IGNORECASE)
_TO_FIX = re.compile(r" to fix ")
_OTHER_TYPES = ("docs", "chore", "feat", "refactor")


def worth_telling(turns: Iterable[Turn]) -> list[Turn]:
    """Returns the commits that say something, each subject once, without those that were reverted."""
    told: dict[str, Turn] = {}
    for turn in turns:
        if turn.kind is not TurnKind.COMMIT:
            continue
        if (revert := _REVERT.match(turn.text)) and told.pop(revert[1], None):
            continue
        kind, subject = _parts(turn.text)
        if not (_CHORE.fullmatch(kind) or _CHORE.match(subject)) and len(terms(subject)) >= 2:
            told[turn.text] = turn
    return list(told.values())


def is_fix(whole_subject: str) -> bool:
    kind, subject = _parts(whole_subject)
    return kind not in _OTHER_TYPES and bool(_FIX.fullmatch(kind) or _FIX.match(subject) or _TO_FIX.search(subject))


def _parts(subject: str) -> tuple[str, str]:
    """Returns a subject's type or package, if it names one, and the words that follow."""
    prefix = _PREFIX.match(subject)
    return ((prefix[1] or "").lower(), subject[prefix.end() :]) if prefix else ("", subject)
