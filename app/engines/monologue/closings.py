"""Tells how a reply closes: on a question that holds work up, on a step about to be taken, or on neither."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from app.engines.text import FENCED_CODE, sentences

# How many lines of prose may follow a question that still closes the reply.
LINES_AFTER_QUESTION = 1
MAX_OPTIONS = 4

_ITEM = re.compile(r"(?:[-*•] )?(?:option )?(\d{1,2}|[A-F])[.):] ++|[-*•] ++", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)")
_ASKS_WITHOUT_MARK = re.compile(
    r"\b(?:let me know (?:which|what|how|whether|your)|(?:tell me|confirm) (?:which|whether)|say the word"
    r"|green light|go-ahead|(?:waiting|awaiting) (?:for |on )?your (?:decision|approval|answer|confirmation))\b",
    re.IGNORECASE,
)
_INTRODUCES_CHOICE = re.compile(r"\b(?:options|want me to|would you like|should (?:i|we)|shall (?:i|we))\b", re.I)
_OFFER = re.compile(
    r"(?:(?:do you |would you )?(?:want|like)(?: me)? to|(?:shall|should) i|ready(?: for me)? to) ", re.IGNORECASE
)
_COURTESY = re.compile(
    r"\b(?:anything (?:else|specific|in particular|more)(?! before)|how can i|what can i|what(?:'s| is)? next"
    r"|what (?:else )?(?:would you like|do you want) (?:me )?to (?:work|do|tackle)|on your mind"
    r"|everything look|good to go|(?:that|this) (?:help|answer|clear|clarif)\w*|any (?:other |more )?questions"
    r"|want any|anything you)\b",
    re.IGNORECASE,
)
# Offers of more talk, of polish, of an extra or of the usual chores leave the work finished.
_NEEDLESS = re.compile(
    r"(?:also|explain|elaborate|expand|clarify|dig|dive|explore|look|go (?:deeper|into|over|through)|walk|show|see|read"
    r"|summari[sz]e|help with|check|test|adjust|tweak|trim|shorten|refine|save|post|reply|draft|commit|push|stage|merge"
    r"|(?:open|create|file) (?:an?|the) (?:pr|pull request|issue|ticket))\b|.*\b(?:too|as well|any of the\w* \w+)\?",
    re.IGNORECASE,
)
_GO_ON = re.compile(
    r"(?:proceed|continue|go on|keep going|move on|.{0,60}\bbefore i)\b(?!.{0,20}\b(?:commit|push|pr\b|merg|wrap))",
    re.IGNORECASE,
)
_APPROVAL = re.compile(r"(?:do(?:es)?|is|how does) (?:this|that|it|these)\b|(?:sounds?|looks?|makes?) \w+\?", re.I)
_PROPOSES = re.compile(
    r"\b(?:i(?:'d| would)? (?:recommend|suggest|propose|lean|say|go with)|my (?:recommendation|suggestion|plan)"
    r"|i (?:can|could) (?!see|confirm|tell|help|not)"
    r"|(?:fix|plan|solution) (?:here )?(?:is|would|should)|(?:proposed|implementation) (?:fix|plan|changes?))",
    re.IGNORECASE,
)
_DESCRIBES_A_CHANGE = re.compile(
    r"\b(?:(?:the|my|proposed) (?:\w+ )?fix (?:here )?(?:would|should|is(?! (?:in|now|correct|live|done|\w+ed)\b))"
    r"|my plan|i can (?:patch|fix|implement))\b",
    re.IGNORECASE,
)
_AWAITS = re.compile(
    r"^(?:still )?waiting (?:for|on) (?!you)|\bi'll\b.{0,60}\b(?:once|when) (?:it|they)\b"
    r"|\blet me know (?:when|once)\b.{0,80}\band i'll\b",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"(?:\w{1,12}[,.!]? ){0,2}(?:let me(?! know)|let's|i'll(?! (?:leave|wait|keep|be\b|stop|hold|remember))|i will"
    r"|i'm (?:going to|\w+ing)|i need to)\b|(?:starting|looking|checking|working|on it)\b[^,;:]{0,40}$"
    r"|now \w+ing\b",
    re.IGNORECASE,
)
_CHORES = re.compile(r"\b(?:commit|push|stag(?:e|ing))", re.IGNORECASE)
_AND_MORE = re.compile(r"\bthen (?!(?:\w+ )?(?:commit|push))", re.IGNORECASE)
_REMAINS = re.compile(
    r"\b(?:still (?:fails?|failing|broken|needs? to|to do)|not (?:yet )?(?:implemented|finished) yet"
    r"|not yet (?:implemented|finished|done)|i (?:haven't|have not) (?:yet )?(?:implemented|finished|started)"
    r"|(?:couldn't|could not|wasn't able to|unable to) (?:fix|finish|complete)|left to do|remains? to be done)\b"
    r"|^(?:remaining|still to do|left)(?: work)?: \w",
    re.IGNORECASE,
)
_EXCUSED = re.compile(r"\b(?:pre-?existing|unrelated|expected|already|before|if|should|no|none|nothing)\b", re.I)


class Ask(Enum):
    """What a closing question wants of the person."""

    # The work cannot go on without it.
    DECISION = auto()
    # Leave to go on with what is under way.
    GO_ON = auto()
    # A yes to what was just shown.
    APPROVAL = auto()
    # Leave to make a change.
    OFFER = auto()


@dataclass(frozen=True, slots=True)
class Closing:
    """The question that a reply ends on, with the options listed after it."""

    ask: Ask
    question: str
    options: tuple[str, ...]


def lines(reply: str) -> list[str]:
    """Returns a reply's lines of prose, without code, tables, rules and emphasis."""
    text = _LINK.sub(r"\1", FENCED_CODE.sub("", reply)).replace("’", "'").replace("**", "")
    found = (line.strip().lstrip("#> ") for line in text.splitlines())
    return [line for line in found if not line.startswith(("|", "::")) and "───" not in line and _has_words(line)]


def closing(reply: str) -> Closing | None:
    """Returns the question that a reply ends on, unless it is a courtesy that needs no answer."""
    options: list[str] = []
    passed = 0
    for line in reversed(lines(reply)):
        item = _ITEM.match(line)
        said = sentences(line[item.end() :] if item else line)
        asked = [one for one in said if one.endswith(("?", "？")) or _ASKS_WITHOUT_MARK.search(one)]
        if item and not (asked and not options and not item[1]):
            options.insert(0, " ".join(said))
        elif asked:
            return _classified(asked[0], options)
        elif len(options) > 1 and not passed and line.endswith(":") and _INTRODUCES_CHOICE.search(said[-1]):
            return _classified(said[-1], options)
        elif options and options[-1].endswith("?"):
            return _classified(options[-1], [])
        elif (passed := passed + 1) > LINES_AFTER_QUESTION:
            break
    return None


def _classified(question: str, options: list[str]) -> Closing | None:
    offer = _OFFER.search(question)
    action = question[offer.end() :] if offer else question
    if _COURTESY.search(question) or (offer and _NEEDLESS.match(action)):
        return None
    if _GO_ON.match(action):
        ask = Ask.GO_ON
    elif offer or (options and _OFFER.match(f"{question.rstrip(':')} ")):
        ask = Ask.OFFER
    else:
        ask = Ask.APPROVAL if _APPROVAL.match(question) else Ask.DECISION
    return Closing(ask, question, tuple(options) if 1 < len(options) <= MAX_OPTIONS else ())


def offered(question: str) -> str:
    """Returns the action in a question such as "Want me to add an index?", or an empty string."""
    offer = _OFFER.match(question)
    return question[offer.end() :].rstrip("?") if offer and question.endswith("?") and " or " not in question else ""


def numbered_item(reply: str, label: str) -> str:
    """Returns the item that a reply labels "2" or "B", or an empty string unless there is exactly one."""
    items = (line[m.end() :] for line in lines(reply) if (m := _ITEM.match(line)) and (m[1] or "").lower() == label)
    found = list(items)
    return sentences(found[0])[0] if len(found) == 1 and _has_words(found[0]) else ""


def headings(reply: str) -> list[str]:
    """Returns a reply's headings, and the lines in bold that serve as such."""
    bare = (line.strip() for line in FENCED_CODE.sub("", reply).splitlines())
    marked = (line for line in bare if line.startswith("#") or (line.startswith("**") and line.endswith("**")))
    return [heading for line in marked if (heading := line.strip("#*: ")) and not heading.endswith("?")]


def unmade_change(reply: str) -> str:
    """Returns the last sentence that describes a fix or a plan, which is more than advice."""
    return "".join([one for one in all_sentences(reply) if _DESCRIBES_A_CHANGE.search(one)][-1:])


def awaited(reply: str) -> str:
    """Returns a closing sentence by which the agent waits for a result, to go on with the work then."""
    return next((one for one in all_sentences(reply)[-2:] if _AWAITS.search(one)), "")


def proposals(reply: str) -> list[str]:
    """Returns the sentences in which a reply says what it would do."""
    return [sentence for sentence in all_sentences(reply) if _PROPOSES.search(sentence)]


def next_step(reply: str) -> str:
    """Returns a reply's last sentence if it announces what the agent is about to do, or else an empty string."""
    last = "".join(all_sentences(reply)[-1:])
    is_lead_in = reply.rstrip().endswith(":")
    return last.rstrip(":") if is_lead_in or (_ANNOUNCES.match(last) and not last.endswith("?")) else ""


def only_wraps_up(announced: str) -> bool:
    """Says whether all that an announced step leaves is to commit or push, of which git is the better judge."""
    return bool(_CHORES.search(announced)) and not _AND_MORE.search(announced)


def unfinished_part(reply: str) -> str:
    """Returns the sentence near a reply's end that owns up to work not done, or an empty string."""
    return next((s for s in all_sentences(reply)[-5:] if _REMAINS.search(s) and not _EXCUSED.search(s)), "")


def all_sentences(reply: str) -> list[str]:
    bare = (line[item.end() :] if (item := _ITEM.match(line)) else line for line in lines(reply))
    return [sentence for line in bare for sentence in sentences(line)]


def _has_words(line: str) -> bool:
    return any(character.isalpha() for character in line)
