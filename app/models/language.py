"""Tells whether a text is in English, the only language that the judge reads."""

import py3langid

# Terse English jargon scores a few points higher as some other language; real foreign text, tens of points.
MARGIN = 12.0


def is_english(text: str) -> bool:
    ranking = py3langid.rank(text)
    return bool(ranking[0][1] - dict(ranking)["en"] < MARGIN)
