"""Follows the headings, wrappers and lead-ins above a place in a text, which say what a note there is about."""

import re

from app.agents.markdown_blocks import TAG
from app.agents.markdown_words import MAX_LEAD_CHARACTERS, as_lead_in, behind
from app.domain.markup import plain
from app.domain.versions import versions_in

MAX_OPEN_WRAPPERS = 20

_NEGATIVE = re.compile(
    r"\W*(?:(?:what|things) (?:not to do|to avoid)|do not(?: do)?|don['’]?ts?|never(?: do)?|avoid|forbidden"
    r"|prohibited|banned|anti-?patterns?)(?: this| these)?\W*",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"<summary>((?:(?!</?summary>).)*+)</summary>")
_CONDITION = re.compile(r"""\s(?:(if|when|unless)|name|title)=["']([^"']++)""")


class Outline:
    """What stands above the block that is being read."""

    def __init__(self, *, keep_title: bool) -> None:
        self._keep_title = keep_title
        self._headings: dict[int, str] = {}
        # The open tags, each with what it says of the text inside it.
        self._wrappers: list[tuple[str, str]] = []
        self.lead_in = ""
        # The line of the last heading.
        self.section = 0

    @property
    def path(self) -> str:
        titles = [*self._headings.values(), *(label for _, label in self._wrappers if not _is_negative(label))]
        path = [title for title in titles if title and as_lead_in(title) != self.lead_in]
        if len(path) > 2:
            # Of those above, the one that names a version is the one that the note cannot do without.
            path = [next(filter(versions_in, reversed(path[:-1])), path[0]), path[-1]]
        return " / ".join(path)

    def led(self, text: str) -> str:
        """Returns a text behind its lead-in, and behind a wrapper such as <never>, which turns its sense."""
        negative = (as_lead_in(label) for _, label in self._wrappers if _is_negative(label))
        lead_in = " ".join(filter(None, [next(negative, ""), self.lead_in]))
        return behind(lead_in, text) if lead_in else text

    def enter(self, level: int, title: str, line: int) -> None:
        self._headings = {depth: text for depth, text in self._headings.items() if depth < level}
        if level > 1 or self._keep_title:
            self._headings[level] = title.rstrip(":")
        self.lead_in, self.section = as_lead_in(title) if _is_negative(title) else "", line

    def wrap(self, line: str) -> None:
        """Takes in a line of tags."""
        summary = _SUMMARY.search(line)
        for closes, name, attributes in TAG.findall(_SUMMARY.sub("", line)):
            names = [name for name, _ in self._wrappers]
            if closes and name in names:
                del self._wrappers[len(names) - 1 - names[::-1].index(name) :]
            elif not closes and not attributes.endswith("/") and len(names) < MAX_OPEN_WRAPPERS:
                self._wrappers.append((name, _label(name, attributes)[:MAX_LEAD_CHARACTERS]))
        if summary and self._wrappers:
            self._wrappers[-1] = self._wrappers[-1][0], summary[1].strip()[:MAX_LEAD_CHARACTERS]

    @staticmethod
    def names_something(line: str) -> bool:
        """Says whether a line of tags has words of its own, besides the tags' names."""
        return bool(_SUMMARY.search(line) or _CONDITION.search(line))


def _label(name: str, attributes: str) -> str:
    if condition := _CONDITION.search(attributes):
        return " ".join(filter(None, condition.groups())) if name != "a" else ""
    return name if _is_negative(name) else ""


def _is_negative(title: str) -> bool:
    return bool(title and _NEGATIVE.fullmatch(plain(title).replace("_", " ")))
