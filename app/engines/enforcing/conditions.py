"""Notices that a rule holds only at times, in places or with leave. A permission rule cannot say so."""

import re

_PLACES = (
    r"ci|prod(?:uction)?|staging|main|master|trunk|windows|linux|mac(?:os)?|wsl|docker(?:file)?s?|containers?|host"
    r"|front-?end|back-?end|servers?|worktrees?|sandbox|tests?|scripts?|releases?|hooks?|docs|examples?|branch(?:es)?"
    r"|folder|directory|(?:sub-?)?package|module"
)
# Wherever in a fact these stand, they may take back a part of its ban.
_EXCEPTION = re.compile(
    r"\b(?:unless|except\w*|until|apart from|other than|besides|exempt\w*|for now|temporar\w+|last resort|fall\w* ?back"
    r"|without (?:\w+ ){0,3}(?:ask|permission|approv|confirm|consent|check|being|telling|instruct|request|discuss)\w*"
    r"|only (?:if|when|after|once|in|on|for|with|during|applies|holds|matters)"
    r"|(?:not|n['’]t) (?:apply|hold|matter)|(?:applies|holds) (?:only|to|in|on|when)"
    r"|ask|approv\w+|permission|confirm\w*|consent|go-ahead|sign-off|wait|tell you|say so|may(?= ?(?:[.;)]|$))"
    r"|(?:run|use|do) (?:it|them|that) (?:at|later|last)|(?:needed|used|meant) only"
    r"|if (?:you must|needed|necessary|asked)|(?:is|are|['’]s) (?:\w+ )?"
    r"(?<!not )(?<!never )(?:fine|ok|okay|allowed|permitted|acceptable)"
    r"|no longer|used to|today|this (?:time|session|week|sprint))\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|when(?:ever)?|while|during|before|after|once|where(?:ver)?|but|however|though|although|otherwise|yet"
    r"|provided|providing|assuming|supposing|(?:as|so) long as|in case|already|depending|still"
    r"|usually|generally|normally|typically|mostly|ideally|preferably|sometimes|probably|maybe|locally|at least"
    rf"|(?:{_PLACES}) only"
    rf"|(?:in|on|for|inside|within|against|under) (?:(?:the|an?|this|these|our|any) )?(?:{_PLACES}))\b",
    re.IGNORECASE,
)
# Phrases that look like a limit and are none.
_EVERYWHERE = re.compile(
    r"\b(?:(?:in|for|on|across|throughout) (?:this|the|our|any|every|all|my)(?: whole| entire)? "
    r"(?:(?:mono)?repo(?:sitory)?|projects?|codebase|workspace|machine)|under any circumstances?|for any reason|at all"
    r"|(?:to|on) any branch"
    r"|for (?:all )?(?:\w++ )?(?:everything|packages|package \w++|dependenc\w++(?: management)?|deps|installs|commands"
    r"|operations|formatting|linting|search(?:ing|es)?)|(?:for|to) (?:ai |coding )?(?:agents?|assistants?|claude))\b",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(
    r"\b(?:in|on|at|for|from|with(?:out|in)?|inside|outside|under|against|there)\b", re.IGNORECASE
)
_PART = re.compile(
    r"\b(?:ci|prod(?:uction)?|staging|windows|linux|mac(?:os)?|wsl|front-?end|back-?end|mobile|legacy|release\w*"
    r"|hotfix\w*|sub-?agents?|reviewers?|mode|phase|step|worktrees?|sandbox|examples?|optional|preferences?"
    r"|troubleshooting|solutions?|fix|problems?|workarounds?|myths?|wrong|bad|android|ios|website|services?|root"
    r"|reviews?|conflicts?|(?:shared|public|protected|main|feature) branch(?:es)?|(?<!\S)\w++(?<=ing) (?:an?|the))\b"
    r"|\w/\w|\w/(?!\S)|\*\.\w",
    re.IGNORECASE,
)
_CODE = re.compile(r"`[^`]*+`")


def has_exception(text: str) -> bool:
    return bool(_EXCEPTION.search(_prose(text)))


def has_condition(text: str) -> bool:
    return bool(_CONDITION.search(_prose(text)))


def narrows(words: str) -> bool:
    """Says whether the words beside a ban tie it to a place or a purpose."""
    return bool(_PREPOSITION.search(_prose(words)))


def is_about_a_part(title: str) -> bool:
    """Says whether a heading or a label limits what stands under it."""
    return has_exception(title) or has_condition(title) or narrows(title) or bool(_PART.search(title))


def without_filler(words: str) -> str:
    return _EVERYWHERE.sub("", words)


def _prose(text: str) -> str:
    return without_filler(_CODE.sub("_", text))
