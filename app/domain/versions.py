"""Finds version numbers in headings and labels."""

import re

_VERSION = re.compile(r"(?<![\w.-])(?:v|(?:version|rev|revision|protocol|gen) |(?=\d+\.\d))(\d+(?:\.\d+)*)", re.I)
_COMPARED_WITH = re.compile(r"\b(?:from|since|vs)\b[^/]*", re.IGNORECASE)


def versions_in(title: str) -> set[str]:
    """Returns the versions that a heading or a label is about.

    That takes in v2, 1.16.2 and Rev 3, but not the one in "Changes from v1".
    """
    return set(_VERSION.findall(_COMPARED_WITH.sub("", title)))
