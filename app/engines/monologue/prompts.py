"""Tells what a person is doing with their words: asking, setting a goal, complaining, confirming or correcting."""

import re

from app.engines import signals
from app.engines.clauses import statements, without_opener
from app.engines.monologue.topics import terms

# What follows this much is nearly always pasted.
READ_CHARACTERS = 500
MAX_SENTENCES = 6

_REQUEST = r"(?:(?:can|could|would|will) (?:you|we)|please|let'?s|now|then|(?:i|we)(?:'d| would) like (?:you )?to)"
_QUESTION = re.compile(
    r"(?:what|why|how|where|when|which|who|is|are|was|were|do|does|did|should|has|have|will (?!you)|would (?!you)"
    r"|(?:can|could) you (?:tell me|explain))\b",
    re.IGNORECASE,
)
_RHETORICAL = re.compile(
    r"(?:how|what) about|why not|why don't|what do you think|how many (?:more )?times \w+ i\b|are you sure", re.I
)
_AIM = re.compile(
    r"\b(?:(?:i|we)(?: really| just| still| also)? (?:want|need|have to|must)(?! to (?:know|understand|see))"
    r"|(?:i|we)(?:'d| would) like|(?:goal|aim|task) (?:\w+ ){0,3}is|trying to|working on|help me (?!understand))\b",
    re.IGNORECASE,
)
_TASK = re.compile(
    rf"(?:{_REQUEST}[ ,]+)*(?:also |just |try (?:to |and )?|finally )?(?:add|build|implement|fix|create|make|write"
    r"|refactor|migrate|move|port|convert|rename|remove|delete|replace|update|upgrade|bump|change|set up|get|support"
    r"|improve|speed up|optimi[sz]e|debug|finish|rewrite|split|extract|integrate|switch|enable|reduce|resolve"
    r"|deploy)\b",
    re.IGNORECASE,
)
_CHORE = frozenset(terms("commit push pr pull request branch merge conflict rebase lint linting test main master"))
_COMPLAINT = re.compile(
    r"\b(?:still (?:\w+ ){0,2}(?:not|no|\w+n['’]?t|broken|fail\w*|wrong|crash\w*|needs?|getting|happen\w*|the same|red)"
    r"|(?:is|are|it's) still|(?<=\w )still \w+s\b|keeps \w+ing|same (?:error|problem|issue|thing|result)|(?:didn|doesn"
    r"|isn)['’]?t (?:work|help|fix)"
    r"|not (?:working|fixed)|(?:broken|fail\w*|crash\w*) again|no luck)",
    re.IGNORECASE,
)
_CONFIRMATION = re.compile(
    r"^\W*(?:(?:ok(?:ay)?|yes|yeah|yep)\W+)?(?:thanks|thank you|great|perfect|nice|awesome|excellent|lgtm"
    r"|merged|works)\b"
    r"|\b(?:(?:that|it|this) (?:works|worked|fixed it|did it)|works now|(?:is|it's|that's) (?:now )?(?:fixed"
    r"|done|working|solved)"
    r"|all (?:good|green)|looks good|never ?mind|forget (?:about )?(?:it|that))\b",
    re.IGNORECASE,
)
_FORBIDS = re.compile(
    r"(?:^|[,;:.-] )(?:please )?(?:don['’]?t|do not|never(?! mind)|stop)\b(?! (?:worry|know|think|see|for a))"
    r"|\b(?:use|on|with|in|always)(?: \S+){1,6}(?<! is| do)(?<!does| are| was)(?<!it's) (?:not"
    r"|instead of)(?: \S+){1,4}(?:[,.!]|$)"
    r"|\bwe (?:don['’]?t|never) use\b",
    re.IGNORECASE,
)
_REJECTED = re.compile(r"(?:\b(?:not|never|stop|instead of)|n['’]t)\b((?:[^,;.]|\.(?=\S))*)", re.IGNORECASE)
_RETURN = re.compile(
    r"\b(?:back to|revisit|return(?:ing)? to|from (?:earlier|before)|(?:discussed|mentioned) earlier)\b", re.I
)
_AGREEMENT = re.compile(
    r"\W*+(?:y|yes|yeah|yep|yup|sure|ok(?:ay)?|go ahead|do it|proceed|please do|approved)\b(?!.{0,20}\b(?:but|not?)\b)",
    re.IGNORECASE,
)
_RESUMING = re.compile(
    r"\b(?:where (?:we|you|i) (?:left off|stopped))|^\W*+(?:please )?(?:continue|carry on|resume|keep going)\W*+$", re.I
)
_LEAVING = re.compile(r"\W*+(?:exit|quit|q|bye|clear|hi|hello|hey)\W*+", re.IGNORECASE)
_CALLING_OFF = re.compile(
    r"\b(?:never ?mind|forget (?:about )?(?:it|that)|that's (?:all|it)|leave it|drop it|no,? thanks|not needed"
    r"|i(?:'ll| will) (?:do|handle|take) (?:it|that|this)|i (?:just |already )?(?:fixed|did|merged) (?:it|that))\b"
    r"|^\W*+(?:no|nope|merged|thanks|thank you)\W*+$",
    re.IGNORECASE,
)


def typed_sentences(prompt: str) -> list[str]:
    """Returns the first few whole sentences that the person typed in a prompt."""
    found = [sentence for line in statements(prompt[:READ_CHARACTERS]) for sentence in line]
    whole = found[:-1] if len(prompt) > READ_CHARACTERS and found[1:] else found
    return whole[:MAX_SENTENCES]


def is_question(sentence: str) -> bool:
    """Says whether a sentence wants an answer. "Can you rename it?" wants the thing done."""
    plain = without_opener(sentence)
    return plain.endswith("?") and bool(_QUESTION.match(plain)) and not _RHETORICAL.match(plain)


def states_goal(sentence: str) -> bool:
    plain = without_opener(sentence)
    aim = not plain.endswith("?") and _AIM.search(plain)
    return bool((aim or _TASK.match(plain) or complains(plain)) and not is_question(plain) and has_subject(plain))


def gives_task(sentence: str) -> bool:
    """Says whether a sentence orders a change, even if only by "fix it"."""
    return bool(_TASK.match(sentence))


def has_subject(text: str) -> bool:
    """Says whether a text is about something in particular, unlike "yes, go ahead" or "commit and push"."""
    return bool(terms(text) - _CHORE)


def complains(text: str) -> bool:
    return bool(_COMPLAINT.search(text))


def confirms(text: str) -> bool:
    return bool(_CONFIRMATION.search(text)) and not complains(text)


def agrees(text: str) -> bool:
    return bool(_AGREEMENT.match(text))


def rejects(text: str) -> bool:
    return bool(_REJECTED.search(text))


def resumes(text: str) -> bool:
    return bool(_RESUMING.search(text))


def only_leaves(text: str) -> bool:
    """Says whether a prompt is a bare "exit" or greeting, which changes nothing."""
    return bool(_LEAVING.fullmatch(text))


def calls_off(text: str) -> bool:
    """Says whether a prompt closes the matter in hand, and brings up no other."""
    return bool(_CALLING_OFF.search(text.replace("’", "'"))) and len(terms(_CALLING_OFF.sub("", text))) < 2


def returns_to_something(text: str) -> bool:
    return bool(_RETURN.search(text))


def correcting_words(sentences: list[str], *, refusal: bool) -> str:
    """Returns the part of a prompt that says what to do otherwise, or an empty string.

    "No, that's wrong" says nothing that could be a rule.
    """
    stated = [sentence for sentence in sentences[:3] if not sentence.endswith("?")]
    if not (refusal or signals.is_correction(" ".join(sentences[:3]))):
        stated = [sentence for sentence in stated if _FORBIDS.search(without_opener(sentence))]
    text = " ".join(sentence for sentence in stated if terms(sentence) and not signals.is_one_off(sentence))
    return text if not complains(text) or _FORBIDS.search(text) else ""


def are_opposed(first: str, second: str) -> bool:
    """Says whether each of two corrections rejects what the other asks for.

    "Tabs, not spaces" and "spaces, not tabs" share every word.
    """
    one, other = (terms(" ".join(_REJECTED.findall(text))) for text in (first, second))
    return bool(one & (terms(second) - other) and other & (terms(first) - one))
