"""Finds what a document names that its repository does not have."""

import re

from app.domain.instructions import DeadReference, Document
from app.engines.references.lookup import Lookup

_PATH = re.compile(r"(?<![\w/.:~$<{*\\-])(?:\./)?((?:[\w.-]++/)++[\w-]++(?:\.\w++)++)(?![\w/*<{])")


def dead_references(document: Document, lookup: Lookup) -> list[DeadReference]:
    """Returns a document's dead references, in the order in which they are written."""
    found = []
    for number, line in enumerate(document.text.split("\n"), 1):
        for match in _PATH.finditer(line):
            path = match[1]
            if path in lookup.present or lookup.repository.checkout.is_unlisted(path):
                continue
            if commit := lookup.removed.get(path):
                found.append(DeadReference(number, match.start(1), path, f"{path} was removed in commit {commit}."))
            elif path.split("/")[0] in lookup.present:
                found.append(DeadReference(number, match.start(1), path, f"The repository has no {path}."))
    return found
