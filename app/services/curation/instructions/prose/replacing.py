"""Puts other words in the place of some sentences or, where that place would twist them, under a heading that fits."""

import re
from collections.abc import Sequence

from app.services.curation.instructions.prose.headings import with_own_heading
from app.services.curation.instructions.prose.outline import Outline, Run, is_negative, span
from app.services.curation.instructions.prose.pieces import Piece
from app.services.curation.instructions.prose.placing import with_rule
from app.services.curation.instructions.prose.rewriting import as_text, rewritten
from app.services.curation.instructions.prose.wording import inert

_URGES = re.compile(r"\b(?:always|do|dos|must|use|prefer\w*|allowed|required)\b|✅", re.IGNORECASE)
_FORBIDS = re.compile(r"\W*(?:never|no|not|do not|don['’]t|avoid|stop)\b", re.IGNORECASE)
_PLAIN = str.maketrans("", "", "*_")


def removed(text: str, pieces: Sequence[Piece]) -> str:
    return rewritten(_without_their_code(text, pieces), pieces)


def replaced(text: str, pieces: Sequence[Piece], words: str, own_heading: str = "") -> str:
    """Returns the text with the words instead of the pieces. `own_heading` is the one that the words had elsewhere."""
    run = pieces[0].run
    bare = _without_leads(words, run)
    if bare == words and _would_twist(run, words):
        return with_rule(removed(text, pieces), inert(words), own_heading)[0]
    placed = with_own_heading(bare, own_heading, " ".join((*run.headings, *run.leads)))
    return rewritten(_without_their_code(text, pieces), pieces, inert(placed))


def _without_leads(words: str, run: Run) -> str:
    """Takes off the front of the words what their place says already, as a note under "Never:" starts with that."""
    for lead in (*run.headings[-1:], *run.leads):
        head, colon, rest = words.partition(":")
        if colon and rest.strip("*_ ") and _plain(head) == _plain(lead):
            words = rest.lstrip("*_").strip()
    return words


def _would_twist(run: Run, words: str) -> bool:
    urged = any(_URGES.search(lead) for lead in (*run.headings[-1:], *run.leads))
    return any(map(is_negative, (*run.headings, *run.leads))) or (urged and _FORBIDS.match(words) is not None)


def _without_their_code(text: str, pieces: Sequence[Piece]) -> str:
    """Removes the code fence that the last piece introduces, which is the rest of its sentence."""
    last = pieces[-1]
    fence = last.run.node.next_sibling
    if not (
        last.text.endswith(":") and last.lines.stop == span(last.run.node).stop and fence and fence.type == "fence"
    ):
        return text
    lines = Outline(text).lines
    return as_text([*lines[: last.lines.stop], *lines[span(fence).stop :]])


def _plain(lead: str) -> str:
    return lead.translate(_PLAIN).strip(": ").lower()
