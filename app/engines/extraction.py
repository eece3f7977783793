"""Weighs the classifier's score and the other signals into a confidence, and the confidence into a status."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from app.domain.facts import LIKELY, Fact, Status
from app.domain.turns import Turn, TurnKind
from app.domain.verdicts import Appraisal, Verdict
from app.engines import signals
from app.engines.clauses import Clause
from app.engines.conflicts import is_duplicate
from app.engines.differences import differ_in_detail
from app.engines.errands import is_a_bare_order
from app.engines.permissions import is_permission
from app.engines.text import content_words, identity, sentences

SURE = 0.97
# Enough for a rule that was said in more than one session.
SURE_IF_REPEATED = 0.88
PLAUSIBLE = 0.6
# At most, for what may be the text of a document.
DICTATED = 0.65
WORTH_NOTING = 0.015
# A weak clause can only repeat a text with which it has this many words in common.
SHARED_WORDS = 2
HABIT_SESSIONS = 3
PROBABLY = 0.5
COULD_BE = 0.08
# A wording replaces another if it is this much likelier to be a rule.
PLAINER = 0.3
PROJECTS_FOR_USER_SCOPE = 3
CANDIDATE_WAIT = timedelta(days=30)
FADED = 0.1
CLOSE_WORDING = 0.7

# Added to the classifier's log-odds.
RULE_WORDING = 1.0
CORRECTION = 0.7
QUESTION = -2.0
ONE_OFF = -2.0

_DANGLING = re.compile(
    r"(?:it|its|it's|they|them|that|those|these|this (?!repo|project|codebase|app|service|machine|team)"
    r"|must be|should be)\b|.*\b(?:an?|the|this|that) (?:\w+ )?ones?\W*$",
    re.IGNORECASE,
)
_ANSWER_OR_REPORT = re.compile(r"\? → |(?:^|: )(?:we|i)(?: have|['’]ve)? (?!need)\w+ed\b", re.IGNORECASE)


def is_correction(turn: Turn) -> bool:
    return turn.kind is TurnKind.REFUSAL or signals.is_correction(turn.text)


def rule_chance(appraisal: Appraisal) -> float:
    """Returns the chance that a clause is a rule, or none at all if it could be a permission."""
    return appraisal.rule if appraisal.permission < COULD_BE else 0.0


def permits(appraisal: Appraisal) -> bool:
    return appraisal.permission >= PROBABLY


def confidence(appraisal: Appraisal, clause: Clause, turn: Turn) -> float:
    """Returns the chance that a clause is a lasting fact: the classifier's score, adjusted for its wording."""
    if permits(appraisal):
        # Just enough to be counted, in case it is given again and again. "That is fine" only answers a question.
        return 0.0 if signals.approves(clause.text) else WORTH_NOTING
    odds = math.log(max(appraisal.lasting, 1e-6) / max(1 - appraisal.lasting, 1e-6))
    odds += RULE_WORDING * signals.sounds_like_a_rule(clause.text) + CORRECTION * is_correction(turn)
    odds += QUESTION * clause.text.endswith("?") + ONE_OFF * signals.is_one_off(clause.quote)
    chance = 1 / (1 + math.exp(-odds))
    return min(chance, DICTATED) if clause.is_prose else chance


def may_activate(text: str) -> bool:
    """Says whether a text can become an active fact unasked.

    A permission, a question or a sentence about "it" waits for a click.
    """
    return not (signals.is_one_off(text) or is_permission(text) or text.endswith("?") or _DANGLING.match(text))


def is_a_rule(text: str, chance: float) -> bool:
    """Says whether the classifier and the wording agree that a text is a rule that stands alone."""
    return chance >= PROBABLY and may_activate(text) and not _ANSWER_OR_REPORT.search(text)


def status_for(
    text: str, best_confidence: float, sessions: int, *, is_rule: bool, is_permission: bool = False
) -> Status | None:
    """Returns the status that a statement earns, or None if it is not worth proposing."""
    if sessions < 2 and is_a_bare_order(text):
        return None
    needed = SURE if sessions < 2 else SURE_IF_REPEATED
    if best_confidence >= needed and is_rule:
        return Status.ACTIVE
    return Status.CANDIDATE if best_confidence >= PLAUSIBLE or (is_permission and sessions >= HABIT_SESSIONS) else None


def could_repeat(weak: Iterable[str], strong: Iterable[str]) -> set[str]:
    """Returns the weak clauses that are worth comparing with the others, which are few of them."""
    holders = defaultdict(list)
    for number, text in enumerate(strong):
        for word in set(content_words(text)):
            holders[word].append(number)

    def most_shared(text: str) -> int:
        shared = Counter(number for word in set(content_words(text)) for number in holders.get(word, ()))
        return max(shared.values(), default=0)

    return {text for text in weak if most_shared(text) >= SHARED_WORDS}


def repeats(first: str, second: str, cosine: float, verdict: Verdict, *, weak: bool) -> bool:
    """Says whether two clauses say the same thing.

    A weak clause would be dropped otherwise, so being close and not at odds is enough for it to count.
    """
    # The same rule, once with its reason.
    same_opening = identity(sentences(first)[0]) == identity(sentences(second)[0]) and verdict.conflict < 0.1
    if same_opening or is_duplicate(first, second, verdict):
        return True
    close = weak and cosine >= CLOSE_WORDING and verdict.conflict < 0.1
    return close and signals.is_negated(first) == signals.is_negated(second) and not differ_in_detail(first, second)


def has_faded_away(candidate: Fact, noticed_at: datetime, now: datetime) -> bool:
    """Says whether a candidate has waited long enough, and is unlikely or weak enough, to be dropped."""
    waited = now - max(noticed_at, candidate.stated_at) >= CANDIDATE_WAIT
    return waited and (candidate.confidence < LIKELY or candidate.strength < FADED)
