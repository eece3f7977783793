"""Finds words that say what a session's last steps were about, and that need no other context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, zip_longest

from app.domain.monologue import Step
from app.domain.repository import SHARED_BRANCHES
from app.domain.turns import TurnKind
from app.engines.clauses import without_opener
from app.engines.monologue import closings, prompts
from app.engines.monologue.topics import entities, overlap, terms
from app.engines.text import shorten

MAX_SUBJECT = 170
# With this many telling words, an "it" that points outside the sentence does no harm.
TERMS_OUTWEIGHING_A_POINTER = 7
TERMS_IN_A_FULL_REMARK = 4
# Chinese and Japanese have no spaces to count words by.
UNSPACED_CHARACTERS = 8
REPLIES_COMPARED = 3
SENTENCES_READ = 4
NEAR_STEPS = 3
REPORT_CHARACTERS = 500
LEAST_PLAIN_WORDS = 3
# What counts for or against a prompt as the subject, beside the share of its words that the last replies use.
OPENS_THE_MATTER = 0.4
IS_A_REQUEST = 0.35
IS_A_LATER_REMARK = -0.15
ANSWERS_THE_ASSISTANT = -0.35
WAS_ANSWERED = -0.4
LEAST_WEIGHT = 0.3

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_PICK = re.compile(
    rf"\bthe (?P<ordinal>{'|'.join(_ORDINALS)})(?: (?:one|option|issue|item|point|problem|bug|finding)\b|(?=[.!]*+$))"
    r"|(?:\b(?:option|approach|number) #?|(?<!\w)(?<!pr )(?<!issue )#)(?P<label>\d|[a-f])\b",
    re.IGNORECASE,
)
_REFERS_TO_A_LIST = re.compile(
    r"\b(?:the (?:last|other|former|latter|rest)\b(?: (?:ones?|bit|two))?(?=\W*+$| (?:too|and|as|first))|above"
    r"|as (?:discussed|planned|agreed)|(?:both|all|any|either) of (?:them|these|those))",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"\b(?:it|them|these|those|both|same|there|that|this(?! (?:project|repo|codebase|app|branch)))\b", re.IGNORECASE
)
_OPENS_AS_ANSWER = re.compile(
    r"\W*+(?:(?:i think |ok(?:ay)?,? )?(?:option )?(?:\d|[a-f])(?:[.),]|$)|y(?:es|eah|ep|up)?\b|sure\b|go ahead)",
    re.IGNORECASE,
)
_PROPOSES_WORK = re.compile(
    r"(?:(?:can|could|shall|should) we|(?:i think )?we (?:should|need)|let'?s|please|(?:can|could) you)\b"
    r"|(?:now )?(?:do (?:all|the)|plan|design|audit|investigate|look into|prepare|release|publish|document|install)\b"
    r"|.{0,80}\b(?:we will|we'll) work on",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:when|if|once|unless) (?:i|we)\b|i(?:'ll| will) ", re.IGNORECASE)
_WANTS_ONLY_WORDS = re.compile(
    r"(?:(?:can|could) you |please |now |let'?s )*+(?:explain|tell|show|list|read|describe|summari[sz]e|wait|keep"
    r"|check|see|discuss|not|give|suggest)\b",
    re.IGNORECASE,
)
_WANTS_A_REPORT = re.compile(r".{0,30}\b(?:review|audit|investigate|look into|research|analy[sz]e)\b", re.IGNORECASE)
_VAGUE = terms(
    """approach ahead option plan proceed look sound feel design scope direction way instinct preference take
    thought idea step implementation ready begin handle style match intent cover adjustment second third shall prefer
    left pick open"""
)
_IMAGE = re.compile(r"\[Image[^\]\n]{0,200}\] ?")
_ADDRESS = re.compile(r"https?://\S{1,500}")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
# Hiragana are mostly grammar.
_TELLING_CHARACTER = re.compile(r"[^\W\u3040-\u309f]")


@dataclass(frozen=True, slots=True)
class Subject:
    """What some steps were about. Unless it is a request, it is only a remark that opened the matter."""

    text: str
    is_request: bool


def stands_alone(text: str, least_terms: int = 2) -> bool:
    """Says whether a sentence makes sense to someone who has not read what came before it."""
    if _UNSPACED.search(text):
        return len(_TELLING_CHARACTER.findall(text)) >= UNSPACED_CHARACTERS
    if _PICK.search(text) or _REFERS_TO_A_LIST.search(text) or not prompts.has_subject(text):
        return False
    return telling(text) >= (TERMS_OUTWEIGHING_A_POINTER if _points_outside(text) else least_terms)


def _points_outside(text: str) -> bool:
    pointer = _POINTER.search(text)
    return pointer is not None and telling(text[: pointer.start()]) < 2


def telling(text: str) -> int:
    """Counts the words that say what a text is about. A ticket, file or identifier says more than most."""
    return len(terms(text) - _VAGUE) + 2 * len(entities(text))


def subject(steps: Sequence[Step], start: int, branch: str) -> Subject | None:
    """Returns what the steps from `start` on were about in the end, or None if no prompt among them says so.

    The first prompt may be "hello" or long dealt with, and the last "yes", so each is weighed.
    """
    last, before_last = steps[-1], steps[-2].reply if len(steps) > 1 else ""
    is_under_way = closings.closing(last.reply) is None
    if is_under_way and (picked := _picked(last, before_last)):
        return Subject(picked, is_request=True)
    if (own := _own_subject(last)) and (own.is_request or not last.reply) and not _answers(last, before_last):
        return own
    weight, best = max(reversed([*_weighed(steps, start, branch)]), key=lambda one: one[0], default=(0, None))
    if weight >= LEAST_WEIGHT:
        return best
    agreed = _agreed_to(before_last, last) if is_under_way else ""
    return Subject(agreed, is_request=True) if agreed else None


def nearest_words(steps: Sequence[Step], start: int, branch: str) -> Subject | None:
    """Returns the best there is to name work that is surely open: a prompt, a heading in the reply, or the branch."""
    weight, best = max(reversed([*_weighed(steps, start, branch)]), key=lambda one: one[0], default=(-1, None))
    last = steps[-1]
    pasted = (step.first_line for step in reversed(steps[start:]) if not step.said.startswith(step.first_line[:10]))
    found = [
        *([best.text] if best and weight >= 0 else []),
        *(line for line in closings.headings(last.reply) if stands_alone(line, TERMS_IN_A_FULL_REMARK - 1)),
        *filter(stands_alone, pasted),
        *([branch] if branch not in SHARED_BRANCHES and telling(branch) >= 2 else []),
    ]
    return Subject(shorten(found[0], MAX_SUBJECT), is_request=False) if found else None


def _weighed(steps: Sequence[Step], start: int, branch: str) -> Iterator[tuple[float, Subject]]:
    replied = [place for place in range(start, len(steps)) if steps[place].reply][-REPLIES_COMPARED:]
    used = {place: terms(steps[place].reply) for place in replied}
    opens = True
    for place, (step, following) in enumerate(zip_longest(steps[start:], steps[start + 1 :]), start):
        if (own := _own_subject(step)) is None or (following and _was_sent_again(step, following)):
            continue
        # Any reply repeats its own prompt's words, so only the last one may vouch for that.
        lately = terms(branch).union(*(used[other] for other in replied if other != place or other == replied[-1]))
        shared = len(terms(own.text) & lately) / (len(terms(own.text)) + 1)
        answered = following is not None and _was_answered(step, following)
        reacts = not opens and _answers(step, steps[place - 1].reply)
        begins = opens or (own.is_request and not reacts)
        weight = (
            shared
            + OPENS_THE_MATTER * (begins and (shared > 0 or len(steps) - place <= NEAR_STEPS))
            + (IS_A_REQUEST if own.is_request else IS_A_LATER_REMARK * (not opens))
            + ANSWERS_THE_ASSISTANT * reacts
            + WAS_ANSWERED * answered
        )
        yield weight, replace(own, is_request=own.is_request and not (answered or reacts))
        opens = opens and answered


def _own_subject(step: Step) -> Subject | None:
    asked = request(step)
    text = asked or _opening_remark(step)
    is_reported = _WANTS_A_REPORT.match(asked) and len(step.reply) >= REPORT_CHARACTERS
    return Subject(text, bool(asked) and not is_reported) if text and step.kind is not TurnKind.ANSWER else None


def request(step: Step) -> str:
    """Returns the words in which the person asked for work, with the sentence before if they need it."""
    said = [_plain(sentence) for sentence in step.sentences[:SENTENCES_READ]]
    for before, sentence in pairwise(["", *said]):
        if _asks_for_work(sentence):
            if not _points_outside(sentence) and stands_alone(sentence, least_terms=2 if telling(before) > 1 else 1):
                return shorten(sentence, MAX_SUBJECT)
            both = _joined([shorten(before, MAX_SUBJECT // 2), sentence])
            if not before.endswith("?") and (stands_alone(both) or (telling(before) >= 2 and not _PICK.search(both))):
                return shorten(both, MAX_SUBJECT)
    return ""


def _asks_for_work(sentence: str) -> bool:
    is_goal = prompts.states_goal(sentence) and not prompts.complains(sentence) and not _ASIDE.match(sentence)
    is_task = prompts.gives_task(sentence) or _PROPOSES_WORK.match(sentence)
    return bool(is_goal or is_task) and not _WANTS_ONLY_WORDS.match(sentence)


def _opening_remark(step: Step) -> str:
    """Returns the start of what the person said, if it stands alone."""
    said = list(dropwhile(lambda sentence: not telling(sentence), map(_plain, step.sentences[:3])))
    if not said or _WANTS_ONLY_WORDS.match(said[0]) or not _is_prose(said[0]):
        return ""
    is_full = telling(said[0]) >= TERMS_IN_A_FULL_REMARK and stands_alone(said[0])
    text = shorten(_joined([*filter(_is_prose, said[: 1 if is_full else 2])]), MAX_SUBJECT)
    return text if stands_alone(text) else ""


def _is_prose(sentence: str) -> bool:
    """Says whether a line reads as a sentence, unlike a pasted command or address."""
    plain = sum(word.strip(",.?!").isalpha() for word in sentence.split())
    return plain >= LEAST_PLAIN_WORDS or bool(_UNSPACED.search(sentence))


def _was_sent_again(step: Step, following: Step) -> bool:
    return not (step.reply or step.ran) and overlap(terms(step.said), terms(following.said)) >= 0.5


def _was_answered(step: Step, following: Step) -> bool:
    """Says whether the agent's turn ended with nothing proposed or asked."""
    ended = step.stop is TurnKind.REPLY and following.kind in (TurnKind.PROMPT, TurnKind.ARGUMENTS)
    return ended and not (
        closings.closing(step.reply) or closings.proposals(step.reply) or closings.next_step(step.reply)
    )


def _answers(step: Step, reply_before: str) -> bool:
    """Says whether the person's words react to the assistant's, and so open no matter of their own."""
    if step.kind in (TurnKind.ANSWER, TurnKind.REFUSAL, TurnKind.INTERJECTION) or _OPENS_AS_ANSWER.match(step.said):
        return bool(reply_before)
    closing = closings.closing(reply_before)
    return closing is not None and closing.ask in (closings.Ask.DECISION, closings.Ask.APPROVAL)


def _picked(step: Step, reply_before: str) -> str:
    """Returns a request such as "fix the second one", with the item's own words in place of its number."""
    for sentence in map(_plain, step.sentences):
        picks = list(_PICK.finditer(sentence))
        if len(picks) == 1 and not prompts.is_question(sentence) and not prompts.rejects(sentence):
            pick = picks[0]
            label = pick["label"] or str(_ORDINALS.index(pick["ordinal"].lower()) + 1)
            if stands_alone(item := closings.numbered_item(reply_before, label.lower())):
                return f"{sentence[: pick.start()]}“{shorten(item.rstrip('.'), 120)}”{sentence[pick.end() :]}"
    return ""


def _agreed_to(reply_before: str, step: Step) -> str:
    """Returns what the assistant had offered to do, if the person said yes."""
    closing = closings.closing(reply_before) if prompts.agrees(step.said) else None
    action = closings.offered(closing.question) if closing else ""
    return shorten(action, MAX_SUBJECT) if stands_alone(action) else ""


def _plain(sentence: str) -> str:
    """Returns a sentence without filler, and with the last part of each address, which names the thing."""
    named = _ADDRESS.sub(lambda url: "/".join(url[0].rstrip("/").split("/")[2:][-2:]), _IMAGE.sub("", sentence))
    return without_opener(named).rstrip("\\ ")


def _joined(sentences: Sequence[str]) -> str:
    ended = [one if one[-1] in ".!?…。？" else f"{one}." for one in sentences[:-1] if one]
    return " ".join([*ended, *sentences[-1:]])
