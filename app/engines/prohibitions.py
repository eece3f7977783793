"""Tells when two prohibitions are about different things."""

import re

from app.engines.text import content_words

_FORBIDDEN = re.compile(r"(?:\w++,? ){0,2}(?:don['’]?t|do not|never|no) ([^,;.]*+)", re.IGNORECASE)


def forbid_other_things(first: str, second: str) -> bool:
    """Says whether each text opens by forbidding something that the other never mentions.

    The judge tends to take two such for opposites, when both are worded as people speak.
    """
    one, other = _FORBIDDEN.match(first), _FORBIDDEN.match(second)
    return bool(one and other and _share_nothing(one[1], second) and _share_nothing(other[1], first))


def _share_nothing(first: str, second: str) -> bool:
    return set(content_words(first)).isdisjoint(content_words(second))
