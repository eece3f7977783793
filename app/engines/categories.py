"""Guesses a fact's category from its wording."""

import re

from app.domain.facts import Category

# The first that matches wins; a statement with none of these marks describes how things are done here.
_MARKS = (
    (
        Category.PITFALL,
        r"breaks?|broken|fails?|failed|crash\w*|flaky|hangs?|bugs?|gotchas?|pitfalls?|careful|beware|watch out"
        r"|silently|messes|corrupts?|doesn't work|does not work|won't work",
    ),
    (
        Category.PREFERENCE,
        r"prefer\w*|i (?:really |don't |do not )?(?:like|want|hate|love)|i'd rather|rather than|ask me|tell me",
    ),
    (
        Category.DECISION,
        r"decided|decision|chose|agreed|settled|switch(?:ed|ing)|moved|migrat(?:ed|ing)|renamed|replaced|going with"
        r"|go with|stick (?:to|with)|on purpose|no longer|dropped|retired",
    ),
    (
        Category.CONSTRAINT,
        r"must|never|can't|cannot|not allowed|forbidden|required?s?|limit\w*|at most|at least|no more than|pinned"
        r"|lacks|max(?:imum)?|has to|have to|do not|don't",
    ),
    (Category.METHOD, r"run|runs with|before|after|first|steps?|to (?:deploy|build|test|release|debug|install)"),
)
_PATTERNS = [(category, re.compile(rf"\b(?:{marks})\b", re.IGNORECASE)) for category, marks in _MARKS]


def categorise(text: str) -> Category:
    opening = text.partition("\n")[0].replace("’", "'")
    if " → " in opening and "?" in opening:
        return Category.DECISION
    return next((category for category, pattern in _PATTERNS if pattern.search(opening)), Category.CONVENTION)
