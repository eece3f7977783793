"""Reads an answer such as "B" together with the options that the agent had offered."""

import re

from app.engines.clauses import without_opener
from app.engines.digest.wording import plain, prose_lines, stands_alone
from app.engines.text import sentences

SHORTEST_QUESTION = 4

_PICK = re.compile(
    r"(?:(?:i think|i prefer|i like|i['’]d (?:go with|say)|let['’]?s (?:do|go with|go for|use|try)|go with|do) )?"
    r"(?:(?:option|approach) (?P<named>[a-e1-5])\b|(?P<letter>(?-i:[A-E]))(?=[.),]|$| is\b| please\b| -)"
    r"|(?P<bare>[a-e1-5])[.)]?(?: please)?$)",
    re.IGNORECASE,
)
# "A and B", "A, but…" and "A?" are not simply A.
_QUALIFIED = re.compile(
    r"\W{0,4}(?:(?:and|or|then|plus|but|except|vs)\b|(?-i:[A-E1-5])\b(?! \w)|(?:is|seems|sounds|looks) (?!fine"
    r"|good|ok|great"
    r"|best|right)|(?:does|is|wo|would|ca)n['’]?t\b|(?:does|will|would) not\b)",
    re.IGNORECASE,
)
_OPTION = re.compile(
    r"(?:[-*|] )?(?:#{1,4} )?(?:\*\*)?(?:(?:Option"
    r"|Approach) (?P<named>[A-E1-5])\b(?: \([\w ]{1,20}\))?(?:\*\*)? ?[:.)—–-]"
    r"|(?P<marked>[A-E1-5])[.):])(?:\*\*)? "
)
_LABEL_END = re.compile(r" [-–—|] ")
_RECOMMENDED = re.compile(r" ?\((?:my )?recommend\w{0,5}\)| [-–—] recommended\b", re.IGNORECASE)
_LEAD = re.compile(r"(?:\w{1,12} )?question[ \d~/of]{0,10}: ", re.IGNORECASE)
# Without its question, an option is understood only if it says what to do. A mere name is not.
_SAYS_WHAT_TO_DO = re.compile(
    r"(?:^|: )(?:add|build|bump|cache|call|change|create|delete|disable|drop|enable|extract|generate|keep|make"
    r"|merge|migrate"
    r"|move|pass|pin|point|put|read|remove|rename|replace|return|run|set|show|skip|split|store|switch|update"
    r"|upgrade|use"
    r"|wrap|write) ",
    re.IGNORECASE,
)


def picked(answer: str, reply: str) -> tuple[str, str] | None:
    """Returns the question, if it was put in words, and the option that an answer picks from a reply."""
    opening = without_opener(answer[:200].strip()).partition("\n")[0]
    if not (pick := _PICK.match(opening)) or _QUALIFIED.match(opening, pick.end()):
        return None
    if sentences(opening)[0].endswith("?") and " - " not in opening:
        return None
    key = (pick["named"] or pick["letter"] or pick["bare"]).upper()
    lines = prose_lines(reply)
    options = [(place, found) for place, text in enumerate(lines) if (found := _OPTION.match(text))]
    keys = [found["named"] or found["marked"] for _, found in options]
    first_key = "A" if key.isalpha() else "1"
    if first_key not in keys:
        return None
    # A reply may hold several lists, and the last is the one that asks.
    start = len(keys) - 1 - keys[::-1].index(first_key)
    if key not in keys[start:] or len(keys) - start < 2:
        return None
    place, found = options[keys.index(key, start)]
    label, *rest = _LABEL_END.split(without_recommendation(plain(lines[place][found.end() :])).strip("|: "))
    question = _question(lines[: options[start][0]])
    text = label if question or not rest else f"{label}: {(sentences(rest[0]) or [''])[0]}"
    is_clear = question or (_SAYS_WHAT_TO_DO.search(text) and stands_alone(text, 3))
    return (question, text) if label and is_clear and "?" not in text else None


def without_recommendation(answer: str) -> str:
    return _RECOMMENDED.sub("", answer).strip()


def _question(before: list[str]) -> str:
    """Returns the question that leads into a list of options."""
    for text in reversed([plain(one) for one in before if not one.startswith("|")][-2:]):
        asked = sentences(text[found.end() :] if (found := _LEAD.match(text)) else text)[-1:]
        if asked and asked[0].endswith(("?", ":")) and len(asked[0].split()) >= SHORTEST_QUESTION:
            return asked[0] if stands_alone(asked[0], 3 if asked[0].endswith(":") else 2) else ""
    return ""
